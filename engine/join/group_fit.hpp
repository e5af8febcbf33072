// Which groups of the second half make one path with a group of the first.
//
// Following the segments from the first square always leads to the last. If it gets there early, the rest are loops.
#pragma once

#include "join/half.hpp"

namespace ktour::join {

class GroupFit {
 public:
  // `segments` is as in CutProduct. The groups must outlive it.
  GroupFit(Isa isa, const JoinCut& cut, int segments, std::span<const SolutionGroup> seconds);

  // For each of the second half's groups, 1 or 0. It lasts until the next call.
  std::span<const std::uint8_t> with(const SolutionGroup& first);

 private:
  using ShortMates = std::array<std::uint8_t, 16>;  // of a cut with so few ends, by their places among them

  ShortMates shortened(const SolutionGroup& group) const;
  std::uint8_t place_of(Label end) const { return static_cast<std::uint8_t>(std::popcount(ends_ & (only(end) - 1))); }

  const Label first_, last_;
  const int steps_;  // those after which the path must not yet have ended
  const LabelSet ends_;
  const std::span<const SolutionGroup> seconds_;
  std::vector<ShortMates> short_seconds_;  // empty unless shuffles serve
  std::vector<std::uint8_t> fits_;
};

}  // namespace ktour::join
