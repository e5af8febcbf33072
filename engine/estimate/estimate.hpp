#pragma once

#include "estimate/probes.hpp"

namespace ktour {

// An unbiased estimate of the number of tours, from about `seconds` of work, on any board that can be searched.
// It has no probes where there is plainly no tour.
Estimate estimate_tours(const Problem& problem, std::uint64_t seed, double seconds, const Control& control);

}  // namespace ktour
