// Picks the plan with the cheapest forecast. The search for it takes only a small share of the count's own time.
#pragma once

#include "frontier/plan.hpp"

namespace ktour::frontier {

// Both prefer a plan that fits in `bytes`, and throw ResourceError if every order is too wide.
SweepPlan choose_plan(const HubGraph& graph, double bytes);

// For a cross-check: a plan with another order than `first` and no mirror, so that the two counts share no table.
SweepPlan choose_other_plan(const HubGraph& graph, double bytes, const SweepPlan& first);

}  // namespace ktour::frontier
