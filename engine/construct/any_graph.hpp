// One tour where the knight's walk and repair do not apply: for other moves, or with a symmetry.
#pragma once

#include "construct/sat_solver.hpp"

namespace ktour::construct {

// `provers` gives turns to `sat` and to any other complete method. The problem must have no obstacle. Throws
// ResourceError if it is left undecided at a limit.
Solution solve_any_graph(const Problem& problem, std::uint64_t seed, const SatSolver& sat, const Prover& provers,
                         WorkMeter& meter);

// One brief patching, which gives a tour or nothing. The problem must have no obstacle, and its pins must be edges.
Tour patch_briefly(const Problem& problem, std::uint64_t seed, WorkMeter& meter);

}  // namespace ktour::construct
