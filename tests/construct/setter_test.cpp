#include "construct/setter.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/brute_force.hpp"

namespace ktour {
namespace {

TEST(Setter, APuzzleHasOneTourAndNoClueToSpare) {
  Random random(18);
  int puzzles = 0;
  for (int round = 0; puzzles < 150; ++round) {
    Problem problem = support::random_problem(random, {.move_conditions = round % 3 == 1, .symmetry = round % 3 == 2});
    problem.undirected = problem.classes = false;
    const std::vector<Tour> tours = support::brute_force(problem);
    if (tours.size() < 2) continue;
    ++puzzles;
    SCOPED_TRACE(describe(problem));
    const Tour answer = varied_tour(problem, tours.front(), random, {});
    const Problem puzzle = puzzle_for(problem, answer, 0, random, {});
    ASSERT_EQ(support::brute_force(puzzle), std::vector<Tour>{answer});
    for (const auto& [step, square] : problem.pins) EXPECT_EQ(puzzle.pin_at(step), square);
    for (const auto& [step, square] : puzzle.pins) {
      Problem without = puzzle;
      without.pins.erase(step);
      EXPECT_TRUE(problem.pin_at(step) || support::brute_force(without).size() > 1) << step;
    }
  }
}

TEST(Setter, AnswersVary) {
  const Problem problem{.board = Board(5, 5)};
  const std::vector<Tour> tours = support::brute_force(problem);
  std::set<Tour> answers;
  Random random(1);
  for (int i = 0; i < 100; ++i) answers.insert(varied_tour(problem, tours.front(), random, {}));
  EXPECT_GT(answers.size(), 80);
}

}  // namespace
}  // namespace ktour
