// Picks the plan with the cheapest forecast. The search for it takes only a small share of the count's own time.
#pragma once

#include "frontier/pass_planner.hpp"

namespace ktour::frontier {

// The best plan for one pass, and then the best for each other kind of cut. Plans that need more than `bytes` are
// penalised. With `unlike`, all differ from that plan and have no mirror, so that a cross-check shares no table with
// it. Throws ResourceError if every order is too wide.
std::vector<SweepPlan> one_pass_plans(const HubGraph& graph, double bytes, const SweepPlan* unlike = nullptr);

// Memory beyond this is taken only if it saves time.
inline constexpr double kModestBytes = 3.5e9;

// Whether the subproblem can be split into passes of kModestBytes that take hardly longer than it does whole.
bool is_quick_in_modest_passes(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                               const PassCost& whole);

// The best plan for one pass if its tables are small, and else a plan for several passes.
SweepPlan choose_plan(const HubGraph& graph, double bytes, const SweepPlan* unlike = nullptr);

}  // namespace ktour::frontier
