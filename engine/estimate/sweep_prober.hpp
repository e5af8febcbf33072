// Probes in which a population sweeps the board together.
//
// At each turn every member lists its choices, each scored by how it changes the guessed number of ways to finish, and
// the next population is drawn from all those lists in proportion to the scores. The mean score of a turn estimates by
// what factor the number of guessed completions has changed. The guesses cancel along the sweep, so the product of the
// means, times the share of the last population that are tours, has the true count as its expectation (sequential
// Monte Carlo). Unlike that of a single random walk, its variance grows only in proportion to the number of turns.
#pragma once

#include "estimate/probes.hpp"
#include "estimate/resample.hpp"
#include "sample/outlooks.hpp"
#include "sample/pieces.hpp"

namespace ktour::sampling {

class SweepProber final : public Prober {
 public:
  // The sweep is one of the problem's, and its degrees are possible. Warnsdorff's rule is beyond it.
  SweepProber(Problem problem, Sweep sweep, const Degrees& degrees);

  std::optional<long double> probe(std::uint32_t members, Random& random,
                                   const std::function<bool()>& give_up) const override;
  std::uint32_t least_members() const override { return sweep_.nodes(); }
  double bytes_per_member() const override;
  std::string_view name() const override { return "sweeps"; }

 private:
  // By a counter's value before the turn and what it gains: the factor by which its outlook changes.
  using Factors = std::array<std::array<double, 3>, 3>;
  struct Gain {
    std::uint8_t touch = 0, gain = 0;
  };
  struct ScoredTurn {
    PlacedTurn turn;
    std::vector<int> new_places;
    std::vector<Factors> factors;          // for each touch; those of gains are relative to that of none
    std::vector<std::vector<Gain>> gains;  // for each choice
  };
  class Run;

  static Factors factors_of(const Outlook& before, const Outlook& after);

  // Whether a path or cycle may yet be no tour of the problem, so that the members' choices must be kept.
  bool judges_tours() const { return problem_.classes || problem_.has_inner_clues(); }

  Problem problem_;
  Sweep sweep_;
  std::vector<ScoredTurn> turns_;
  int cells_ = Pieces::kOwnCells;  // of one member
};

}  // namespace ktour::sampling
