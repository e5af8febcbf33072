// Picks the plan whose forecast is cheapest, and spends no more on looking than a small part of what it may save.
#pragma once

#include "frontier/plan.hpp"

namespace ktour::frontier {

// Both prefer a plan that fits in `bytes`, and throw ResourceError if every order is too wide.
Plan choose_plan(const Graph& graph, double bytes);

// For a cross-check: other stars than `first` has, and no mirror, so that the two counts share no table.
Plan choose_other_plan(const Graph& graph, double bytes, const Plan& first);

}  // namespace ktour::frontier
