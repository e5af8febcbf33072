// Counting tours without listing them.
#pragma once

#include "frontier/rules.hpp"
