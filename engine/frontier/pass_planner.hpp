// Plans for a count that is split into passes.
//
// The best order for one pass sweeps towards the cut, so it meets the splitters last, and every pass repeats nearly the
// whole sweep. This planner keeps the cut, and sweeps each half along it instead. The first splitters are then decided
// early, and all the large tables shrink with them.
//
//     one pass:  1 1 1 1 1 1        in passes:  1 2 3 4 5 6        The numbers give the order of the squares.
//                2 2 2 2 2 2                    1 2 3 4 5 6        The splitters are on the cut, from the left.
//                3 3 3 3 3 3                    2 3 4 5 6 7
//                - - cut - -                    - - cut - -
#pragma once

#include <span>

#include "frontier/subproblems.hpp"

namespace ktour::frontier {

// The cheapest plan that meets the goal and has the cut of one of `plans`, whose first must be the best for one pass.
SweepPlan plan_for_passes(const HubGraph& graph, std::span<const SweepPlan> plans, const PassGoal& goal);

}  // namespace ktour::frontier
