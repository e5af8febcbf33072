#include "board/symmetry.hpp"

#include <algorithm>

namespace ktour {
namespace {

bool move_squares_alike(const Board& board, Symmetry one, Symmetry other) {
  for (Square square = 0; square < board.cells(); ++square) {
    if (!board.is_hole(square) && one(board, square) != other(board, square)) return false;
  }
  return true;
}

}  // namespace

Square Symmetry::operator()(const Board& board, Square square) const {
  int row = board.row(square), col = board.col(square);
  if (transpose) std::swap(row, col);
  return board.at(flip_rows ? board.rows() - 1 - row : row, flip_cols ? board.cols() - 1 - col : col);
}

std::vector<Symmetry> symmetries_of(const Board& board) {
  std::vector<Symmetry> found;
  for (int code = 0; code < (board.rows() == board.cols() ? 8 : 4); ++code) {
    const Symmetry symmetry{(code & 1) != 0, (code & 2) != 0, (code & 4) != 0};
    const auto stays_hole = [&](Square hole) { return board.is_hole(symmetry(board, hole)); };
    const auto is_alike = [&](Symmetry other) { return move_squares_alike(board, symmetry, other); };
    if (std::ranges::all_of(board.holes(), stays_hole) && std::ranges::none_of(found, is_alike)) {
      found.push_back(symmetry);
    }
  }
  return found;
}

std::vector<Symmetry> symmetries_of(const Problem& problem) {
  std::vector<Symmetry> found = symmetries_of(problem.board);
  for (const auto& pin : problem.pins) {
    std::erase_if(found, [&](Symmetry symmetry) { return symmetry(problem.board, pin.second) != pin.second; });
  }
  return found;
}

void take_canonical_form(const Problem& problem, Tour& tour) {
  if (!problem.ignores_direction()) return;
  const Board& board = problem.board;
  const int length = problem.length();
  const std::vector<Symmetry> symmetries = problem.classes ? symmetries_of(board) : std::vector<Symmetry>(1);
  const auto image = [&](std::size_t symmetry, Square square) { return symmetries[symmetry](board, square); };
  const Form best = find_canonical_form(problem, tour, symmetries.size(), image);
  if (best.stride < 0) std::ranges::reverse(tour);
  std::rotate(tour.begin(), tour.begin() + (best.stride < 0 ? length - 1 - best.first : best.first), tour.end());
  if (best.symmetry == 0) return;
  for (Square& square : tour) square = image(best.symmetry, square);
}

Tour canonical_form(const Problem& problem, std::span<const Square> tour) {
  Tour least(tour.begin(), tour.end());
  take_canonical_form(problem, least);
  return least;
}

}  // namespace ktour
