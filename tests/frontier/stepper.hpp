// The frontier method as a start state and a step, without tables or threads.
//
// The walks from the start state through all the steps are the cycles of the problem's Graph, each once, and they all
// stop in one state. States, and the order of successors, depend on the problem alone.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "base/base.hpp"
#include "frontier/step.hpp"

namespace ktour {

struct FrontierState {
  frontier::Pattern pattern;
  frontier::Rank pairing = 0;

  bool operator==(const FrontierState&) const = default;
  std::strong_ordering operator<=>(const FrontierState& other) const {
    return std::tie(pattern.ones, pattern.twos, pairing) <=>
           std::tie(other.pattern.ones, other.pattern.twos, other.pairing);
  }
  struct Hash {
    std::size_t operator()(const FrontierState& state) const {
      return scramble(scramble(state.pattern.bits()) + state.pairing);
    }
  };
};

class FrontierRules {
 public:
  struct Successor {
    FrontierState state;
    std::uint32_t choice;  // which edges the step took
  };

  // Throws InputError for clues, classes and Warnsdorff's rule, and ResourceError for a board that is far too wide.
  explicit FrontierRules(const Problem& problem);

  // The state before step 0, which is also the one after the last step.
  static FrontierState start() { return {}; }
  int steps() const { return static_cast<int>(sweep_.steps.size()); }
  // The most vertices in a frontier. States grow about fourfold with each: 14 give a million.
  int width() const { return width_; }

  // Replaces the contents of `out`. Several successors may have the same state.
  void successors(int step, FrontierState state, std::vector<Successor>& out) const;

  // 1, or 2 where a walk stands for a tour in each direction. It is 0, with no steps, where there is plainly no tour.
  int tours_per_walk() const { return graph_.plain_count().value_or(graph_.tours_per_cycle()); }
  // Tour number `which`, from 0, of the walk that made these choices, one a step; in the form that is written.
  Tour tour(std::span<const std::uint32_t> choices, int which) const;

 private:
  frontier::Graph graph_;
  std::vector<frontier::Star> stars_;
  int width_;
  frontier::Sweep sweep_;
  frontier::Pairings pairings_;
};

}  // namespace ktour
