#include "recount/recount.hpp"

#include <gmock/gmock.h>

#include "jobs/count_methods.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Key;

TEST(Recount, EqualsBruteForceOrDeclines) {
  Random random(1);
  int with_tours = 0;
  for (int round = 0; round < 900; ++round) {
    const Problem problem =
        support::random_problem(random, {round % 5 == 0, round % 7 == 0, round % 11 == 0, round % 2 == 0,
                                         round % 13 == 0, round % 3 == 1, round % 3 == 2});
    const std::optional<mpz_class> tours = recount(problem, {}, {});
    ASSERT_EQ(!tours, problem.has_inner_clues() || problem.classes || problem.strict_warnsdorff || problem.symmetry);
    if (!tours) continue;
    ASSERT_EQ(*tours, support::brute_force(problem).size()) << round << ": " << describe(problem);
    with_tours += *tours > 0 ? 1 : 0;
  }
  EXPECT_GT(with_tours, 250);
}

TEST(Recount, IsExactBeyond64BitsAndKeepsToItsLimits) {
  const Problem strip{.board = Board(3, 80), .closed = true};
  EXPECT_GT(recount(strip, {}, {}).value(), mpz_class(1) << 64);
  EXPECT_EQ(recount(strip, {}, {}), run_job(CountJob{strip}, {}).tours);
  EXPECT_EQ(recount(strip, {.steps = 1000}, {}), std::nullopt);
  EXPECT_EQ(recount(strip, {.states = 10}, {}), std::nullopt);
}

TEST(Checks, TheDivisorBySymmetryDividesEveryCount) {
  std::map<int, int> seen;
  const auto check = [&](const Problem& problem) {
    const int divisor = divisor_by_symmetry(problem);
    if (divisor == 1) return;
    const std::size_t tours = support::brute_force(problem).size();
    ASSERT_EQ(tours % divisor, 0) << describe(problem);
    seen[problem.ignores_direction() ? -divisor : divisor] += tours > 0 ? 1 : 0;
  };
  Random random(2);
  for (int round = 0; round < 300; ++round)
    check(support::random_problem(random, {.move_conditions = round % 4 == 0, .pieces = round % 2 == 0}));
  // Random boards seldom have symmetries. These have all those of their rectangle.
  for (int round = 0; round < 800; ++round) {
    const int rows = 1 + static_cast<int>(random.below(5));
    const Board whole(rows, random.below(2) == 0 ? rows : 1 + static_cast<int>(random.below(5)));
    std::set<Square> holes;
    while (whole.cells() - std::ssize(holes) > 8 || random.below(8) == 0) {
      const auto hole = static_cast<Square>(random.below(whole.cells()));
      for (const Symmetry symmetry : symmetries_of(whole)) holes.insert(symmetry(whole, hole));
    }
    if (std::ssize(holes) == whole.cells()) continue;
    const Piece piece = parse_piece(std::array{"knight", "wazir", "king", "0,1+1,2", "1,1+1,2"}[random.below(5)]);
    Problem problem{Board(rows, whole.cols(), {holes.begin(), holes.end()}, piece, static_cast<Wrap>(random.below(4)))};
    problem.closed = round % 2 == 0;
    problem.undirected = round % 4 == 1;
    check(problem);
  }
  for (const int divisor : {-2, -4, 2, 4, 8}) EXPECT_GT(seen[divisor], 3) << divisor;
}

// The message with which the checks refuse this count.
std::string verdict_on(const Problem& problem, const mpz_class& planted) {
  CountResult result{.tours = planted, .method = Method::frontier};
  try {
    check_by_other_code(result, {problem}, 0, {});
  } catch (const ResourceError& error) {
    return error.what();
  }
  return "passed";
}

TEST(Checks, CatchAPlantedCount) {
  const Problem small{Board(5, 5)}, large{Board(8, 8)};
  EXPECT_EQ(verdict_on(small, 1728), "passed");
  EXPECT_THAT(verdict_on(small, 1728 + 4), HasSubstr("a multiple of 8"));
  EXPECT_THAT(verdict_on(small, 1728 + 8), HasSubstr("but 1728 by a plain recount"));
  EXPECT_THAT(verdict_on(large, 0), HasSubstr("the solver finds a tour"));
  EXPECT_THAT(verdict_on({.board = Board(6, 6), .closed = true, .classes = true}, 0), HasSubstr("finds a tour"));
}

TEST(Checks, RecountAPartOfALargeCount) {
  CountResult result{.tours = mpz_class("13267364410532"), .method = Method::frontier};
  check_by_other_code(result, {{.closed = true}}, 0, {});
  EXPECT_THAT(result.checks, Contains(Key("partial_recount")));
}

}  // namespace
}  // namespace ktour
