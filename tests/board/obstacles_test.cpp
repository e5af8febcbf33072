#include <gmock/gmock.h>

#include <set>

#include "base/base.hpp"
#include "board/board.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// Pins are given by step from 1.
std::string reason(const Board& board, const std::map<int, const char*>& pins = {}, bool closed = false) {
  Problem problem{.board = board, .closed = closed};
  for (const auto& [step, name] : pins) problem.pin(step - 1, parse_square(board, name));
  return find_obstacle(problem).value_or("none");
}

std::string reason_if_closed(const Board& board) { return reason(board, {}, true); }

TEST(Obstacles, TheColourCountIsGiven) {
  EXPECT_THAT(reason({8, 8}, {{1, "a1"}, {64, "h8"}}), AllOf(HasSubstr("63 moves"), HasSubstr("other colour")));
  EXPECT_THAT(reason({7, 7}, {{1, "b1"}}), AllOf(HasSubstr("25 and 24"), HasSubstr("b1")));
  EXPECT_THAT(reason_if_closed({7, 7}), HasSubstr("25 and 24"));
  EXPECT_THAT(reason({8, 8, {0, 63}}), HasSubstr("32 and 30"));
}

TEST(Obstacles, ASquareWithTooFewNeighboursIsNamed) {
  EXPECT_THAT(reason({3, 3}), HasSubstr("b2 has no neighbour"));
  EXPECT_THAT(reason_if_closed({8, 8, {10, 36}}), HasSubstr("a8 has only one neighbour"));
  EXPECT_THAT(reason({8, 8, {10, 36}}, {{1, "c8"}}), HasSubstr("a8 has only one neighbour"));
  EXPECT_EQ(reason({8, 8, {10, 36}}, {{1, "b8"}}), "none");
}

TEST(Obstacles, FourLinesAreExplained) {
  EXPECT_THAT(reason_if_closed({4, 9}), HasSubstr("outer rows"));
  EXPECT_THAT(reason({9, 4}, {{1, "b5"}}),
              AllOf(HasSubstr("outer columns"), HasSubstr("starts on the inner square b5")));
  EXPECT_THAT(reason({4, 9}, {{3, "c2"}}), HasSubstr("step 3 on an outer square"));
}

TEST(Obstacles, PinsMustFitTogether) {
  EXPECT_THAT(reason({8, 8}, {{1, "a1"}, {64, "a1"}}), HasSubstr("‹closed›"));
  EXPECT_THAT(reason({8, 8}, {{3, "a1"}, {9, "a1"}}), HasSubstr("both step 3 and step 9"));
  EXPECT_THAT(reason({8, 8}, {{1, "a1"}, {5, "h8"}}), AllOf(HasSubstr("too far apart"), HasSubstr("6 moves")));
  EXPECT_THAT(reason({8, 8}, {{1, "a1"}, {64, "a2"}}, true), HasSubstr("too far apart"));
  EXPECT_THAT(reason({99, 99}, {{1, "a1"}, {9, "y1"}}), HasSubstr("12 moves"));
}

TEST(Obstacles, NoTrueDistanceIsTooFarOnALargeBoard) {
  const Board board(40, 40);
  const Square centre = board.at(20, 20);
  const std::vector<int> distance = board.distances_from(centre);
  for (Square square = 0; square < board.cells(); ++square) {
    EXPECT_EQ(find_obstacle({.board = board, .pins = {{0, centre}, {distance[square], square}}}), std::nullopt);
  }
}

TEST(Obstacles, ClosedRectanglesFollowSchwenksTheorem) {
  for (int m = 1; m <= 14; ++m) {
    for (int n = m; n <= 14; ++n) {
      const bool none = (m * n) % 2 == 1 || m == 1 || m == 2 || m == 4 || (m == 3 && n <= 8);
      EXPECT_EQ(reason_if_closed({m, n}) != "none", none) << m << "x" << n;
      EXPECT_EQ(reason_if_closed({n, m}) != "none", none) << n << "x" << m;
    }
  }
  EXPECT_THAT(reason_if_closed({3, 8}), HasSubstr("Schwenk"));
}

TEST(Obstacles, HugeRectanglesAreJudgedByTheirSides) {
  EXPECT_EQ(reason_if_closed({5000, 5000}), "none");
  EXPECT_THAT(reason({2, 12'500'000}), HasSubstr("in pieces"));
  EXPECT_THAT(reason({25'000'000, 1}), HasSubstr("no neighbour"));
  EXPECT_THAT(reason_if_closed({4, 6'250'000}), HasSubstr("outer"));
}

void expect_the_guarantees(const Problem& problem) {
  std::set<Square> squares;
  std::set<int> first_colours;
  for (const auto& [step, square] : problem.pins) {
    EXPECT_TRUE(squares.insert(square).second);
    first_colours.insert(problem.board.colour(square) ^ (step & 1));
    const auto next = problem.pin_at(problem.closed ? (step + 1) % problem.length() : step + 1);
    EXPECT_TRUE(!next || problem.board.is_move(square, *next));
  }
  EXPECT_LE(first_colours.size(), 1U);
  EXPECT_TRUE(!problem.closed || problem.length() >= 4);
}

TEST(Obstacles, NoProblemWithATourIsRefused) {
  Random random(4);
  int refused = 0;
  for (int i = 0; i < 6000; ++i) {
    const Problem problem = support::random_problem(random);
    if (const auto obstacle = find_obstacle(problem)) {
      ++refused;
      ASSERT_THAT(support::brute_force(problem), ::testing::IsEmpty()) << describe(problem) << ": " << *obstacle;
    } else {
      expect_the_guarantees(problem);
    }
  }
  EXPECT_GT(refused, 600);
}

}  // namespace
}  // namespace ktour
