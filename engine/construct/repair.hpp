// The repair of a knight's moves on a rectangle, at two bytes a square. cycle_patching.hpp does the same job for other
// moves by another algorithm. Neither may change the tours that it finds briefly: the join's order begins with them.
#pragma once

#include <cstdint>

#include "construct/edge_set.hpp"
#include "construct/solution.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// Turns any edge set into a tour, or shows that there is none. The closer it is to one, the less it changes.
// If that takes long, `rival` gets as much effort, and its answer is returned if it comes first.
Solution repair(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter, const Prover& rival = {});

// The same, but it soon gives up.
std::optional<Tour> repair_briefly(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter);

}  // namespace ktour::construct
