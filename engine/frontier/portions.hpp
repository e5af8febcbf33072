// How a count fits into less memory: in passes.
//
// Tours can be told apart by the degrees that some vertices have at the cut. A pass counts the tours with one choice of
// those degrees, and for each vertex so fixed, its last tables are about a third as large. Tables long before the cut
// do not shrink, so on a long board passes do not help.
#pragma once

#include <vector>

#include "frontier/plan.hpp"

namespace ktour::frontier {

// The tours that one pass counts.
struct Portion {
  Quotas quotas;
  int copies = 1;    // 2 if it stands for its mirror image too
  double share = 1;  // of the count's time, by the forecast
};

// Parts of the portion that need less memory at this stage, the largest last; or none, if no split would help.
std::vector<Portion> split(const Graph& graph, const Plan& plan, const Portion& portion, std::size_t stage);

struct CostInPasses {
  Cost cost;  // the time of all passes and the memory of one, which is over the budget if no number of passes will do
  double passes = 1;
};
CostInPasses cost_within(const Graph& graph, const Plan& plan, double budget);

}  // namespace ktour::frontier
