#pragma once

#include "construct/solution.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// The problem must need its symmetry, and have no obstacle. Throws ResourceError if it stays undecided, which only a
// board that is too large to search can.
Solution solve_symmetric(const Problem& problem, std::uint64_t seed, WorkMeter& meter);

}  // namespace ktour::construct
