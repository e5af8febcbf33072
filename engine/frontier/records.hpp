// Plans as JSON, for saved counts and for the deal that slices share (slices.hpp).
#pragma once

#include <nlohmann/json.hpp>

#include "frontier/plan/plan.hpp"

namespace ktour {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Star, centre, tips)
}  // namespace ktour

namespace ktour::frontier {

// Raise it when anything saved changes its meaning: the terms, the graph, slots, ranks, or the hash of partitions. On a
// machine of the other byte order, a saved count reads as another layout.
inline constexpr std::uint64_t kLayout = 3;

// All layouts have the same tables. Up to layout 2 a count has no tree, and a plan has no orbits or pairs.
inline bool is_readable(std::uint64_t layout) { return layout >= 1 && layout <= kLayout; }

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EdgeOrder, name, stars, mirror, mirrored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Splitter, vertex, least, most)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SweepPlan, order, cut, splitters, orbits, pairs, has_splitters_on_top,
                                                folded)

}  // namespace ktour::frontier
