// Exactly uniform tours.
#pragma once

#include "sample/sampler.hpp"
