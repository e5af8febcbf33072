#include "frontier/plan/forecast.hpp"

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

// The share of the bound on the states that a table really has, as measured on rectangles. It nears 1 where there are
// many edge sets for each state.
double share_of_bound(double count_bits) { return std::clamp(0.1 + 0.05 * count_bits, 0.4, 0.9); }

}  // namespace

double LevelForecast::limbs() const { return 1 + std::floor((count_bits + 8) / kLimbBits); }

double LevelForecast::bytes() const { return states * (sizeof(Rank) + limbs() * sizeof(Limb)) + index_bytes(); }

double LevelForecast::index_bytes() const { return buckets * sizeof(Bucket); }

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

// Updates the odds, and returns the share of the edge sets that is left.
double Forecaster::bar(const Sieve& sieve) {
  double share = 1;
  for_each_slot((sieve.barred[0] | sieve.barred[1] | sieve.barred[2]) & frontier_, [&](int slot) {
    DegreeOdds odds = odds_[slot];
    for (int degree = 0; degree <= 2; ++degree) odds[degree] *= 1 - ((sieve.barred[degree] >> slot) & 1);
    if (odds == odds_[slot]) return;
    const double left = odds[0] + odds[1] + odds[2];
    share *= left;
    if (left > 0) set_odds(slot, {odds[0] / left, odds[1] / left, odds[2] / left});
  });
  return share;
}

const LevelForecast& Forecaster::after(const StarStep& step, const Sieve& sieve) {
  level_.choices = take(step);
  level_.choices *= bar(sieve);
  level_.is_planar = step.is_planar;
  has_colours_ = step.has_colours;
  edge_set_bits_ += std::log2(level_.choices);
  count_states();
  return level_;
}

void Forecaster::sift(const Sieve& sieve) {
  const double share = bar(sieve);
  edge_set_bits_ += std::log2(share);
  if (share < 1) count_states();
}

void Forecaster::count_states() {
  static const auto balanced = to_the_other_weights(balanced_share);
  static const std::array all_pairings{to_the_other_weights(possible_pairings<false>),
                                       to_the_other_weights(possible_pairings<true>)};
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
      const double patterns = by_ends[ends][quarters] * (has_colours_ ? balanced[width - ends][quarters] : 1);
      buckets += patterns;
      states += patterns * all_pairings[level_.is_planar ? 1 : 0][ends][quarters];
    }
    const double edge_sets_part = quarters > 0 ? quarters * edge_set_bits_ / 4 : 0;
    state_bits = std::min(state_bits, edge_sets_part + std::log2(states));
    bucket_bits = std::min(bucket_bits, edge_sets_part + std::log2(buckets));
  }
  // Fixed degrees may leave no state at all.
  level_.count_bits = std::isinf(state_bits) ? 0 : std::max(0.0, edge_set_bits_ - state_bits);
  const double share = share_of_bound(level_.count_bits);
  level_.states = std::max(1.0, share * std::exp2(state_bits));
  level_.buckets = std::clamp(share * std::exp2(bucket_bits), 1.0, level_.states);
}

std::vector<LevelForecast> levels_of(std::span<const StarStep> steps) {
  std::vector<LevelForecast> levels(1);
  Forecaster forecaster;
  for (const StarStep& step : steps) levels.push_back(forecaster.after(step));
  return levels;
}

}  // namespace ktour::frontier
