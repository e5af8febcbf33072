// The time and memory of a stage, from the forecasts of its tables. Time is linear in five amounts of work.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "frontier/plan/forecast.hpp"

namespace ktour::frontier {

// The limbs that are read, written, and written to sparse buckets; the buckets that are read; and the limbs that meet.
using WorkAmounts = std::array<double, 5>;

// The seconds for one of each, on one core. `scripts/fit-costs` fits them to the kernels.
inline constexpr WorkAmounts kSecondsEach{1.2e-9, 3.5e-9, 1.2e-8, 1e-7, 2.1e-8};

// The memory that a count takes for each byte of its tables' forecast.
inline constexpr double kUsualBytesPerForecast = 1.2;

// What the planners take to price an order.
inline constexpr double kSecondsToPriceAVertex = 1e-5;

struct SweepCost {
  WorkAmounts work{};
  double bytes = 0;   // the most at once
  double states = 0;  // in the largest table

  double seconds() const { return std::inner_product(work.begin(), work.end(), kSecondsEach.begin(), 0.0); }

  // Adds a later stage, which is done so many times.
  void add(const SweepCost& next, double times = 1) {
    for (std::size_t i = 0; i < work.size(); ++i) work[i] += times * next.work[i];
    bytes = std::max(bytes, next.bytes);
    states = std::max(states, next.states);
  }
};

// The limbs of a state's count. A planar graph's weigh more: pairings without crossings have few and scattered ranks,
// so their buckets are never dense.
inline double limb_work(const LevelForecast& level) { return (level.is_planar ? 3 : 1) * level.limbs(); }

// The more edge sets a state stands for, the more states are in dense buckets.
inline SweepCost step_cost(const LevelForecast& from, const LevelForecast& to) {
  const double sparseness = 1 / (1 + to.count_bits / 4), made = to.states * limb_work(from);
  return {{from.states * to.choices * limb_work(from), made, made * sparseness * sparseness, from.buckets * to.choices},
          from.bytes() + from.index_bytes() + to.bytes(),
          to.states};
}

// If the two are one table, it is held once, and each pair of its buckets meets once.
inline SweepCost meeting_cost(const LevelForecast& near, const LevelForecast& far, bool one_table) {
  const double other = one_table ? 0 : 1;
  return {{0, 0, 0, 0, (near.states + other * far.states) * limb_work(far)},
          near.bytes() + other * far.bytes() + near.index_bytes() + far.index_bytes(),
          near.states};
}

}  // namespace ktour::frontier
