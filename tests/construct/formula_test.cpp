// On small boards the heuristics answer nearly everything, so the complete methods are tried on their own.
#include <gmock/gmock.h>

#include "construct/construct.hpp"
#include "construct/few_tours.hpp"
#include "construct/sat_solver.hpp"
#include "frontier/tracer.hpp"
#include "support/brute_force.hpp"

namespace ktour::construct {
namespace {

constexpr search::Effort kAmpleEffort = 1'000'000'000;

// Adds a random clue, or forbids a random move.
void make_harder(Problem& problem, bool inner_clues, Random& random) {
  const auto square = static_cast<Square>(random.below(problem.board.cells()));
  if (problem.board.is_hole(square)) return;
  if (inner_clues && random.below(2) == 0) {
    problem.pins.emplace(static_cast<int>(random.below(problem.length())), square);
  } else if (const Neighbours next = problem.neighbours(square); next.size() > 0) {
    const Square other = next[static_cast<int>(random.below(next.size()))];
    if (!problem.is_required(square, other)) problem.forbid(square, other);
  }
}

// Of every kind but the strict rule, and with no obstacle.
Problem problem_for_formula(std::uint64_t seed, bool inner_clues = true) {
  for (Random random(seed);;) {
    Problem problem = search::subproblem(support::random_problem(random, {.inner_clues = inner_clues,
                                                                          .strict_warnsdorff = false,
                                                                          .move_conditions = seed % 2 == 0,
                                                                          .symmetry = seed % 3 == 0,
                                                                          .pieces = seed % 5 >= 2,
                                                                          .graphs = seed % 5 == 4}),
                                         {});
    for (std::uint64_t changes = seed % 11 / 2; changes > 0; --changes) make_harder(problem, inner_clues, random);
    if (problem.length() > 1 && !find_obstacle(problem)) return problem;
  }
}

struct Verdicts {
  ~Verdicts() {
    EXPECT_GT(found, 100);
    EXPECT_GT(refuted, 20);
  }

  void check(const Problem& problem, const Solution& solution) {
    ASSERT_EQ(solution.found(), !support::brute_force(problem).empty()) << describe(problem);
    ASSERT_TRUE(!solution.found() || support::is_tour(problem, solution.tour)) << describe(problem);
    ++(solution.found() ? found : refuted);
  }

  int found = 0, refuted = 0;
};

TEST(TourFormula, CutsAndCountersAgreeWithBruteForce) {
  const Control control;
  Verdicts verdicts;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = problem_for_formula(seed);
    WorkMeter meter(control);
    TourFormula formula(problem, {}, meter);
    for (std::uint64_t counters = seed % 7; counters > 4; --counters) formula.add_counter();
    verdicts.check(problem, formula.next_tour(kAmpleEffort).value());
  }
}

TEST(TourFormula, StepsListTheToursOfBruteForce) {
  constexpr std::size_t kMostToList = 12;
  const Control control;
  int whole_lists = 0, empty_lists = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const Problem problem = problem_for_formula(seed);
    if (!problem.pinned()) continue;
    SCOPED_TRACE(fmt::format("{}: {}", seed, describe(problem)));
    const std::vector<Tour> all = support::brute_force(problem);
    WorkMeter meter(control);
    TourFormula formula(problem, squares_by_step(problem, meter), meter);
    std::set<Tour> listed;
    for (Solution next; listed.size() < kMostToList && (next = formula.next_tour(kAmpleEffort).value()).found();) {
      ASSERT_TRUE(std::ranges::binary_search(all, next.tour) && listed.insert(next.tour).second);
    }
    ASSERT_EQ(listed.size(), std::min(all.size(), kMostToList));
    ++(all.empty() ? empty_lists : whole_lists);
  }
  EXPECT_GT(whole_lists, 100);
  EXPECT_GT(empty_lists, 20);
}

TEST(FrontierTracer, LeavesATourJustIfBruteForceFindsOne) {
  int traced = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Problem problem = problem_for_formula(seed, false);
    SCOPED_TRACE(fmt::format("{}: {}", seed, describe(problem)));
    const std::size_t tours = support::brute_force(problem).size();
    const auto spare = FrontierTracer(problem).spare_moves(1 << 20, {});
    // The smallest boards need no sweep, and so have none to trace.
    ASSERT_TRUE(spare ? tours > 0 : tours <= 8) << tours;
    if (!spare) continue;
    problem.forbidden.insert(spare->begin(), spare->end());
    const std::size_t left = support::brute_force(problem).size();
    ASSERT_GE(left, 1);
    ASSERT_TRUE(left <= 2 || problem.symmetry || !problem.closed) << left;
    ++traced;
  }
  EXPECT_GT(traced, 200);
}

// Every `period`th step of a tour is a clue.
Problem puzzle_on(const Board& board, int period) {
  Problem puzzle{.board = board};
  const Tour tour = solve(puzzle, 1).tour;
  for (int step = 1; step < puzzle.length(); step += period) puzzle.pin(step, tour[step]);
  return puzzle;
}

TEST(SatSolver, PassesOverTheExcludedPlacing) {
  const Control control;
  const Problem puzzle = puzzle_on(Board(4, 4, {}, parse_piece("king"), Wrap::none), 4);
  const std::vector<Tour> all = support::brute_force(puzzle);
  const Placing placing{3, all.front()[3]};
  WorkMeter meter(control);
  SatSolver sat(puzzle, meter);
  sat.exclude(placing);
  std::ptrdiff_t others = 0;
  while (sat.next_tour(kAmpleEffort).value().found()) ++others;
  EXPECT_GT(others, 0);
  EXPECT_EQ(others, std::ranges::count_if(all, [&](const Tour& tour) { return tour[3] != placing.square; }));
  EXPECT_EQ(count_few_tours(puzzle, all.size(), kAmpleEffort, control), all.size());
  EXPECT_EQ(count_few_tours(puzzle, 1, kAmpleEffort, control), 2);
}

TEST(SatSolver, KeepsToItsEffortItsMemoryAndAStop) {
  const Problem puzzle = puzzle_on(Board(16, 16), 9);
  std::atomic<bool> stop = false;
  const Control control{&stop};
  WorkMeter meter(control), tight(control, INT64_MAX, 4 << 20);
  SatSolver sat(puzzle, meter), starved(puzzle, tight);
  EXPECT_FALSE(sat.next_tour(10'000));
  EXPECT_LT(meter.spent(), 10'000);
  EXPECT_FALSE(starved.next_tour(kAmpleEffort));
  EXPECT_TRUE(starved.is_short_of_memory());
  tight.spend(kAmpleEffort);
  EXPECT_THAT([&] { starved.give_up_if_hopeless(); },
              ::testing::ThrowsMessage<ResourceError>(::testing::HasSubstr("--memory")));
  stop = true;
  EXPECT_THROW(sat.next_tour(kAmpleEffort), Stopped);
}

}  // namespace
}  // namespace ktour::construct
