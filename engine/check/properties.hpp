// What people ask about a tour, beyond whether it is one.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "board/board.hpp"

namespace ktour {

// The angles that two knight's moves can make at a square, in whole degrees; 180 is straight on.
inline constexpr std::array kTurnAngles{37, 53, 90, 127, 143, 180};

struct TourProperties {
  bool closed = false;          // then the closing move counts in the next three
  std::uint64_t crossings = 0;  // pairs of moves that cross, as lines between the centres of their squares
  std::array<std::uint64_t, kTurnAngles.size()> turns{};
  std::vector<Symmetry> symmetries;  // those of kNamedSymmetries that keep its set of moves
  bool magic = false;                // the steps of all rows have one sum, and so have those of all columns
};

// The tour must be valid.
TourProperties properties_of(const Board& board, std::span<const Square> tour, bool closed);

}  // namespace ktour
