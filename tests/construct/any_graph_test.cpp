#include <gmock/gmock.h>

#include "construct/construct.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;

Board board_for(int side, const char* piece, Wrap wrap = Wrap::none) {
  return {side, side, {}, parse_piece(piece), wrap};
}

Board numbered_graph(int size, const std::vector<Edge>& edges) {
  std::vector<std::string> names(size);
  for (int vertex = 0; vertex < size; ++vertex) names[vertex] = std::to_string(vertex);
  return Board::of_graph(names, edges);
}

TEST(AnyGraph, SolveFindsATourJustIfBruteForceDoes) {
  int with_tours = 0, without = 0;
  for (std::uint64_t seed = 0; seed < 2500; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(
        random, {.move_conditions = seed % 2 == 0, .symmetry = seed % 5 == 0, .pieces = true, .graphs = true});
    SCOPED_TRACE(std::to_string(seed) + ": " + describe(problem));
    const std::vector<Tour> all = support::brute_force(problem);
    const Solution solution = solve(problem, seed);
    ASSERT_EQ(solution.found(), !all.empty()) << solution.reason;
    ASSERT_TRUE(all.empty() || std::ranges::binary_search(all, solution.tour));
    ++(all.empty() ? without : with_tours);
  }
  EXPECT_GT(with_tours, 1000);
  EXPECT_GT(without, 300);
}

TEST(AnyGraph, BoardsTooLargeToSearchAreSolved) {
  for (const Board& board :
       {board_for(101, "king"), board_for(100, "wazir"), board_for(60, "zebra"), board_for(60, "giraffe"),
        board_for(50, "fiveleaper"), board_for(51, "knight", Wrap::both)}) {
    for (const Problem& problem : {Problem{.board = board}, Problem{.board = board, .closed = true},
                                   Problem{.board = board, .pins = {{0, board.at(7, 8)}, {board.cells() - 1, 0}}}}) {
      EXPECT_TRUE(support::is_tour(problem, solve(problem).tour)) << describe(problem);
    }
  }
}

TEST(AnyGraph, AHiddenCycleIsFoundAmongRandomEdges) {
  constexpr int kSize = 2001;
  Random random(1);
  Tour order;
  for (int vertex = 0; vertex < kSize; ++vertex)
    order.insert(order.begin() + static_cast<int>(random.below(vertex + 1)), vertex);
  std::vector<Edge> edges;
  for (int i = 0; i < kSize; ++i) {
    edges.insert(edges.end(), {{order[i], order[(i + 1) % kSize]}, {i, static_cast<Square>(random.below(kSize))}});
  }
  const Problem problem{.board = numbered_graph(kSize, edges), .closed = true};
  EXPECT_TRUE(support::is_tour(problem, solve(problem).tour));
}

TEST(AnyGraph, ReasonsAreThoseOfTheGraph) {
  EXPECT_THAT(solve({.board = board_for(8, "camel")}).reason, HasSubstr("in pieces: no camel's moves"));
  EXPECT_THAT(solve({.board = board_for(7, "wazir"), .closed = true}).reason, HasSubstr("25 and 24"));
  EXPECT_TRUE(solve({.board = board_for(7, "wazir", Wrap::cols), .closed = true}).found());
  EXPECT_TRUE(solve({.board = board_for(4, "knight", Wrap::both), .closed = true}).found());
  const Board bow_tie = numbered_graph(5, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {2, 4}});
  EXPECT_THAT(solve({.board = bow_tie, .closed = true}).reason, HasSubstr("without 2 the squares fall into 2 parts"));
  EXPECT_TRUE(solve({.board = bow_tie}).found());
}

TEST(AnyGraph, MovesThatLieInNoTwoFactorCanPartTheBoard) {
  EXPECT_THAT(solve({.board = board_for(12, "zebra"), .closed = true}).reason, HasSubstr("is joined to at most"));
  const Board cylinder(4, 20, {}, Piece(), Wrap::cols);
  EXPECT_THAT(solve({.board = cylinder, .closed = true}).reason, HasSubstr("is joined to at most"));
  EXPECT_TRUE(solve({.board = board_for(10, "zebra"), .closed = true}).found());
  EXPECT_TRUE(solve({.board = board_for(14, "zebra"), .closed = true}).found());
}

TEST(AnyGraph, SparseGraphsWithTwoColoursGetTrueReasons) {
  int parted = 0;
  for (std::uint64_t seed = 0; seed < 6000; ++seed) {
    Random random(seed);
    const int size = 10 + static_cast<int>(random.below(7));
    std::vector<Edge> edges;
    for (int i = 0; i < size / 2 + 3; ++i) {
      const int vertex = static_cast<int>(random.below(size)),
                other = static_cast<int>(random.below(size / 2)) * 2 + 1 - vertex % 2;
      edges.emplace_back(vertex, other);
    }
    // Two cycles that cover the vertices, so that there is a 2-factor.
    for (int vertex = 0; vertex + 1 < size; ++vertex) edges.emplace_back(vertex, vertex == 5 ? 0 : vertex + 1);
    if (size % 2 == 0) edges.emplace_back(size - 1, 6);
    const Problem problem{.board = numbered_graph(size, edges), .closed = size % 2 == 0 && seed % 4 != 0};
    const Solution solution = solve(problem, seed);
    ASSERT_EQ(solution.found(), !support::brute_force(problem).empty()) << seed << ": " << solution.reason;
    parted += solution.reason.find("is joined to at most") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(parted, 50);
}

// The pigeonhole principle is beyond a SAT solver, so this has to be seen by matching.
TEST(AnyGraph, TooManySquaresThatAreNoNeighboursAreRefutedWithoutColours) {
  constexpr int kClique = 30;
  for (const int others : {kClique, kClique + 1, kClique + 2}) {
    std::vector<Edge> edges;
    for (int a = 0; a < kClique; ++a) {
      for (int b = a + 1; b < kClique + others; ++b) edges.emplace_back(a, b);
    }
    const Board board = numbered_graph(kClique + others, edges);
    EXPECT_EQ(solve({.board = board, .closed = true}).found(), others <= kClique);
    EXPECT_EQ(solve({.board = board}).found(), others <= kClique + 1);
  }
}

TEST(AnyGraph, SymmetryAndCluesAreHonouredOnBoardsTooLargeToSearch) {
  Problem puzzle{.board = board_for(33, "king")};
  const Tour tour = solve(puzzle).tour;
  for (int step = 0; step < puzzle.length(); step += 2) puzzle.pin(step, tour[step]);
  for (const Problem& problem : {Problem{.board = board_for(34, "king"), .closed = true, .symmetry = kHalfTurn},
                                 Problem{.board = board_for(34, "wazir"), .symmetry = kLeftRight}, puzzle}) {
    EXPECT_TRUE(support::is_tour(problem, solve(problem).tour)) << describe(problem);
  }
}

TEST(AnyGraph, TheStrictRuleIsUndecidedOnABoardTooLargeToSearch) {
  EXPECT_THAT([] { solve({.board = board_for(40, "king"), .strict_warnsdorff = true}); },
              ::testing::ThrowsMessage<ResourceError>(HasSubstr("undecided")));
}

}  // namespace
}  // namespace ktour
