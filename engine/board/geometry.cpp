#include "board/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/base.hpp"
#include "board/distances.hpp"

namespace ktour {

Board::Board(int rows, int cols, std::vector<Square> holes) : rows_(rows), cols_(cols), holes_(std::move(holes)) {
  if (rows < 1 || cols < 1) throw InputError("a board has at least 1 row and 1 column, such as 8x8");
  if (std::int64_t{rows} * cols > kMostCells) {
    throw InputError(fmt::format("a board has at most {} squares, such as 5000x5000", with_commas(kMostCells)));
  }
  if (holes_.empty()) return;
  std::sort(holes_.begin(), holes_.end());
  holes_.erase(std::unique(holes_.begin(), holes_.end()), holes_.end());
  if (holes_.front() < 0 || holes_.back() >= cells()) throw InputError("a hole lies outside the board");
  if (squares() == 0) throw InputError("the board has only holes; it needs at least one square");
  is_hole_.resize(cells());
  for (const Square hole : holes_) is_hole_[hole] = true;
}

Square Board::least_square() const {
  Square least = 0;
  while (is_hole(least)) ++least;
  return least;
}

std::optional<Square> Board::after(Square from, Move move) const {
  const int to_row = row(from) + move.drow, to_col = col(from) + move.dcol;
  if (!has(to_row, to_col)) return std::nullopt;
  return at(to_row, to_col);
}

Neighbours Board::neighbours(Square from) const {
  Neighbours found;
  for (const Move move : kKnightMoves) {
    if (const auto to = after(from, move)) found.add(*to);
  }
  return found;
}

bool Board::is_move(Square from, Square to) const {
  return std::abs((row(from) - row(to)) * (col(from) - col(to))) == 2;
}

std::vector<int> Board::distances_from(Square from) const { return breadth_first_distances(*this, cells(), from); }

}  // namespace ktour
