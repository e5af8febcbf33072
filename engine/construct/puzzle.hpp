#pragma once

#include <cstdint>

#include "base/base.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Solves a problem with clues. `rough` is a tour that has the right ends and colours, and is closed if it must be.
Solution solve_puzzle(const Problem& problem, Tour rough, std::uint64_t seed, const Control& control);

}  // namespace ktour::construct
