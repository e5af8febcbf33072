// Picks the cuts and orders that are cheapest in one pass. The search for it takes only a small share of the count's
// own time.
#pragma once

#include "frontier/plan/plan.hpp"

namespace ktour::frontier {

// The best plan for one pass, and then the best for each other kind of cut. Plans that need more than `bytes` are
// penalised. With `unlike`, all differ from that plan and have no mirror, so that a cross-check shares no table with
// it. Throws ResourceError if every order is too wide.
std::vector<SweepPlan> one_pass_plans(const HubGraph& graph, double bytes, const SweepPlan* unlike = nullptr);

}  // namespace ktour::frontier
