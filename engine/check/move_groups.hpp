// The hot loops take a tour's moves in groups of a fixed size, which the compiler turns into vector code with no tail.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "board/board.hpp"

namespace ktour {

class MoveGroups {
 public:
  static constexpr std::size_t kMoves = 32;

  // The tour must not be empty. One that is shorter than a group goes back and forth on its last move to fill it.
  explicit MoveGroups(std::span<const Square> tour) : tour_(tour) {
    if (tour.size() > kMoves) return;
    std::ranges::copy(tour, padded_.begin());
    for (std::size_t i = tour.size(); i <= kMoves; ++i) padded_[i] = padded_[i < 2 ? 0 : i - 2];
    tour_ = padded_;
  }
  MoveGroups(const MoveGroups&) = delete;
  MoveGroups& operator=(const MoveGroups&) = delete;

  // The kMoves + 1 squares of a group. Groups that would pass the end of the tour overlap the one before.
  const Square* operator[](std::size_t group) const {
    return &tour_[std::min(group * kMoves, tour_.size() - 1 - kMoves)];
  }

 private:
  std::span<const Square> tour_;
  std::array<Square, kMoves + 1> padded_;
};

}  // namespace ktour
