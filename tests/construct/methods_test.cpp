// On small boards the first walk answers nearly everything, so the methods behind it are tried on their own.
#include <gmock/gmock.h>

#include "construct/problems.hpp"
#include "construct/repair.hpp"
#include "construct/strips.hpp"
#include "search/search.hpp"

namespace ktour::construct {
namespace {

using namespace support;

Solution repair_freely(EdgeSet& edges, std::uint64_t seed) {
  const Control control;
  WorkMeter meter(control);
  return repair(edges, seed, meter);
}

Solution repair_from_nothing(const Problem& problem, std::uint64_t seed) {
  EdgeSet edges(problem);
  return repair_freely(edges, seed);
}

TEST(Repair, AgreesWithBruteForce) {
  Random random(51);
  for (int i = 0; i < 1500; ++i) {
    const Problem problem = random_problem(random, {.inner_clues = false, .strict_warnsdorff = false});
    if (find_obstacle(problem)) continue;
    const Solution solution = repair_from_nothing(problem, i);
    ASSERT_EQ(is_tour(problem, solution.tour), !brute_force(problem).empty()) << describe(problem);
    ASSERT_EQ(solution.found(), solution.reason.empty());
  }
}

TEST(Repair, AgreesWithTheSearchOnBoardsWithHoles) {
  Random random(52);
  int refuted = 0;
  for (int i = 0; i < 3000; ++i) {
    Problem problem{.board = with_random_holes(random, {6, 5 + i % 3}, 6), .closed = i % 4 == 0};
    if (i % 4 >= 2) problem.pin_start(random_square(random, problem.board, 0));
    if (i % 4 == 3) problem.pin_end(random_square(random, problem.board, 1));
    if (find_obstacle(problem)) continue;
    const Solution solution = repair_from_nothing(problem, i);
    ASSERT_EQ(is_tour(problem, solution.tour), search_finds_a_tour(problem)) << i;
    refuted += solution.found() ? 0 : 1;
  }
  EXPECT_GT(refuted, 100);
}

TEST(Repair, LeavesNoMoveFixedThatWasLoose) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Problem problem{.board = {3, 10 + 2 * static_cast<int>(seed % 20)}, .closed = true};
    EdgeSet edges(problem);
    ASSERT_TRUE(repair_freely(edges, seed).found());
    const std::vector<MoveSet> legal = legal_moves(problem.board);
    for (Square square = 0; square < problem.board.cells(); ++square) ASSERT_EQ(edges.loose(square), legal[square]);
  }
}

TEST(Strips, TheSweepAgreesWithRepair) {
  Random random(53);
  int refuted = 0;
  for (int i = 0; i < 600; ++i) {
    const int lines = i % 5 == 0 ? 4 : 3, length = 4 + static_cast<int>(random.below(14));
    const Board board = i % 2 == 0 ? Board(lines, length) : Board(length, lines);
    const auto [start, end] = random_ends(random, board);
    Problem problem = between(board, start, i % 3 == 0 ? std::nullopt : std::optional(end));
    if (i % 7 == 0) problem.pin(1, board.neighbours(start)[0]);
    if (find_obstacle(problem)) continue;
    EdgeSet edges(problem);
    const Solution solution = sweep_strip(edges, {});
    ASSERT_EQ(is_tour(problem, solution.tour), repair_from_nothing(problem, i).found()) << describe(problem);
    refuted += solution.found() ? 0 : 1;
  }
  EXPECT_GT(refuted, 20);
}

TEST(Strips, TheSweepMeetsHolesAndConditions) {
  Random random(54);
  int found = 0, refuted = 0;
  for (int i = 0; i < 300; ++i) {
    const Board whole(3, 8 + static_cast<int>(random.below(12)));
    Problem problem{.board = with_random_holes(random, whole, 2 * (i % 3)), .closed = i % 4 == 0};
    const Square square = random_square(random, problem.board, 0);
    if (const Neighbours next = problem.board.neighbours(square); next.size() > 1) {
      i % 2 == 0 ? problem.require(square, next[0]) : problem.forbid(square, next[1]);
    }
    if (find_obstacle(problem)) continue;
    EdgeSet edges(problem);
    const Solution solution = sweep_strip(edges, {});
    ASSERT_EQ(is_tour(problem, solution.tour), repair_from_nothing(problem, i).found())
        << i << ": " << describe(problem);
    ++(solution.found() ? found : refuted);
  }
  EXPECT_GT(std::min(found, refuted), 20);
}

}  // namespace
}  // namespace ktour::construct
