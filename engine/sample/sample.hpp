// Exactly uniform tours, and estimates of how many there are.
#pragma once

#include "sample/sampler.hpp"
