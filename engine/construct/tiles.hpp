#pragma once

#include <cstdint>

#include "construct/edge_set.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

inline constexpr int kNarrowestTile = 5;

// Offers the edge set the moves of one tour of the whole rectangle, whose sides are at least kNarrowestTile. What holes
// and pins leave of it is close to a tour of the problem.
void lay_tiles(EdgeSet& edges, std::uint64_t seed, WorkMeter& meter);

}  // namespace ktour::construct
