#include <gmock/gmock.h>

#include "construct/construct.hpp"
#include "construct/problems.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

using namespace support;

// The clues come from a tour that Warnsdorff's rule would not find.
Problem puzzle_with(Random& random, const Board& board, int clues, bool closed = false) {
  Tour tour = solve({.board = board, .closed = true}, random.next()).tour;
  std::rotate(tour.begin(), tour.begin() + std::ssize(tour) / 3, tour.end());
  Problem problem{.board = board, .closed = closed};
  while (std::ssize(problem.pins) < clues) {
    const int step = static_cast<int>(random.below(tour.size()));
    problem.pin(step, tour[step]);
  }
  return problem;
}

TEST(PuzzleSolver, IsSolvedWithFewCluesOrMany) {
  Random random(61);
  const std::pair<int, int> sides_and_clues[] = {{8, 1},   {8, 4},  {8, 12}, {8, 30},   {12, 14}, {12, 36},   {16, 40},
                                                 {20, 90}, {40, 1}, {40, 3}, {40, 800}, {110, 2}, {110, 8000}};
  for (const auto& [side, clues] : sides_and_clues) {
    for (const bool closed : {false, true}) {
      const Problem problem = puzzle_with(random, {side, side}, clues, closed);
      EXPECT_TRUE(is_tour(problem, solve(problem).tour)) << describe(problem);
    }
  }
}

TEST(PuzzleSolver, WithAMovedClueAgreesWithTheSearch) {
  Random random(62);
  int solved = 0, refuted = 0;
  for (int i = 0; i < 400; ++i) {
    Problem problem = puzzle_with(random, {6, 6}, 3 + i % 8, i % 3 == 0);
    Square& moved = std::next(problem.pins.begin(), i % 3)->second;
    moved = random_square(random, problem.board, problem.board.colour(moved));
    if (find_obstacle(problem)) continue;
    const Solution solution = solve(problem, i);
    ASSERT_EQ(solution.found(), search_finds_a_tour(problem)) << i;
    ASSERT_EQ(solution.found(), is_tour(problem, solution.tour)) << i;
    ++(solution.found() ? solved : refuted);
  }
  EXPECT_GT(solved, 40);
  EXPECT_GT(refuted, 40);
}

}  // namespace
}  // namespace ktour
