// Conditions on moves, symmetric tours and classes, against brute force.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "frontier/count_by_frontier.hpp"
#include "frontier/terms.hpp"
#include "graph/quotient.hpp"
#include "support/brute_force.hpp"

namespace ktour::frontier {
namespace {

// Returns how many of the problems have tours.
int check_random_problems(std::uint64_t seed, int rounds, support::ProblemKinds kinds) {
  Random random(seed);
  int with_tours = 0;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    const Problem problem = support::random_problem(random, kinds);
    const std::size_t expected = support::brute_force(problem).size();
    EXPECT_EQ(count_by_frontier(problem, {}, {.second_order = round % 4 == 0}).count, expected)
        << describe(problem) << ", round " << round;
    with_tours += expected > 0 ? 1 : 0;
  }
  return with_tours;
}

// Every map of at most this many squares that has all the rectangle's symmetries.
std::vector<Board> symmetric_maps(const Board& whole, int most_squares) {
  const Problem problem{whole};
  const Quotient quotient(Graph(problem), generated_by(SymmetryGroup(problem).images));
  std::vector<Board> maps;
  for (unsigned kept = 1; kept < 1U << quotient.orbits; ++kept) {
    std::vector<Square> holes;
    for (Square cell = 0; cell < whole.cells(); ++cell) {
      if (((kept >> quotient.orbit_of[cell]) & 1) == 0) holes.push_back(cell);
    }
    if (whole.cells() - std::ssize(holes) <= most_squares) maps.emplace_back(whole.rows(), whole.cols(), holes);
  }
  return maps;
}

TEST(Conditions, RequiredAndForbiddenMovesAgreeWithBruteForce) {
  EXPECT_GT(check_random_problems(11, 500, {false, true, false, true, false}), 150);
}

TEST(Conditions, SymmetricToursAgreeWithBruteForce) {
  EXPECT_GT(check_random_problems(12, 600, {false, true, false, true, true}), 100);
}

TEST(Conditions, SymmetricToursByStartAreWhatEachStartGives) {
  Random random(13);
  for (int round = 0; round < 200; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false, true, true});
    if (problem.start() || problem.undirected) continue;
    const FrontierResult result = count_by_frontier(problem, {}, {.by_start = true});
    for (Square start = 0; start < problem.board.cells(); ++start) {
      if (problem.board.is_hole(start)) continue;
      Problem from_there = problem;
      from_there.pin_start(start);
      ASSERT_EQ(result.by_start[start], support::brute_force(from_there).size()) << describe(from_there);
    }
  }
}

TEST(Classes, AgreeWithBruteForceOnEverySmallSymmetricMap) {
  std::set<std::pair<std::size_t, bool>> swept;  // the order of a group, and whether it only rotates
  for (const Board& whole : {Board(1, 1), Board(3, 3), Board(3, 4), Board(4, 4), Board(3, 7), Board(4, 5), Board(5, 5),
                             Board(5, 6), Board(6, 6), Board(7, 7)}) {
    for (const Board& board : symmetric_maps(whole, 20)) {
      for (const bool closed : {true, false}) {
        Problem problem{.board = board, .closed = closed, .classes = true};
        if (!closed && board.squares() > 15) continue;
        const std::size_t classes = support::brute_force(problem).size();
        ASSERT_EQ(count_by_frontier(problem).count, classes) << describe(problem);
        for (const Symmetry symmetry : kNamedSymmetries) {
          if (classes == 0 || !symmetry.keeps(board)) continue;
          problem.symmetry = symmetry;
          ASSERT_EQ(count_by_frontier(problem).count, support::brute_force(problem).size()) << describe(problem);
          for (const Term& term : terms_of(problem, false).terms) {
            if (!term.graph().plain_count()) swept.emplace(term.action.group.size(), !term.action.rotation.empty());
          }
        }
      }
    }
  }
  using Kind = std::pair<std::size_t, bool>;
  EXPECT_THAT(swept,
              testing::IsSupersetOf({Kind(2, true), Kind(2, false), Kind(4, true), Kind(4, false), Kind(8, false)}));
}

TEST(Classes, SymmetricToursCostFarLessThanAllTours) {
  Problem problem{.board = Board(6, 9), .closed = true};
  const FrontierResult all = count_by_frontier(problem);
  problem.symmetry = kHalfTurn;
  const FrontierResult symmetric = count_by_frontier(problem);
  EXPECT_EQ(symmetric.count, 25934);  // Knuth, TAOCP pre-fascicle 8a, answer 138
  EXPECT_LT(4 * symmetric.states, all.states);
}

}  // namespace
}  // namespace ktour::frontier
