#include "frontier/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "frontier/state_table.hpp"

namespace ktour::frontier {
namespace {

template <class Visit>
void for_each_slot(Slots slots, const Visit& visit) {
  for (; slots != 0; slots &= slots - 1) visit(std::countr_zero(slots));
}

// `base` to the power of each of the four weights. 0 to the power 0 is taken as 0, so that a degree that cannot occur
// adds no patterns.
ByWeight to_the_weights(double base) {
  const double root = std::sqrt(base), fourth_root = std::sqrt(root);
  return {base > 0 ? 1.0 : 0.0, fourth_root, root, root * fourth_root};
}

// For each count up to kMostSlots and each weight w: value(count) to the power 1 - w.
template <class Value>
std::array<ByWeight, kMostSlots + 1> to_the_other_weights(const Value& value) {
  std::array<ByWeight, kMostSlots + 1> table{};
  for (int count = 0; count <= kMostSlots; ++count) {
    const ByWeight powers = to_the_weights(value(count));
    table[count] = {value(count), powers[3], powers[2], powers[1]};
  }
  return table;
}

// The colours fix how much the degrees on one colour exceed those on the other. This is about the share of patterns
// that meet that, when so many vertices have degree 0 or 2.
double balanced_share(int even_degrees) { return 1 / std::sqrt(1 + std::numbers::pi / 2 * even_degrees); }

// The ways in which so many ends can pair up. If paths cannot cross, that is a Catalan number.
template <bool kIsPlanar>
double possible_pairings(int ends) {
  double pairings = 1;
  for (int fewer = 0; fewer < ends; fewer += 2) pairings *= kIsPlanar ? 4.0 * (fewer + 1) / (fewer + 4) : fewer + 1;
  return pairings;
}

// The share of the bound on the states that a table really has, as measured on rectangles. It is small until there are
// many edge sets for each state.
double share_of_bound(double count_bits) { return std::clamp(0.1 + 0.05 * count_bits, 0.25, 0.9); }

// How much longer a planar graph's states take, as measured on the wazir. Pairings without crossings have few and
// scattered ranks, so their buckets are never dense.
double planar_slowness(const LevelForecast& level) { return level.is_planar ? 3 : 1; }

}  // namespace

double LevelForecast::limbs() const { return 1 + std::floor((count_bits + 8) / kLimbBits); }

double LevelForecast::bytes() const { return states * (sizeof(Rank) + limbs() * sizeof(Limb)) + index_bytes(); }

double LevelForecast::index_bytes() const { return buckets * sizeof(Bucket); }

double step_bytes(const LevelForecast& from, const LevelForecast& to) {
  return from.bytes() + from.index_bytes() + to.bytes();
}

// Fitted to rectangles. The more edge sets a state stands for, the more states are in dense buckets, which are quick.
double step_seconds(const LevelForecast& from, const LevelForecast& to) {
  const double sparseness = 1 / (1 + to.count_bits / 4);
  const double for_each_made = 2e-9 + 13e-9 * sparseness * sparseness;
  const double for_states = (1.1e-9 * from.states * to.choices + for_each_made * to.states) * from.limbs();
  return planar_slowness(to) * (for_states + 130e-9 * from.buckets * to.choices);
}

double meet_seconds(const LevelForecast& near, const LevelForecast& far) {
  return planar_slowness(near) * 23e-9 * (near.states + far.states) * far.limbs();
}

void Forecaster::set_odds(int slot, const DegreeOdds& odds) {
  odds_[slot] = odds;
  odd_[slot] = to_the_weights(odds[1]);
  std::ranges::transform(to_the_weights(odds[0]), to_the_weights(odds[2]), even_[slot].begin(), std::plus());
}

// Updates the odds, and returns the expected number of choices.
double Forecaster::take(const StarStep& step) {
  for_each_slot(step.touched & ~frontier_, [&](int slot) { set_odds(slot, {1, 0, 0}); });
  frontier_ = step.staying;

  // For each vertex of the star and each gain in degree: the chance that its degree allows the gain, and the expected
  // number of choices that make it.
  std::array<DegreeOdds, kMostStarEdges + 1> allowing{}, gaining{};
  const auto for_each_allowed = [&](const auto& visit) {
    for (std::size_t i = 0; i < step.limits.size(); ++i) {
      const DegreeLimit& limit = step.limits[i];
      for (int after = std::max(0, limit.least); after <= limit.most; ++after) {
        for (int gain = 0; gain <= after; ++gain) visit(i, gain, after, odds_[limit.slot][after - gain]);
      }
    }
  };
  for_each_allowed([&](std::size_t i, int gain, int, double odds) { allowing[i][gain] += odds; });
  double expected = 0;
  for (const StarChoice& choice : step.choices) {
    double chance = 1;
    for (std::size_t i = 0; i < step.limits.size(); ++i) chance *= allowing[i][choice.gain(step.limits[i].slot)];
    for (std::size_t i = 0; i < step.limits.size(); ++i) gaining[i][choice.gain(step.limits[i].slot)] += chance;
    expected += chance;
  }
  if (expected == 0) return 0;

  std::array<DegreeOdds, kMostStarEdges + 1> next{};
  for_each_allowed([&](std::size_t i, int gain, int after, double odds) {
    if (gaining[i][gain] > 0) next[i][after] += gaining[i][gain] * odds / (allowing[i][gain] * expected);
  });
  for (std::size_t i = 0; i < step.limits.size(); ++i) set_odds(step.limits[i].slot, next[i]);
  return expected;
}

LevelForecast Forecaster::after(const StarStep& step) {
  static const auto balanced = to_the_other_weights(balanced_share);
  static const std::array all_pairings{to_the_other_weights(possible_pairings<false>),
                                       to_the_other_weights(possible_pairings<true>)};
  const double choices = take(step);
  edge_set_bits_ += std::log2(choices);

  std::array<ByWeight, kMostSlots + 1> by_ends{ByWeight{1, 1, 1, 1}};
  int width = 0;
  for_each_slot(frontier_, [&](int slot) {
    const ByWeight even = even_[slot], odd = odd_[slot];
    ByWeight one_fewer{};
    for (ByWeight& sums : std::span(by_ends).first(++width + 1)) {
      const ByWeight before = sums;
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = before[i] * even[i] + one_fewer[i] * odd[i];
      one_fewer = before;
    }
  });

  double state_bits = edge_set_bits_, bucket_bits = edge_set_bits_;
  for (int quarters = 0; quarters < 4; ++quarters) {
    double states = 0, buckets = 0;
    for (int ends = 0; ends <= width; ends += 2) {
      const double patterns = by_ends[ends][quarters] * (step.has_colours ? balanced[width - ends][quarters] : 1);
      buckets += patterns;
      states += patterns * all_pairings[step.is_planar ? 1 : 0][ends][quarters];
    }
    const double edge_sets_part = quarters > 0 ? quarters * edge_set_bits_ / 4 : 0;
    state_bits = std::min(state_bits, edge_sets_part + std::log2(states));
    bucket_bits = std::min(bucket_bits, edge_sets_part + std::log2(buckets));
  }
  // Fixed degrees may leave no state at all.
  const double count_bits = std::isinf(state_bits) ? 0 : std::max(0.0, edge_set_bits_ - state_bits);
  const double share = share_of_bound(count_bits);
  const double states = std::max(1.0, share * std::exp2(state_bits));
  return {states, std::clamp(std::sqrt(share) * std::exp2(bucket_bits), 1.0, states), count_bits, choices,
          step.is_planar};
}

std::vector<LevelForecast> levels_of(std::span<const StarStep> steps) {
  std::vector<LevelForecast> levels(1);
  Forecaster forecaster;
  for (const StarStep& step : steps) levels.push_back(forecaster.after(step));
  return levels;
}

}  // namespace ktour::frontier
