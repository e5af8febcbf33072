// Picks the plan with the cheapest forecast. The search for it takes only a small share of the count's own time.
#pragma once

#include "frontier/pass_planner.hpp"

namespace ktour::frontier {

// The best plan for one pass, and then the best with other kinds of cut. They prefer to fit in `bytes`. With `unlike`,
// they have another order than that plan and no mirror, so that a cross-check shares no table with the first count.
// Throws ResourceError if every order is too wide.
std::vector<SweepPlan> one_pass_plans(const HubGraph& graph, double bytes, const SweepPlan* unlike = nullptr);

// The first of those if it fits, and else a plan for passes.
SweepPlan choose_plan(const HubGraph& graph, double bytes, const SweepPlan* unlike = nullptr);

}  // namespace ktour::frontier
