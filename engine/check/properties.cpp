#include "check/properties.hpp"

#include <algorithm>
#include <functional>

#include "check/tour_moves.hpp"

namespace ktour {
namespace {

Move vector_between(const Board& board, Square from, Square to) {
  return {board.row(to) - board.row(from), board.col(to) - board.col(from)};
}

// Whether the ends of `other` lie strictly on opposite sides of the line through `move`.
bool parts_ends(const Board& board, Edge move, Edge other) {
  const Move along = vector_between(board, move.first, move.second);
  const auto side = [&](Square square) {
    const Move across = vector_between(board, move.first, square);
    return along.drow * across.dcol - along.dcol * across.drow;
  };
  return side(other.first) * side(other.second) < 0;
}

// A move that crosses another begins at most one square outside the rectangle which that one spans.
std::uint64_t count_crossings(const Board& board, const TourMoves& moves) {
  std::uint64_t crossings = 0;
  for (int i = 0; i < moves.size(); ++i) {
    const Edge move = moves[i];
    const auto [top, bottom] = std::minmax({board.row(move.first), board.row(move.second)});
    const auto [left, right] = std::minmax({board.col(move.first), board.col(move.second)});
    for (int row = top - 1; row <= bottom + 1; ++row) {
      for (int col = left - 1; col <= right + 1; ++col) {
        const int j = board.has(row, col) ? moves.step_of(board.at(row, col)) : -1;
        if (j > i && j < moves.size() && parts_ends(board, move, moves[j]) && parts_ends(board, moves[j], move))
          ++crossings;
      }
    }
  }
  return crossings;
}

bool sums_alike(const Board& board, std::span<const Square> tour) {
  std::vector<std::int64_t> rows(board.rows()), cols(board.cols());
  for (int step = 0; step < std::ssize(tour); ++step) {
    rows[board.row(tour[step])] += step + 1;
    cols[board.col(tour[step])] += step + 1;
  }
  return std::ranges::count(rows, rows.front()) == board.rows() &&
         std::ranges::count(cols, cols.front()) == board.cols();
}

}  // namespace

TourProperties properties_of(const Board& board, std::span<const Square> tour, bool closed) {
  // The scalar products of two moves from one square, which are 5 times the cosines of kTurnAngles.
  constexpr std::array kProducts{4, 3, 0, -3, -4, -5};
  const TourMoves moves(board, tour, closed);
  TourProperties properties{
      .closed = closed, .crossings = count_crossings(board, moves), .magic = sums_alike(board, tour)};
  for (int i = closed ? 0 : 1; i < moves.size(); ++i) {
    const Move back = vector_between(board, tour[i], i > 0 ? tour[i - 1] : tour.back()),
               on = vector_between(board, tour[i], moves[i].second);
    ++properties.turns[std::ranges::find(kProducts, back.drow * on.drow + back.dcol * on.dcol) - kProducts.begin()];
  }
  for (const Symmetry symmetry : kNamedSymmetries) {
    if (maps_onto_itself(board, symmetry) && !moves.first_without_image(symmetry))
      properties.symmetries.push_back(symmetry);
  }
  return properties;
}

}  // namespace ktour
