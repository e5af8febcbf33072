// How many states a sweep will have after each step, guessed in microseconds from the steps alone.
//
// Treat the degrees of the frontier's vertices as independent. Each step then multiplies the number of edge sets by the
// expected number of choices, and updates the degrees' odds. A pattern has no more states than edge sets, and no more
// than pairings, so it has no more than any weighted geometric mean of the two; and the sum of that mean over all
// patterns is a product over the vertices. The forecast is a share of the least of these sums.
#pragma once

#include <array>

#include "frontier/step.hpp"

namespace ktour::frontier {

struct LevelForecast {
  double states = 1, buckets = 1;
  double count_bits = 0;  // of a typical state
  double choices = 1;     // that a state of the level before has

  double limbs() const;
  double bytes() const;
  double shard_bytes() const;
};

double step_bytes(const LevelForecast& from, const LevelForecast& to);

// On one core of about 3 GHz.
double step_seconds(const LevelForecast& from, const LevelForecast& to);
double join_seconds(const LevelForecast& near, const LevelForecast& far);

class Forecaster {
 public:
  LevelForecast after(const Step& step);

 private:
  using Odds = std::array<double, 3>;  // of each degree

  double take(const Step& step);

  std::array<Odds, kMostSlots> odds_{};
  Slots frontier_ = 0;
  double edge_set_bits_ = 0;
};

}  // namespace ktour::frontier
