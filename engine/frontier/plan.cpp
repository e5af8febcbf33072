#include "frontier/plan.hpp"

#include <algorithm>
#include <iterator>

#include "frontier/forecast.hpp"

namespace ktour::frontier {

bool is_mirrored(const Plan& plan, const Quotas& quotas) {
  const Order& order = plan.order;
  return order.mirrored > 0 && std::ranges::all_of(quotas, [&](const auto& quota) {
           const auto image = quotas.find(order.mirror[quota.first]);
           return plan.cut == order.mirrored && image != quotas.end() && image->second == 2 - quota.second;
         });
}

Stages::Stages(const Graph& graph, const Plan& plan, const Quotas& quotas) : mirrored(is_mirrored(plan, quotas)) {
  const std::vector<Star>& stars = plan.order.stars;
  Sweep near(graph, std::span(stars).first(plan.cut), quotas);
  near_slots = near.slot_of;
  if (mirrored) {
    far_steps = plan.order.mirrored;
    for (const auto& [vertex, slot] : Sweep(graph, std::span(stars).first(far_steps)).slot_of) {
      far_slots[plan.order.mirror[vertex]] = slot;
    }
  } else {
    Quotas rest = quotas;
    for (auto& [vertex, degree] : rest) degree = 2 - degree;
    Sweep far(graph, std::vector(stars.rbegin(), stars.rend() - static_cast<std::ptrdiff_t>(plan.cut)), rest);
    far_slots = far.slot_of;
    far_steps = far.steps.size();
    steps = std::move(far.steps);
  }
  std::ranges::move(near.steps, std::back_inserter(steps));
  for (const Step& step : steps) most_ends = std::max(most_ends, std::popcount(step.staying) / 2 * 2);
}

std::vector<Cost> costs_of(const Stages& stages) {
  std::vector<Cost> costs;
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
      costs.push_back({seconds, level.bytes() + far_bytes + level.shard_bytes() + far.shard_bytes(), level.states});
      return costs;
    }
    const LevelForecast next = forecaster.after(stages.steps[stage]);
    costs.push_back({step_seconds(level, next), step_bytes(level, next) + far_bytes, next.states});
    level = next;
  }
}

Cost total_of(const std::vector<Cost>& costs) {
  Cost total;
  for (const Cost& cost : costs) {
    total = {total.seconds + cost.seconds, std::max(total.bytes, cost.bytes), std::max(total.states, cost.states)};
  }
  return total;
}

}  // namespace ktour::frontier
