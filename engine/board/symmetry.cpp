#include "board/symmetry.hpp"

#include <algorithm>

#include "board/problem_options.hpp"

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

Edge Symmetry::operator()(const Board& board, Edge edge) const {
  return edge_between((*this)(board, edge.first), (*this)(board, edge.second));
}

bool Symmetry::keeps(const Board& board) const {
  if (board.is_graph()) return *this == Symmetry{};
  return (!transpose || (board.rows() == board.cols() && board.wraps_rows() == board.wraps_cols())) &&
         std::ranges::all_of(board.holes(), [&](Square hole) { return board.is_hole((*this)(board, hole)); });
}

std::vector<Symmetry> symmetries_of(const Board& board) {
  std::vector<Symmetry> found;
  for (int code = 0; code < 8; ++code) {
    const Symmetry symmetry{(code & 1) != 0, (code & 2) != 0, (code & 4) != 0};
    const auto is_alike = [&](Symmetry other) { return move_squares_alike(board, symmetry, other); };
    if (symmetry.keeps(board) && std::ranges::none_of(found, is_alike)) found.push_back(symmetry);
  }
  return found;
}

std::vector<Symmetry> symmetries_of(const Problem& problem) {
  std::vector<Symmetry> found = symmetries_of(problem.board);
  std::erase_if(found, [&](Symmetry symmetry) {
    const auto image = [&](Square square) { return symmetry(problem.board, square); };
    return symmetry != Symmetry{} && relabelled(problem, problem.board, image) != problem;
  });
  return found;
}

bool is_symmetric(const Board& board, std::span<const Square> tour, bool closed, Symmetry symmetry) {
  // The image has the same moves exactly if it is the same path or cycle, in one direction or the other.
  const std::ptrdiff_t length = std::ssize(tour);
  const std::ptrdiff_t first = std::ranges::find(tour, symmetry(board, tour[0])) - tour.begin();
  const auto runs_along = [&](std::ptrdiff_t stride) {
    if (!closed && first != (stride > 0 ? 0 : length - 1)) return false;
    for (std::ptrdiff_t step = 0; step < length; ++step) {
      if (symmetry(board, tour[step]) != tour[(first + length + stride * step) % length]) return false;
    }
    return true;
  };
  return runs_along(1) || runs_along(-1);
}

void take_canonical_form(const Problem& problem, Tour& tour) {
  if (!problem.ignores_direction()) return;
  const Board& board = problem.board;
  const int length = problem.length();
  const std::vector<Symmetry> symmetries = problem.classes ? symmetries_of(problem) : std::vector<Symmetry>(1);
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
