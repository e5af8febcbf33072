#pragma once

#include <cstdint>
#include <span>

#include "construct/edge_set.hpp"
#include "construct/solution.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// Completes an edge set that holds only its forced edges to a tour, or shows that there is none. It keeps the moves of
// `path` where it can, and ignores the steps of inner clues. `rival` is as for repair.
Solution complete_tour(EdgeSet& edges, std::span<const Square> path, std::uint64_t seed, WorkMeter& meter,
                       const Prover& rival = {});

// The same from nothing, but it soon gives up, and then returns no squares. The problem's pins must be edges.
Tour complete_briefly(const Problem& problem, std::uint64_t seed, WorkMeter& meter);

}  // namespace ktour::construct
