// Crossings are counted without looking at pairs of moves. A move in direction e crosses a move in direction d just if
// it starts inside the parallelogram {t d - u e : 0 < t, u < 1} at that one's start. Running totals of the moves in
// direction e give the number in each row of the parallelogram at once.
#include "check/properties.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "board/directions.hpp"
#include "check/tour_moves.hpp"

namespace ktour {
namespace {

// A square as the way to it from the top left.
Move point_of(const Board& board, Square square) { return {board.row(square), board.col(square)}; }
Move vector_between(Move from, Move to) { return {to.drow - from.drow, to.dcol - from.dcol}; }
Move transposed_if(bool wanted, Move move) { return {wanted ? move.dcol : move.drow, wanted ? move.drow : move.dcol}; }
std::int64_t cross_product(Move a, Move b) { return std::int64_t{a.drow} * b.dcol - std::int64_t{a.dcol} * b.drow; }

// Where a move stands among rising ones. A tour's moves cannot be foreseen, so this search has no branch on them.
std::size_t index_among(const std::vector<Move>& moves, Move wanted) {
  const auto rank = [](Move move) { return (std::int64_t{move.drow} << 32) + move.dcol; };
  std::size_t at = 0;
  for (std::size_t left = moves.size(); left > 1; left -= left / 2)
    at += rank(moves[at + left / 2]) <= rank(wanted) ? left / 2 : 0;
  return at;
}

// The moves of a tour that are parallel and of one length, each by its upper end, or else its left one.
struct ParallelMoves {
  Move direction;
  std::vector<Move> starts;
};

// The rarest come first.
std::vector<ParallelMoves> by_direction(const Board& board, std::span<const Square> tour, bool closed, bool transpose) {
  const std::vector<Move> directions = directions_of(board.piece());
  const std::size_t half = directions.size() / 2;
  std::vector<ParallelMoves> groups(half);
  for (std::size_t i = 0; i < half; ++i) {
    groups[i].direction = directions[half + i];
    groups[i].starts.reserve(std::min<std::size_t>(tour.size(), 64));
  }
  Move from = transposed_if(transpose, point_of(board, closed ? tour.back() : tour.front()));
  for (const Square square : tour.subspan(closed ? 0 : 1)) {
    const Move to = transposed_if(transpose, point_of(board, square));
    const std::size_t index = index_among(directions, vector_between(from, to));
    const std::array ends{to, from};
    groups[std::max(index, 2 * half - 1 - index) - half].starts.push_back(ends[index >= half ? 1 : 0]);
    from = to;
  }
  std::erase_if(groups, [](const ParallelMoves& group) { return group.starts.empty(); });
  std::ranges::sort(groups, {}, [](const ParallelMoves& group) { return group.starts.size(); });
  return groups;
}

// The columns of one row of the parallelogram of two directions, from the first to before the second.
std::pair<std::int64_t, std::int64_t> columns_inside(Move d, Move e, int row) {
  const auto rounded_down = [](std::int64_t a, std::int64_t b) { return a / b - (a % b < 0 ? 1 : 0); };
  const std::int64_t area = cross_product(d, e);
  std::int64_t first = -Board::kMostCells, end = Board::kMostCells;
  for (const Move side : {d, e}) {
    if (side.drow == 0) continue;
    const std::int64_t across = std::int64_t{row} * side.dcol;
    first = std::max(first, rounded_down(across - std::max<std::int64_t>(area, 0), side.drow) + 1);
    end = std::min(end, -rounded_down(std::min<std::int64_t>(area, 0) - across, side.drow));
  }
  return {first, end};
}

int degrees_between(Move a, Move b) {
  const auto sine = static_cast<double>(cross_product(a, b));
  const auto cosine = static_cast<double>(cross_product(a, {-b.dcol, b.drow}));
  return static_cast<int>(std::lround(std::atan2(std::abs(sine), cosine) * 180 / std::numbers::pi));
}

std::map<int, std::uint64_t> turns_of(const Board& board, std::span<const Square> tour, bool closed) {
  const std::vector<Move>& leaps = board.piece().leaps();
  const std::vector<Move> directions = directions_of(board.piece());
  // Each turn is reflected until its way back is one of the leaps, which leaves few angles to work out.
  std::vector<std::uint64_t> counts(leaps.size() * directions.size());
  const std::size_t last = tour.size() - 1;
  Move at = point_of(board, tour.front()), back = vector_between(at, point_of(board, tour.back()));
  for (std::size_t step = 0; step < last + (closed ? 1 : 0); ++step) {
    const Move next = point_of(board, tour[step < last ? step + 1 : 0]), on = vector_between(at, next);
    const int down = back.drow < 0 ? -1 : 1, right = back.dcol < 0 ? -1 : 1;
    const auto reflected = [&](Move move) {
      return transposed_if(back.drow * down > back.dcol * right, {move.drow * down, move.dcol * right});
    };
    if (closed || step > 0)
      ++counts[index_among(leaps, reflected(back)) * directions.size() + index_among(directions, reflected(on))];
    back = vector_between(next, std::exchange(at, next));
  }
  std::map<int, std::uint64_t> turns;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const Move leap = leaps[i / directions.size()], on = directions[i % directions.size()];
    if (on != leap) turns[degrees_between(leap, on)] += counts[i];
  }
  return turns;
}

// The sums of the steps, which count from 1. A row or column of holes has 0.
struct StepSums {
  std::vector<std::int64_t> rows, cols;
};

StepSums step_sums_of(const Board& board, std::span<const Square> tour) {
  StepSums sums{std::vector<std::int64_t>(board.rows()), std::vector<std::int64_t>(board.cols())};
  for (int step = 0; step < std::ssize(tour); ++step) {
    const auto [row, col] = point_of(board, tour[step]);
    sums.rows[row] += step + 1;
    sums.cols[col] += step + 1;
  }
  return sums;
}

}  // namespace

