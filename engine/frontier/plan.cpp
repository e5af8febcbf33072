#include "frontier/plan.hpp"

#include <algorithm>
#include <iterator>

#include "frontier/forecast.hpp"

namespace ktour::frontier {

bool is_mirrored(const SweepPlan& plan, const FixedDegrees& fixed) {
  const EdgeOrder& order = plan.order;
  return order.mirrored > 0 && std::ranges::all_of(fixed, [&](const auto& quota) {
           const auto image = fixed.find(order.mirror[quota.first]);
           return plan.has_mirrored_cut() && image != fixed.end() && image->second == 2 - quota.second;
         });
}

Stages::Stages(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed)
    : mirrored(is_mirrored(plan, fixed)) {
  const std::vector<Star>& stars = plan.order.stars;
  EdgeSchedule near(graph, std::span(stars).first(plan.cut), fixed);
  near_slots = near.slot_of;
  if (mirrored) {
    far_steps = plan.order.mirrored;
    for (const auto& [vertex, slot] : EdgeSchedule(graph, std::span(stars).first(far_steps)).slot_of) {
      far_slots[plan.order.mirror[vertex]] = slot;
    }
  } else {
    FixedDegrees rest = fixed;
    for (auto& [vertex, degree] : rest) degree = 2 - degree;
    EdgeSchedule far(graph, std::vector(stars.rbegin(), stars.rend() - static_cast<std::ptrdiff_t>(plan.cut)), rest);
    far_slots = far.slot_of;
    far_steps = far.steps.size();
    steps = std::move(far.steps);
  }
  std::ranges::move(near.steps, std::back_inserter(steps));
  for (const StarStep& step : steps) most_ends = std::max(most_ends, std::popcount(step.staying) / 2 * 2);
}

std::vector<PassCost> costs_of(const Stages& stages) {
  std::vector<PassCost> costs;
  Forecaster forecaster;
  LevelForecast level, far{0, 0};
  for (std::size_t stage = 0;; ++stage) {
    if (stage == stages.far_steps) {
      far = level;
      if (!stages.mirrored) std::tie(forecaster, level) = std::pair(Forecaster(), LevelForecast());
    }
    const double far_bytes = stages.mirrored && stage == stages.far_steps ? 0 : far.bytes();
    if (stage == stages.join()) {
      const double seconds = join_seconds(level, far) / (far_bytes == 0 ? 2 : 1);
      costs.push_back({seconds, level.bytes() + far_bytes + level.index_bytes() + far.index_bytes(), level.states});
      return costs;
    }
    const LevelForecast next = forecaster.after(stages.steps[stage]);
    costs.push_back({step_seconds(level, next), step_bytes(level, next) + far_bytes, next.states});
    level = next;
  }
}

PassCost total_of(const std::vector<PassCost>& costs) {
  PassCost total;
  for (const PassCost& cost : costs) {
    total = {total.seconds + cost.seconds, std::max(total.bytes, cost.bytes), std::max(total.states, cost.states)};
  }
  return total;
}

}  // namespace ktour::frontier
