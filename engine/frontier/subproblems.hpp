// How a count fits into less memory: it is split into subproblems, which are counted in a pass each.
//
// A subproblem fixes the degrees that some vertices have at the cut. Each fixed vertex makes the last tables about a
// third as large. Tables long before the cut do not shrink, so passes do not help on a long board.
#pragma once

#include <vector>

#include "frontier/plan.hpp"

namespace ktour::frontier {

// The tours that one pass counts.
struct Subproblem {
  FixedDegrees fixed;
  int copies = 1;    // 2 if it stands for its mirror image too
  double share = 1;  // of the count's time, by the forecast
};

// Parts of the subproblem that need less memory at this stage, the largest last; or none, if no split would help.
std::vector<Subproblem> split(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem,
                              std::size_t stage);

struct CostInPasses {
  PassCost cost;  // the time of all passes and the memory of one, which is over the budget if no split is enough
  double passes = 1;
};
CostInPasses cost_within(const HubGraph& graph, const SweepPlan& plan, double budget);

}  // namespace ktour::frontier