std::uint64_t crossings_of(const Board& board, std::span<const Square> tour, bool closed) {
  // The work grows with a parallelogram's rows, so the board is laid on its long side.
  const auto [rows, cols] = std::minmax({board.rows(), board.cols()});
  const std::vector<ParallelMoves> groups = by_direction(board, tour, closed, rows != board.rows());
  std::uint64_t crossings = 0;
  std::vector<int> starts_before;  // each cell
  for (std::size_t i = 1; i < groups.size(); ++i) {
    starts_before.assign(board.cells() + 1, 0);
    for (const Move start : groups[i].starts) starts_before[start.drow * cols + start.dcol + 1] = 1;
    std::partial_sum(starts_before.begin(), starts_before.end(), starts_before.begin());
    for (const auto& [d, starts] : std::span(groups).first(i)) {
      const Move e = groups[i].direction;
      for (int down = 1 - e.drow; down < d.drow; ++down) {
        const auto [first, end] = columns_inside(d, e, down);
        if (first >= end) continue;
        for (const Move start : starts) {
          const int row = std::max(start.drow + down, 0), width = start.drow + down < 0 ? 0 : cols;
          const int* const totals = &starts_before[static_cast<std::size_t>(row) * cols];
          crossings += totals[std::clamp<std::int64_t>(start.dcol + end, 0, width)] -
                       totals[std::clamp<std::int64_t>(start.dcol + first, 0, width)];
        }
      }
    }
  }
  return crossings;
}

TourProperties properties_of(const Board& board, std::span<const Square> tour, bool closed) {
  const auto are_alike = [](const auto& sums) { return std::ranges::count(sums, sums.front()) == std::ssize(sums); };
  const StepSums sums = step_sums_of(board, tour);
  TourProperties properties{.closed = closed, .magic = are_alike(sums.rows) && are_alike(sums.cols)};
  if (board.wrap() == Wrap::none) {
    properties.crossings = crossings_of(board, tour, closed);
    properties.turns = turns_of(board, tour, closed);
  }
  const TourMoves moves(board, tour, closed);
  for (const Symmetry symmetry : kNamedSymmetries) {
    if (maps_onto_itself(board, symmetry) && !moves.first_without_image(symmetry))
      properties.symmetries.push_back(symmetry);
  }
  return properties;
}

Score statistic_of(const Problem& problem, const Statistic& statistic, std::span<const Square> tour) {
  using enum StatisticKind;
  const Board& board = problem.board;
  const Score steps = std::ssize(tour);
  Score value = 0;
  if (statistic.kind == crossings) return static_cast<Score>(crossings_of(board, tour, problem.closed));
  if (statistic.kind == turns) {
    for (const auto& [degrees, squares] : turns_of(board, tour, problem.closed))
      value += statistic.counts_angle(degrees) ? static_cast<Score>(squares) : 0;
  } else if (statistic.kind == weight) {
    for (Score step = problem.closed ? 0 : 1; step < steps; ++step) {
      const auto move = problem.weights->find(edge_between(tour[step], tour[(step + steps - 1) % steps]));
      value += move == problem.weights->end() ? 0 : move->second;
    }
  } else {
    StepSums sums = step_sums_of(board, tour);
    std::vector<std::int64_t>& lines = statistic.kind == magic_rows ? sums.rows : sums.cols;
    std::erase(lines, 0);
    const Score all = steps * (steps + 1) / 2;
    if (all % std::ssize(lines) == 0) value = std::ranges::count(lines, all / std::ssize(lines));
  }
  return value;
}

}  // namespace ktour
