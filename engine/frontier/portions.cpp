#include "frontier/portions.hpp"

#include <algorithm>

namespace ktour::frontier {
namespace {

struct PricedPortion {
  Portion portion;
  double bytes = 0;      // of its largest step
  std::size_t peak = 0;  // the steps up to its largest table
  double weight = 0;     // the sum of the squares of its steps' bytes, which falls if any large one does
};

PricedPortion priced_portion(const HubGraph& graph, const HalfSweep& sweep, Portion portion) {
  const std::vector<LevelForecast> levels = levels_of(sweep.schedule(graph, portion).steps);
  PricedPortion priced{std::move(portion)};
  for (std::size_t steps = 1; steps < levels.size(); ++steps) {
    const double bytes = step_bytes(levels[steps - 1], levels[steps]);
    priced.bytes = std::max(priced.bytes, bytes);
    priced.weight += bytes * bytes;
    if (levels[steps].bytes() > levels[priced.peak].bytes()) priced.peak = steps;
  }
  return priced;
}

// Divides a portion in three by one vertex's degree at its largest table, and picks the vertex that helps most. Empty
// if none helps enough.
std::vector<PricedPortion> thirds_of(const HubGraph& graph, const HalfSweep& sweep, const PricedPortion& whole) {
  std::vector<PricedPortion> best;
  double best_weight = whole.weight;
  for (const auto& [vertex, slot] : EdgeSchedule(graph, std::span(sweep.stars).first(whole.peak)).slot_of) {
    if (vertex > graph.hub()) continue;  // the parity slot
    std::vector<PricedPortion> thirds;
    double weight = 0;
    for (int degree = 0; degree <= 2; ++degree) {
      Portion third = whole.portion;
      third.push_back({vertex, whole.peak, degree});
      weight += thirds.emplace_back(priced_portion(graph, sweep, std::move(third))).weight;
    }
    if (weight < best_weight) std::tie(best, best_weight) = std::pair(std::move(thirds), weight);
  }
  constexpr double kMostWeightLeft = 0.95;
  if (best_weight > kMostWeightLeft * whole.weight) best.clear();
  return best;
}

// `table_bytes` are those of the sweep's last table, which is set aside while the portions are made.
std::vector<Portion> portions_of(const HubGraph& graph, const HalfSweep& sweep, double bytes, double table_bytes) {
  constexpr std::size_t kMostPortions = 100;
  std::vector<PricedPortion> priced{priced_portion(graph, sweep, {})};
  if (priced.front().bytes <= bytes || 3 * table_bytes > bytes) return {};
  while (priced.size() < kMostPortions) {
    const auto largest = std::ranges::max_element(priced, {}, &PricedPortion::bytes);
    if (largest->bytes + table_bytes <= bytes) break;
    const std::vector<PricedPortion> thirds = thirds_of(graph, sweep, *largest);
    if (thirds.empty()) break;
    priced.insert(priced.erase(largest), thirds.begin(), thirds.end());
  }
  if (priced.size() == 1) return {};
  // The largest goes first, while no table is set aside, and while an overflow wastes least.
  std::ranges::stable_sort(priced, std::greater(), &PricedPortion::bytes);
  std::vector<Portion> portions;
  portions.reserve(priced.size());
  for (PricedPortion& each : priced) portions.push_back(std::move(each.portion));
  return portions;
}

}  // namespace

Portions portions_within(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, double bytes) {
  const bool mirrored = is_mirrored(plan, fixed);
  if (mirrored && !plan.has_mirrored_cut()) return {};
  const HalfSweep far(plan, fixed, Side::far, graph.hub()), near(plan, fixed, Side::near, graph.hub());
  const auto table_bytes = [&](const HalfSweep& sweep) {
    return levels_of(sweep.schedule(graph).steps).back().bytes();
  };
  if (mirrored) return {{}, portions_of(graph, near, bytes, table_bytes(near))};
  const double far_bytes = table_bytes(far);
  return {portions_of(graph, far, bytes, far_bytes), portions_of(graph, near, bytes - far_bytes, table_bytes(near))};
}

}  // namespace ktour::frontier
