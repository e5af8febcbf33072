#include "frontier/portions.hpp"

#include <algorithm>
#include <cmath>

namespace ktour::frontier {
namespace {

struct PricedPortion {
  Portion portion;
  double bytes = 0;       // of its largest stage
  double last_bytes = 0;  // of its last table
  std::size_t peak = 0;   // the steps up to its largest table
  double weight = 0;      // the sum of the squares of its stages' bytes, which falls if any large one does
};

// `node` is before the side's first step.
PricedPortion priced_portion(const PassTree& tree, TreeNode node, Side side, Portion portion) {
  PricedPortion priced{std::move(portion)};
  priced.portion.seconds = 0;
  for (double largest = 0; !tree.is_swept(node, side);) {
    const SweepCost cost = tree.advance(node, side, priced.portion);
    priced.portion.seconds += cost.seconds();
    priced.bytes = std::max(priced.bytes, cost.bytes);
    priced.weight += cost.bytes * cost.bytes;
    priced.last_bytes = node.sides[side].level().bytes();
    if (priced.last_bytes > largest) std::tie(largest, priced.peak) = std::tie(priced.last_bytes, node.steps[side]);
  }
  return priced;
}

// By the vertex that helps most. Empty if none helps enough.
std::vector<PricedPortion> thirds_of(const PassTree& tree, const TreeNode& node, Side side,
                                     const PricedPortion& whole) {
  constexpr double kMostWeightLeft = 0.95;
  std::vector<PricedPortion> best;
  double best_weight = kMostWeightLeft * whole.weight;
  for (Slots slots = tree.sweep(side).steps()[whole.peak - 1].staying; slots != 0; slots &= slots - 1) {
    std::vector<PricedPortion> thirds;
    double weight = 0;
    for (int degree = 0; degree <= 2; ++degree) {
      Portion third = whole.portion;
      third.degrees.push_back({std::countr_zero(slots), whole.peak, degree});
      weight += thirds.emplace_back(priced_portion(tree, node, side, std::move(third))).weight;
    }
    if (weight < best_weight) std::tie(best, best_weight) = std::pair(std::move(thirds), weight);
  }
  return best;
}

}  // namespace

// Three things bound what portions can save: adding them up takes more memory than the meeting does, they divide a
// table only so far, and they shrink the tables of only a few steps.
CostInPortions cost_in_portions(const PassTree& tree, TreeNode node, double bytes) {
  constexpr double kForAnyPortions = 1.2, kRepeatPower = 0.4, kForAdding = 2.5, kMostGain = 16;
  constexpr std::size_t kFewSteps = 20;
  double seconds = 0;
  std::vector<double> stages;  // the bytes of each
  for (const Side side : kSides) {
    SweepCost sweep;
    while (!tree.is_swept(node, side)) {
      const SweepCost stage = tree.advance(node, side);
      sweep.add(stage);
      stages.push_back(stage.bytes);
    }
    seconds +=
        sweep.seconds() * (sweep.bytes > bytes ? kForAnyPortions * std::pow(sweep.bytes / bytes, kRepeatPower) : 1);
  }
  const SweepCost meeting = tree.meeting(node);
  stages.push_back(meeting.bytes);
  std::ranges::sort(stages, std::greater());
  const double beyond_few = stages.size() > kFewSteps ? stages[kFewSteps] : 0;
  const double least = std::max({kForAdding * meeting.bytes, stages.front() / kMostGain, beyond_few + meeting.bytes});
  return {seconds + meeting.seconds(), std::min(least, stages.front())};
}

std::vector<Portion> portions_of(const PassTree& tree, TreeNode node, Side side, double bytes) {
  constexpr std::size_t kMostPortions = 100;
  if (tree.is_swept(node, side)) return {};
  tree.restart(node, side);
  std::vector<PricedPortion> priced{priced_portion(tree, node, side, {})};
  const double sum_bytes = priced.front().last_bytes;
  if (priced.front().bytes <= bytes || 3 * sum_bytes > bytes) return {};
  while (priced.size() < kMostPortions) {
    const auto largest = std::ranges::max_element(priced, {}, &PricedPortion::bytes);
    if (largest->bytes + sum_bytes <= bytes) break;
    const std::vector<PricedPortion> thirds = thirds_of(tree, node, side, *largest);
    if (thirds.empty()) break;
    priced.insert(priced.erase(largest), thirds.begin(), thirds.end());
  }
  if (priced.size() == 1) return {};
  // The largest is swept first, while there is no sum yet, and while an overflow wastes least.
  std::ranges::stable_sort(priced, {}, &PricedPortion::bytes);
  std::vector<Portion> portions(priced.size());
  std::ranges::transform(priced, portions.begin(), &PricedPortion::portion);
  return portions;
}

}  // namespace ktour::frontier
