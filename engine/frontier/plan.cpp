#include "frontier/plan.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace ktour::frontier {

bool is_mirrored(const SweepPlan& plan, const FixedDegrees& fixed) {
  const EdgeOrder& order = plan.order;
  return order.mirrored > 0 && std::ranges::all_of(fixed, [&](const auto& fixing) {
           const auto image = fixed.find(order.mirror[fixing.first]);
           return plan.has_mirrored_cut() && image != fixed.end() && image->second == 2 - fixing.second;
         });
}

HalfSweep::HalfSweep(const SweepPlan& plan, const FixedDegrees& degrees, Side side, Vertex hub) : fixed(degrees) {
  const std::vector<Star>& all = plan.order.stars;
  const auto cut = static_cast<std::ptrdiff_t>(plan.cut);
  if (side == Side::near) {
    stars.assign(all.begin(), all.begin() + cut);
  } else {
    stars.assign(all.rbegin(), all.rend() - cut);
    for (auto& [vertex, degree] : fixed) degree = 2 - degree;
  }
  for (const Splitter& splitter : plan.splitters) {
    if (plan.has_splitters_on_top && splitter.vertex != hub) on_top.push_back(splitter.vertex);
  }
  // The splitters of a fold go below the others. Two of them lie at the far end of the cut, so they are decided late.
  std::rotate(on_top.begin(), on_top.begin() + static_cast<std::ptrdiff_t>(plan.folded), on_top.end());
}

Stages::Stages(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const Portions& portions)
    : mirrored(is_mirrored(plan, fixed)) {
  assert(!mirrored || plan.has_mirrored_cut() || portions.near.empty());
  if (!mirrored) far_slots = append(graph, {plan, fixed, Side::far, graph.hub()}, portions.far);
  far_steps = steps.size();
  HalfSweep near(plan, fixed, Side::near, graph.hub());
  near_slots = append(graph, near, portions.near);
  if (mirrored) {
    near.stars.resize(plan.order.mirrored);
    far_steps = steps.size() - (plan.cut - plan.order.mirrored);
    for (const auto& [vertex, slot] : plan.has_mirrored_cut() ? near_slots : near.schedule(graph).slot_of) {
      far_slots[plan.order.mirror[vertex]] = slot;
    }
  }
  for (const StarStep& step : steps) most_ends = std::max(most_ends, std::popcount(step.staying) / 2 * 2);
}

std::map<Vertex, int> Stages::append(const HubGraph& graph, const HalfSweep& sweep,
                                     const std::vector<Portion>& portions) {
  EdgeSchedule whole = sweep.schedule(graph);
  if (portions.empty()) {
    std::ranges::move(whole.steps, std::back_inserter(steps));
    return std::move(whole.slot_of);
  }
  const LevelForecast merged = levels_of(whole.steps).back();
  const StarStep merge{.choices = {StarChoice()},
                       .limits = {{0, {1, 1, 1}}},
                       .staying = whole.steps.back().staying,
                       .parity = whole.steps.back().parity};
  for (const Portion& portion : portions) {
    const bool is_first = &portion == &portions.front();
    if (!is_first) restarts.insert(steps.size());
    std::ranges::move(sweep.schedule(graph, portion).steps, std::back_inserter(steps));
    if (is_first) continue;
    merges[steps.size()] = merged;
    steps.push_back(merge);
  }
  return std::move(whole.slot_of);
}

std::vector<PassCost> costs_of(const Stages& stages) {
  std::vector<PassCost> costs;
  Forecaster forecaster;
  LevelForecast level, far{0, 0};
  double aside_bytes = 0;
  for (std::size_t stage = 0;; ++stage) {
    if (stage == stages.far_steps) far = level;
    if (stages.restarts.contains(stage)) aside_bytes = stages.merges.lower_bound(stage)->second.bytes();
    if (stages.restarts.contains(stage) || (stage == stages.far_steps && !stages.mirrored)) {
      std::tie(forecaster, level) = std::pair(Forecaster(), LevelForecast());
    }
    const double far_bytes = stages.mirrored && stage == stages.far_steps ? 0 : far.bytes();
    if (stage == stages.meeting()) {
      const double seconds = meet_seconds(level, far) / (far_bytes == 0 ? 2 : 1);
      costs.push_back({seconds, level.bytes() + far_bytes + level.index_bytes() + far.index_bytes(), level.states});
      return costs;
    }
    const auto merge = stages.merges.find(stage);
    const LevelForecast next = merge != stages.merges.end() ? merge->second : forecaster.after(stages.steps[stage]);
    costs.push_back({step_seconds(level, next), step_bytes(level, next) + far_bytes + aside_bytes, next.states});
    if (merge != stages.merges.end()) aside_bytes = 0;
    level = next;
  }
}

// Three things bound what portions can save: merging them takes more memory than the meeting does, they divide a table
// only so far, and they shrink the tables of only a few steps.
PassCost total_of(const std::vector<PassCost>& costs) {
  constexpr std::size_t kFewSteps = 20;
  constexpr double kMostGain = 16, kForMerge = 2.5;
  PassCost total;
  std::vector<double> bytes;
  for (const PassCost& cost : costs) {
    total = {total.seconds + cost.seconds, std::max(total.bytes, cost.bytes), std::max(total.states, cost.states)};
    bytes.push_back(cost.bytes);
  }
  const auto beyond_few = bytes.begin() + static_cast<std::ptrdiff_t>(std::min(kFewSteps, bytes.size() - 1));
  std::nth_element(bytes.begin(), beyond_few, bytes.end(), std::greater());
  const double meeting_bytes = costs.back().bytes;
  total.least_bytes = std::max({kForMerge * meeting_bytes, total.bytes / kMostGain, *beyond_few + meeting_bytes});
  return total;
}

PassCost PassCost::within(double most_bytes) const {
  constexpr double kForAnyPortions = 1.2, kRepeatPower = 0.4;
  if (bytes <= most_bytes || least_bytes > most_bytes) return *this;
  const double excess = bytes / most_bytes;
  return {kForAnyPortions * seconds * std::pow(excess, kRepeatPower), most_bytes, states / excess, least_bytes};
}

}  // namespace ktour::frontier
