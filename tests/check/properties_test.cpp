#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "check/check.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;
using Point = std::complex<double>;

// Solves a + t (b - a) = c + u (d - c).
bool cross(Point a, Point b, Point c, Point d) {
  const auto area = [](Point x, Point y) { return std::imag(std::conj(x) * y); };
  const double whole = area(b - a, d - c);
  if (whole == 0) return false;
  const double t = area(c - a, d - c) / whole, u = area(c - a, b - a) / whole;
  return std::min(t, u) > 1e-6 && std::max(t, u) < 1 - 1e-6;
}

TEST(Properties, AgreeWithPlainGeometry) {
  Random random(1);
  std::size_t symmetric = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Problem problem = support::random_problem(random, {.symmetry = trial % 2 == 0, .pieces = trial >= 100});
    const std::vector<Tour> tours = problem.length() > 20 ? std::vector<Tour>() : support::brute_force(problem);
    if (tours.empty()) continue;
    const Board& board = problem.board;
    const Tour& tour = tours[random.below(tours.size())];
    const auto at = [&](std::size_t step) {
      return Point(board.row(tour[step % tour.size()]), board.col(tour[step % tour.size()]));
    };
    TourProperties wanted;
    std::uint64_t crossings = 0;
    const std::size_t moves = tour.size() - (problem.closed ? 0 : 1);
    for (std::size_t i = 0; i < moves; ++i) {
      for (std::size_t j = 0; j < i; ++j) crossings += cross(at(i), at(i + 1), at(j), at(j + 1)) ? 1 : 0;
      if (i + 1 == moves && !problem.closed) break;
      const double angle = std::abs(std::arg((at(i) - at(i + 1)) / (at(i + 2) - at(i + 1)))) * 180 / std::numbers::pi;
      ++wanted.turns[static_cast<int>(std::lround(angle))];
    }
    for (const Symmetry symmetry : kNamedSymmetries) {
      if (symmetry.transpose && (board.rows() != board.cols() || board.wraps_rows() != board.wraps_cols())) continue;
      if (support::is_tour({.board = board, .closed = problem.closed, .symmetry = symmetry}, tour))
        wanted.symmetries.push_back(symmetry);
    }
    if (board.wrap() == Wrap::none) wanted.crossings = crossings;
    if (board.wrap() != Wrap::none) wanted.turns.clear();
    TourProperties found = properties_of(board, tour, problem.closed);
    if (board.is_plain()) {
      ASSERT_THAT(found.turns, ElementsAre(Key(37), Key(53), Key(90), Key(127), Key(143), Key(180)));
    }
    std::erase_if(found.turns, [](const auto& turn) { return turn.second == 0; });
    ASSERT_EQ(found.crossings, wanted.crossings) << describe(problem);
    ASSERT_EQ(found.turns, wanted.turns) << describe(problem);
    ASSERT_EQ(found.symmetries, wanted.symmetries) << describe(problem);
    symmetric += found.symmetries.size();
  }
  EXPECT_GT(symmetric, 20);
}

// Any order of the squares is a tour of the piece that has all its leaps.
TEST(Properties, CrossingsOfLongLeapsAgreeWithPlainGeometry) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const int rows = 1 + static_cast<int>(random.below(9)), cols = 3 + static_cast<int>(random.below(5));
    Tour tour(static_cast<std::size_t>(rows) * cols);
    std::iota(tour.begin(), tour.end(), 0);
    for (std::size_t i = 1; i < tour.size(); ++i) std::swap(tour[i], tour[random.below(i + 1)]);
    const auto at = [&](std::size_t step) {
      const auto [row, col] = std::div(tour[step % tour.size()], cols);
      return Point(row, col);
    };
    const bool closed = trial % 2 == 0;
    std::vector<Move> leaps;
    std::uint64_t wanted = 0;
    for (std::size_t i = 0; i < tour.size() - (closed ? 0 : 1); ++i) {
      const Point leap = at(i + 1) - at(i);
      leaps.push_back({static_cast<int>(std::abs(leap.real())), static_cast<int>(std::abs(leap.imag()))});
      for (std::size_t j = 0; j < i; ++j) wanted += cross(at(i), at(i + 1), at(j), at(j + 1)) ? 1 : 0;
    }
    ASSERT_EQ(crossings_of(Board(rows, cols, {}, Piece(leaps), Wrap::none), tour, closed), wanted) << trial;
  }
}

// The tour zigzags between the top of one column and the bottom of the other, and then between the other two halves.
// Each move of the first zigzag crosses each of the second.
TEST(Properties, CountsBillionsOfCrossings) {
  constexpr int kHalf = 100'000;
  const Board board(2 * kHalf, 2, {}, Piece({{0, 1}, {1, kHalf}, {1, kHalf - 1}}), Wrap::none);
  Tour tour;
  for (int row = 0; row < kHalf; ++row) tour.insert(tour.end(), {board.at(row, 0), board.at(kHalf + row, 1)});
  for (int row = kHalf - 1; row >= 0; --row) tour.insert(tour.end(), {board.at(kHalf + row, 0), board.at(row, 1)});
  ASSERT_FALSE(Verifier({board}).check(tour));
  EXPECT_EQ(crossings_of(board, tour, false), std::uint64_t{2 * kHalf - 1} * (2 * kHalf - 1));
}

TEST(Properties, BeverleysTourIsMagic) {
  constexpr std::array kSteps{1,  30, 47, 52, 5,  28, 43, 54, 48, 51, 2,  29, 44, 53, 6,  27, 31, 46, 49, 4,  25, 8,
                              55, 42, 50, 3,  32, 45, 56, 41, 26, 7,  33, 62, 15, 20, 9,  24, 39, 58, 16, 19, 34, 61,
                              40, 57, 10, 23, 63, 14, 17, 36, 21, 12, 59, 38, 18, 35, 64, 13, 60, 37, 22, 11};
  Tour tour(kSteps.size());
  for (Square square = 0; square < std::ssize(tour); ++square) tour[kSteps[square] - 1] = square;
  ASSERT_TRUE(support::is_tour({}, tour));
  EXPECT_TRUE(properties_of(Board(), tour, false).magic);
  // Its last square is also a move from step 19, so it has another ending.
  std::reverse(tour.begin() + 19, tour.end());
  ASSERT_TRUE(support::is_tour({}, tour));
  EXPECT_FALSE(properties_of(Board(), tour, false).magic);
}

}  // namespace
}  // namespace ktour
