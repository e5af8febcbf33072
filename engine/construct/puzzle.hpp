#pragma once

#include "construct/sat_solver.hpp"

namespace ktour::construct {

// Solves a problem with clues, and without a symmetry or the strict rule. `rough` is empty, or a tour that has the
// right ends and colours, and is closed if it must be. `provers` gives turns to `sat`.
Solution solve_puzzle(const Problem& problem, Tour rough, std::uint64_t seed, const SatSolver& sat,
                      const Prover& provers, WorkMeter& meter);

}  // namespace ktour::construct
