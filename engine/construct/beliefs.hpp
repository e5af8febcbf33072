#pragma once

#include "base/base.hpp"
#include "construct/candidates.hpp"

namespace ktour::construct {

// A square for every step: a tour, or more often a sequence with a few faults. More patience makes fewer. Adds its
// effort to `work`.
Sketch guess_steps(const KnightGraph& graph, const Candidates& candidates, int patience, Random& random,
                   std::size_t& work, const Control& control);

}  // namespace ktour::construct
