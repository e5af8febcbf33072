#pragma once

#include <cstdint>

#include "construct/solution.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// Solves a problem with clues. `rough` is a tour that has the right ends and colours, and is closed if it must be.
Solution solve_puzzle(const Problem& problem, Tour rough, std::uint64_t seed, WorkMeter& meter);

}  // namespace ktour::construct
