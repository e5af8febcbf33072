// Required moves, forbidden moves and symmetry in the solver.
#include <gmock/gmock.h>

#include "construct/construct.hpp"
#include "construct/move_order.hpp"
#include "construct/problems.hpp"

namespace ktour {
namespace {

using namespace support;

TEST(SolveWithConditions, FindsATourJustIfBruteForceDoes) {
  for (std::uint64_t seed = 0; seed < 1200; ++seed) {
    Random random(seed);
    const Problem problem = random_problem(random, {.move_conditions = true, .symmetry = seed % 3 == 0});
    SCOPED_TRACE(fmt::format("{}: {}", seed, describe(problem)));
    const std::vector<Tour> tours = brute_force(problem);
    const Solution any = solve(problem, seed), first = solve_in_move_order(problem, kKnightMoves);
    ASSERT_EQ(any.found(), !tours.empty()) << any.reason;
    ASSERT_EQ(first.found(), !tours.empty());
    if (tours.empty()) continue;
    ASSERT_THAT(tours, ::testing::Contains(any.tour));
    ASSERT_THAT(tours, ::testing::Contains(first.tour));
    if (problem.ignores_direction()) continue;
    ASSERT_EQ(first.tour, tours.front());  // kKnightMoves leads to squares in rising order
    if (problem.start() && !problem.has_inner_clues() && !problem.strict_warnsdorff && !problem.symmetry) {
      ASSERT_EQ(construct::move_by_move(problem, kKnightMoves, {}).tour, tours.front());
    }
  }
}

// Conditions that another tour of the problem meets.
Problem with_conditions_of_a_tour(Problem problem, int conditions, int clues, Random& random) {
  const Tour tour = solve(problem, random.next()).tour;
  for (int i = 0; i < conditions; ++i) {
    const std::size_t step = 1 + random.below(tour.size() - 2);
    if (i % 2 == 0) problem.require(tour[step], tour[step + 1]);
    for (const Square other : problem.board.neighbours(tour[step])) {
      if (i % 2 == 1 && other != tour[step - 1] && other != tour[step + 1]) problem.forbid(tour[step], other);
    }
  }
  for (int i = 0; i < clues; ++i) {
    const auto step = static_cast<int>(random.below(tour.size()));
    problem.pin(step, tour[step]);
  }
  return problem;
}

TEST(SolveWithConditions, MeetsThemOnLargeBoardsStripsAndPuzzles) {
  Random random(5);
  for (const auto& [board, closed, clues] : {std::tuple{Board(20, 20), false, 0},
                                             {Board(30, 31), true, 0},
                                             {Board(120, 120), true, 0},
                                             {Board(3, 400), true, 0},
                                             {Board(4, 301), false, 0},
                                             {Board(8, 8), false, 8},
                                             {Board(10, 10), true, 25}}) {
    const Problem problem = with_conditions_of_a_tour({.board = board, .closed = closed}, 10, clues, random);
    EXPECT_TRUE(is_tour(problem, solve(problem, 1).tour)) << describe(problem);
  }
}

TEST(SolveWithConditions, BuildsSymmetricToursOfAnySize) {
  Random random(6);
  for (const auto& [board, closed, symmetry] : {std::tuple{Board(8, 8), true, kHalfTurn},
                                                {Board(10, 10), true, kQuarterTurn},
                                                {Board(102, 102), true, kQuarterTurn},
                                                {Board(100, 120), true, kHalfTurn},
                                                {Board(51, 60), true, kHalfTurn},
                                                {Board(51, 62), true, kLeftRight},
                                                {Board(6, 301), true, kTopBottom},
                                                {Board(3, 1002), true, kLeftRight},
                                                {Board(3, 1000), true, kHalfTurn},
                                                {Board(5, 400), true, kHalfTurn},
                                                {Board(51, 51), false, kHalfTurn},
                                                {Board(40, 41), false, kHalfTurn},
                                                {Board(4, 301), false, kHalfTurn}}) {
    Problem problem{.board = board, .closed = closed, .symmetry = symmetry};
    const Tour tour = solve(problem).tour;
    ASSERT_TRUE(is_tour(problem, tour)) << describe(problem);
    problem = with_conditions_of_a_tour(problem, 2, 0, random);
    EXPECT_TRUE(is_tour(problem, solve(problem, 1).tour)) << describe(problem);
    problem = {.board = board, .closed = closed, .symmetry = symmetry};
    problem.pin_prefix(std::span(tour).first(5));
    EXPECT_TRUE(is_tour(problem, solve(problem, 1).tour)) << describe(problem);
  }
}

}  // namespace
}  // namespace ktour
