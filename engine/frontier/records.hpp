// Plans as JSON, for saved counts and for deals.
#pragma once

#include <nlohmann/json.hpp>

#include "frontier/plan.hpp"

namespace ktour::frontier {

// Raise it when anything saved changes its meaning: the terms, the graph, slots, ranks, or the hash of partitions. On a
// machine of the other byte order, a saved count reads as another layout.
inline constexpr std::uint64_t kLayout = 1;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Star, centre, tips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EdgeOrder, name, stars, mirror, mirrored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Splitter, vertex, least, most)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SweepPlan, order, cut, splitters)  // release 1.0 saved no splitters

}  // namespace ktour::frontier
