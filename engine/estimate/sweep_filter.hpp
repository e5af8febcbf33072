// A particle filter whose particles are mate arrays, which cross the board level by level.
//
// A choice's score is the factor by which it changes the look-ahead weights. These factors cancel along the sweep, so
// finished tours need no correction. The variance grows only in proportion to the number of levels, where that of a
// single random walk grows exponentially.
#pragma once

#include "estimate/look_ahead.hpp"
#include "estimate/particle_filter.hpp"
#include "estimate/resampler.hpp"
#include "sample/mate_level.hpp"

namespace ktour::sampling {

class SweepFilter final : public ParticleFilter {
 public:
  // The sweep must be one of the problem's, with possible degrees. The problem must not have Warnsdorff's rule.
  SweepFilter(Problem problem, ColourSweep sweep, const DegreeCounters& degrees);

  std::optional<long double> probe(std::uint32_t particles, Random& random,
                                   const std::function<bool()>& give_up) const override;
  std::uint32_t least_particles() const override { return sweep_.nodes(); }
  double bytes_per_particle() const override;
  std::string_view name() const override { return "sweeps"; }

 private:
  // By a counter's value before the level and what it gains: the factor by which its weight changes.
  using GainFactors = std::array<std::array<double, 3>, 3>;
  struct TouchGain {
    std::uint8_t touch = 0, gain = 0;
  };
  struct ScoredLevel {
    MateLevel level;
    std::vector<int> new_places;
    std::vector<GainFactors> factors;           // for each touch; for a gain of 1 or 2, relative to a gain of 0
    std::vector<std::vector<TouchGain>> gains;  // for each choice
  };
  class Population;

  static GainFactors factors_of(const LookAhead& before, const LookAhead& after);

  // Whether a finished particle can still be rejected, by clues or classes. If so, its choices must be kept.
  bool judges_tours() const { return problem_.classes || problem_.has_inner_clues(); }

  Problem problem_;
  ColourSweep sweep_;
  std::vector<ScoredLevel> levels_;
  int cells_ = MateView::kOwnCells;  // of one particle
};

}  // namespace ktour::sampling
