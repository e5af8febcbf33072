// How many states a sweep will have after each step, guessed in microseconds from the steps alone.
//
// The guess treats the degrees of the frontier's vertices as independent. Each step then multiplies the number of edge
// sets by the expected number of choices, and updates each vertex's odds on its three degrees.
//
// A pattern has at most as many states as edge sets, and at most as many as pairings. So it has at most any weighted
// geometric mean of the two, and the sum of that mean over all patterns factors into a product over the vertices. The
// forecast tries four weights, takes the least sum, and scales it by a measured share.
#pragma once

#include <array>

#include "frontier/sieve.hpp"

namespace ktour::frontier {

struct LevelForecast {
  double states = 1, buckets = 1;
  double count_bits = 0;  // the length of a typical state's count
  double choices = 1;     // that the step allows each state of the previous table, on average
  bool is_planar = false;

  double limbs() const;
  double bytes() const;
  double index_bytes() const;
};

// A figure for each of the four weights that the edge sets get in the mean: 0, 1/4, 1/2 and 3/4.
using ByWeight = std::array<double, 4>;

class Forecaster {
 public:
  const LevelForecast& level() const { return level_; }
  // Goes on to the table after the step, with only the buckets that pass the sieve. The fold is not allowed for.
  const LevelForecast& after(const StarStep& step, const Sieve& sieve = {});
  // Leaves out the buckets of the present table that do not pass.
  void sift(const Sieve& sieve);

 private:
  using DegreeOdds = std::array<double, 3>;  // of each degree

  double take(const StarStep& step);
  double bar(const Sieve& sieve);
  void count_states();
  void set_odds(int slot, const DegreeOdds& odds);

  std::array<DegreeOdds, kMostSlots> odds_{};
  std::array<ByWeight, kMostSlots> even_{}, odd_{};  // the odds to the power of the weight, summed by parity
  Slots frontier_ = 0;
  double edge_set_bits_ = 0;
  bool has_colours_ = false;
  LevelForecast level_;
};

// The forecast before the first step, and after each.
std::vector<LevelForecast> levels_of(std::span<const StarStep> steps);

}  // namespace ktour::frontier
