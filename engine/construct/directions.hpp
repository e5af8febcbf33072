// The fast path for a knight on a rectangle: a byte of moves for each square, where a Graph of millions would not fit.
#pragma once

#include <array>
#include <vector>

#include "search/move_set.hpp"

namespace ktour::construct {

// The moves to a higher index. Looking at only these meets every move of the board once.
inline constexpr MoveSet kDownwards{0xF0};

// What each direction adds to a square's index.
class Offsets {
 public:
  explicit Offsets(const Board& board);
  Square after(Square from, Direction direction) const { return from + offsets_[direction]; }

 private:
  std::array<int, 8> offsets_{};
};

// For each cell, the moves that lead from it to a square. A hole has none.
std::vector<MoveSet> legal_moves(const Board& board);
// The same, less the forbidden moves.
std::vector<MoveSet> legal_moves(const Problem& problem);

}  // namespace ktour::construct
