#include "construct/directions.hpp"

#include <algorithm>

namespace ktour::construct {
namespace {

// Which moves stay on the board along one axis, by the room before and after a square; more than 2 is as good as 2.
class Clearance {
 public:
  Clearance(int Move::*axis, int size) : size_(size) {
    for (int before = 0; before < 3; ++before) {
      for (int after = 0; after < 3; ++after) {
        for (Direction direction = 0; direction < 8; ++direction) {
          const int shift = kKnightMoves[direction].*axis;
          if (-before <= shift && shift <= after) moves_[before][after].flip(direction);
        }
      }
    }
  }

  MoveSet at(int place) const { return moves_[std::min(place, 2)][std::min(size_ - 1 - place, 2)]; }

 private:
  int size_;
  std::array<std::array<MoveSet, 3>, 3> moves_{};
};

}  // namespace

Offsets::Offsets(const Board& board) {
  std::ranges::transform(kKnightMoves, offsets_.begin(), [&](Move move) { return board.at(move.drow, move.dcol); });
}

std::vector<MoveSet> legal_moves(const Board& board) {
  std::vector<MoveSet> moves(board.cells());
  const Clearance by_row(&Move::drow, board.rows()), by_col(&Move::dcol, board.cols());
  auto cell = moves.begin();
  for (int row = 0, rows = board.rows(), cols = board.cols(); row < rows; ++row) {
    const MoveSet in_row = by_row.at(row);
    for (int col = 0; col < cols; ++col) *cell++ = in_row & by_col.at(col);
  }
  const Offsets offsets(board);
  for (const Square hole : board.holes()) {
    for (const Direction direction : moves[hole]) moves[offsets.after(hole, direction)].flip(opposite(direction));
    moves[hole] = {};
  }
  return moves;
}

std::vector<MoveSet> legal_moves(const Problem& problem) {
  std::vector<MoveSet> moves = legal_moves(problem.board);
  for (const auto& [a, b] : problem.forbidden) {
    moves[a].flip(direction_between(problem.board, a, b));
    moves[b].flip(direction_between(problem.board, b, a));
  }
  return moves;
}

}  // namespace ktour::construct
