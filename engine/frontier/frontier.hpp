// Counting tours without listing them.
#pragma once

#include "frontier/count.hpp"
