// Plans as JSON, for saved counts and for the deal that slices share (slices.hpp).
#pragma once

#include <nlohmann/json.hpp>

#include "frontier/plan.hpp"

namespace ktour {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Star, centre, tips)
}  // namespace ktour

namespace ktour::frontier {

// Raise it when anything saved changes its meaning: the terms, the graph, slots, ranks, or the hash of partitions. On a
// machine of the other byte order, a saved count reads as another layout.
inline constexpr std::uint64_t kLayout = 2;

// Layout 1 has no dense buckets, portions, folds or splitters on top, and is otherwise the same.
inline bool is_readable(std::uint64_t layout) { return layout == 1 || layout == kLayout; }

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EdgeOrder, name, stars, mirror, mirrored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Splitter, vertex, least, most)
// With defaults, since a plan of layout 1 has only the first two.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SweepPlan, order, cut, splitters, has_splitters_on_top, fold, folded)

}  // namespace ktour::frontier
