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

void choose_start_and_direction(const Problem& problem, Tour& tour) {
  if (problem.counts_cycles()) {
    std::rotate(tour.begin(), std::min_element(tour.begin(), tour.end()), tour.end());
    if (tour.size() > 2 && tour.back() < tour[1]) std::reverse(tour.begin() + 1, tour.end());
  } else if (problem.ignores_direction() && tour.back() < tour.front()) {
    std::reverse(tour.begin(), tour.end());
  }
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

Tour least_form(const Problem& problem, std::span<const Square> tour) {
  Tour least(tour.begin(), tour.end());
  choose_start_and_direction(problem, least);
  if (!problem.classes) return least;
  Tour image(tour.size());
  for (const Symmetry symmetry : symmetries_of(problem.board)) {
    std::transform(tour.begin(), tour.end(), image.begin(), [&](Square s) { return symmetry(problem.board, s); });
    choose_start_and_direction(problem, image);
    if (image < least) least = image;
  }
  return least;
}

}  // namespace ktour
