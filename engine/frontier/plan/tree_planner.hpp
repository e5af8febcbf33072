// Orders for the tree of passes.
//
// The best order for one pass sweeps towards the cut, so it decides the splitters last, when the tables are already at
// their largest. This planner keeps the cut, and sweeps each half along it instead. The tree then branches early, and
// all its tables are small.
//
//     one pass:  1 1 1 1 1 1        as a tree:  1 2 3 4 5 6        The numbers give the order of the squares.
//                2 2 2 2 2 2                    1 2 3 4 5 6        The splitters are on the cut, from the left.
//                3 3 3 3 3 3                    2 3 4 5 6 7
//                - - cut - -                    - - cut - -
#pragma once

#include <span>

#include "frontier/branching.hpp"

namespace ktour::frontier {

inline constexpr double kUsualPlanningSeconds = 8;

// The cheapest plan for a tree in so many slices. It has about the cut of one of `plans`, whose first must be the best
// for one pass. The search takes a small share of the count's time, up to `most_seconds` by the forecast.
SweepPlan plan_for_tree(const HubGraph& graph, std::span<const SweepPlan> plans, TableRoom room, double slices = 1,
                        double most_seconds = kUsualPlanningSeconds);

}  // namespace ktour::frontier
