// Gives a node one more link along an alternating path, whose moves are added and removed in turn:
//
//   before    a ... b === c ... d         a and d lack a link
//   after     a === b ... c === d
//
// The search is breadth first, so the change stays near the node. With two colours it finds a path whenever there is
// one, and then a failure proves that there is no 2-factor. It does not shrink odd cycles as Edmonds's method does, so
// without colours a failure proves nothing.
#pragma once

#include "construct/two_factor.hpp"

namespace ktour::construct {

class AlternatingPaths {
 public:
  // All three must outlive it.
  AlternatingPaths(TwoFactor& factor, Random& random, WorkMeter& meter);

  // The root must have room. If `first` is given, the path opens with the link to it, which must be allowed and new.
  // False, with nothing changed, if no path is found.
  bool augment(Square root, Square first = TwoFactor::kNone);

 private:
  // A node that would lose its link to `via`, so that `via` can link to the loose end at place `before` in the queue.
  struct LooseEnd {
    Square node, via;
    std::int32_t before;
  };

  bool try_link(std::int32_t visit, Square to);
  bool try_all_links(std::int32_t visit);
  bool apply(std::int32_t visit, Square last);

  TwoFactor& factor_;
  Random& random_;
  WorkMeter& meter_;
  std::vector<LooseEnd> queue_;
  std::vector<bool> is_queued_;
};

}  // namespace ktour::construct
