#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "search/bundles.hpp"
#include "search/search.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

struct Settings {
  std::optional<int> depth;
  Isa isa = active_isa();
  int slices = 1;
  std::uint64_t seed = 0;
  std::size_t limit = SIZE_MAX;
};

struct Outcome {
  std::vector<Tour> tours;
  std::uint64_t count = 0, nodes = 0;
};

Outcome run(const Problem& problem, Purpose purpose, const Settings& settings = {}) {
  const search::SearchContext context(problem, settings.seed, settings.isa);
  const Plan plan = Plan::load(make_plan(context, purpose, settings.depth, settings.slices, {}).save(), problem.board);
  Outcome outcome;
  for (int slice = 1; slice <= settings.slices; ++slice) {
    WorkQueue work_queue(context, plan, purpose, {slice, settings.slices});
    for (std::unique_ptr<Quantum> quantum;
         outcome.tours.size() < settings.limit && (quantum = work_queue.begin_quantum());) {
      quantum->run();
      support::append_tours(quantum->bundles, outcome.tours);
      work_queue.finish_quantum(*quantum);
    }
    outcome.count += work_queue.tours();
    outcome.nodes += work_queue.nodes();
  }
  return outcome;
}

std::vector<Tour> sorted(std::vector<Tour> tours) {
  std::sort(tours.begin(), tours.end());
  return tours;
}

Problem on(int rows, int cols, bool closed = false) { return {.board = Board(rows, cols), .closed = closed}; }

TEST(Search, ListsAndCountsWhatBruteForceFinds) {
  int with_tours = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random);
    const std::vector<Tour> expected = support::brute_force(problem);
    with_tours += expected.empty() ? 0 : 1;
    for (const Isa isa : supported_isas()) {
      const std::array<std::optional<int>, 6> depths{0, 0, 1, 4, 30, std::nullopt};
      const Settings settings{depths[random.below(depths.size())], isa, 1 + static_cast<int>(random.below(3)), seed};
      ASSERT_EQ(sorted(run(problem, Purpose::list, settings).tours), expected) << seed << ": " << describe(problem);
      ASSERT_EQ(run(problem, Purpose::count, settings).count, expected.size()) << seed << ": " << describe(problem);
    }
  }
  EXPECT_GT(with_tours, 600);
}

// Small and changing budgets leave a cursor at every kind of place, and make many subtrees turn out too large.
std::vector<Tour> listed_in_random_quanta(const Problem& problem, Random& random) {
  const search::SearchContext context(problem);
  const Plan plan = make_plan(context, Purpose::count, 0, 1, {});  // which has no twins
  std::vector<Tour> tours;
  const search::SubtreeLimits limits{.widest_level = 1U << (3 + random.below(10))};
  std::vector<std::byte> memory(limits.workspace_bytes());
  for (std::size_t prefix = 0; prefix < plan.size; ++prefix) {
    for (auto cursor = search::Cursor::at(plan.prefix(prefix), context.every_move); !cursor.finished();) {
      const search::Budget budget{1 + random.below(3), 1 + random.below(300), (1U << random.below(12)) - 1};
      const search::Yield yield =
          run_quantum(context, Purpose::list, budget, cursor, limits, {memory.data(), memory.size()});
      support::append_tours(yield.bundles, tours);
    }
  }
  return sorted(tours);
}

TEST(Search, NoBudgetChangesTheSetOfTours) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random);
    // With a longer prefix, the plan would stand for its images too.
    if (problem.prefix().size() > 1) continue;
    ASSERT_EQ(listed_in_random_quanta(problem, random), support::brute_force(problem)) << seed;
  }
  // OEIS A175881, A070030 and A123935.
  Random random(1);
  for (const auto& [problem, count] :
       {std::pair{on(6, 6, true), 9862}, {on(3, 16, true), 15'424}, {on(4, 7), 12'756}}) {
    const std::vector<Tour> tours = listed_in_random_quanta(problem, random);
    EXPECT_EQ(tours.size(), count) << describe(problem);
    EXPECT_EQ(std::adjacent_find(tours.begin(), tours.end()), tours.end());
    for (const Tour& tour : tours) ASSERT_TRUE(support::is_tour(problem, tour));
  }
}

// The same squares in a frame of holes take the multi-word path, with shifts of a word and more.
TEST(Search, AFrameOfHolesChangesNoCount) {
  for (const auto& [rows, cols] : {std::pair{9, 9}, {12, 17}, {6, 70}, {40, 6}, {50, 60}}) {
    std::vector<Square> holes;
    for (Square cell = 0; cell < rows * cols; ++cell) {
      if (cell / cols < rows - 5 || cell % cols < cols - 6) holes.push_back(cell);
    }
    const Problem problem{.board = Board(rows, cols, holes), .undirected = true};
    for (const Isa isa : supported_isas()) {
      EXPECT_EQ(run(problem, Purpose::count, {.depth = 2, .isa = isa}).count, 37568 / 2) << rows << "x" << cols;
    }
  }
}

TEST(Search, EveryKernelListsInTheSameOrder) {
  for (const Problem& problem : {on(5, 6), on(6, 6, true), on(3, 22, true)}) {
    const Outcome portable = run(problem, Purpose::list, {.depth = 0, .isa = Isa::scalar, .limit = 30'000});
    for (const Isa isa : supported_isas()) {
      const Outcome outcome = run(problem, Purpose::list, {.depth = 0, .isa = isa, .limit = 30'000});
      EXPECT_TRUE(outcome.tours == portable.tours) << describe(problem);
      EXPECT_EQ(outcome.nodes, portable.nodes);
    }
  }
}

// Subtrees that are large enough for the kernel to merge transpositions, with and without mirror images.
TEST(Search, LargerListsAreWholeAndDistinct) {
  Problem from_corner = on(6, 6), classes = on(3, 12);
  from_corner.pin_start(0);
  classes.classes = true;
  for (const auto& [problem, count] : {std::pair{on(5, 6), 37568},
                                       {on(5, 8, true), 44202},
                                       {on(8, 4), 62176},
                                       {from_corner, 524486},
                                       {classes, 14350}}) {
    const std::vector<Tour> tours = sorted(run(problem, Purpose::list, {.depth = 1}).tours);
    EXPECT_EQ(tours.size(), count) << describe(problem);
    EXPECT_EQ(std::adjacent_find(tours.begin(), tours.end()), tours.end());
    for (const Tour& tour : tours) ASSERT_TRUE(support::is_tour(problem, tour));
  }
}

// OEIS A175881 and A003763. The subtrees are large, and some reach the pivot only in their tails.
TEST(Search, TwinsAreCountedAsTheyAreListed) {
  const Problem wazir{.board = Board(6, 6, {}, parse_piece("wazir"), Wrap{}), .closed = true};
  for (const auto& [problem, count] : {std::pair{on(6, 6, true), 9862}, {wazir, 1072}}) {
    for (const int depth : {0, 3, 17, 18}) {
      const Outcome outcome = run(problem, Purpose::list, {.depth = depth, .slices = 2});
      EXPECT_EQ(outcome.count, count);
      EXPECT_EQ(outcome.tours.size(), count);
      EXPECT_EQ(std::set(outcome.tours.begin(), outcome.tours.end()).size(), count);
      for (const Tour& tour : outcome.tours) {
        ASSERT_TRUE(support::is_tour(problem, tour) && tour.front() == 0 && tour[1] < tour.back());
      }
    }
  }
}

TEST(Search, BoardsWithLongRowsHaveNoShiftTooLong) {
  for (const auto& [rows, cols] : {std::pair{2, 32}, {32, 2}, {1, 64}, {64, 1}, {2, 512}}) {
    EXPECT_EQ(run(on(rows, cols), Purpose::count).count, 0);
  }
  // A zigzag along two long rows is a path.
  for (const int cols : {32, 65}) {
    std::vector<Square> holes;
    for (Square cell = 0; cell < 2 * cols; ++cell) {
      if (cell % cols % 4 != 2 * (cell / cols)) holes.push_back(cell);
    }
    EXPECT_EQ(run({Board(2, cols, holes)}, Purpose::count).count, 2);
  }
}

TEST(Search, MoveOrderIsThatOfPlainBacktracking) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random);
    MoveOrder order = kKnightMoves;
    random.shuffle(order);
    const auto as_choices = [&](const Tour& tour) {
      std::vector<std::ptrdiff_t> choices{tour.front()};
      for (std::size_t i = 1; i < tour.size(); ++i) {
        const auto leads_there = [&](Move move) { return problem.board.after(tour[i - 1], move) == tour[i]; };
        choices.push_back(std::ranges::find_if(order, leads_there) - order.begin());
      }
      return choices;
    };
    std::vector<Tour> expected = support::brute_force(problem), tours;
    std::ranges::sort(expected, {}, as_choices);
    search::for_each_in_move_order(problem, order, {}, [&](const Tour& tour) {
      tours.push_back(tour);
      return true;
    });
    ASSERT_EQ(tours, expected) << seed;
  }
}

// The plan is deepened a step at a time and skips mirror images. One plain walk must find the same prefixes.
TEST(Search, APlanHoldsEveryPrefixOnce) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const search::SearchContext context(support::random_problem(random));
    const Plan plan =
        make_plan(context, Purpose::count, seed % 2 == 0 ? std::optional<int>(random.below(40)) : std::nullopt, 1, {});
    ASSERT_LT(plan.depth, context.problem.length());
    std::vector<Tour> expected, images;
    for (search::Walk walk(context, plan.prefix_length()); walk.next({});) expected.push_back(walk.path());
    for (std::size_t i = 0; i < plan.size; ++i) {
      for (const Symmetry symmetry : plan.symmetries) {
        for (Square& square : images.emplace_back(plan.prefix(i))) square = symmetry(context.problem.board, square);
      }
    }
    ASSERT_EQ(sorted(images), sorted(expected)) << seed;
  }
}

TEST(Search, ALongPlanningReportsAndKeepsTheCap) {
  const search::SearchContext context(on(8, 8));
  int reports = 0;
  make_plan(context, Purpose::count, 7, 1, {.on_progress = [&](const Progress& /*progress*/) { ++reports; }});
  EXPECT_GT(reports, 0);
  EXPECT_THROW(make_plan(context, Purpose::count, 7, 1, {.memory = 1 << 10}), ResourceError);
}

TEST(Search, OnlyACountShrinksUnderATightCap) {
  const search::SearchContext context(on(6, 6));
  const Plan plan = make_plan(context, Purpose::count, 0, 1, {});
  constexpr std::uint64_t kRoom = 4 << 20;
  EXPECT_EQ(WorkQueue(context, plan, Purpose::list, {}, kRoom).bytes_per_quantum(),
            WorkQueue(context, plan, Purpose::list).bytes_per_quantum());
  WorkQueue work_queue(context, plan, Purpose::count, {}, kRoom);
  EXPECT_LT(work_queue.bytes_per_quantum(), kRoom);
  while (const auto quantum = work_queue.begin_quantum()) {
    quantum->run();
    work_queue.finish_quantum(*quantum);
  }
  EXPECT_EQ(work_queue.tours(), 6'637'920);  // OEIS A165134
}

TEST(Search, ADepthWithTooManyPrefixesIsRefused) {
  for (const int depth : {14, 40, 63}) {
    EXPECT_THROW(make_plan(search::SearchContext(on(8, 8)), Purpose::list, depth, 1, {}), InputError) << depth;
  }
}

TEST(WorkQueue, SaysWhenItsSlowStartIsOver) {
  const search::SearchContext context({.closed = true});
  const Plan plan = make_plan(context, Purpose::list, 4, 1, {});
  WorkQueue queue(context, plan, Purpose::list);
  const auto tours_a_quantum = [&](const auto& goes_on) {
    const std::uint64_t before = queue.tours();
    std::uint64_t quanta = 0;
    for (; goes_on(quanta); ++quanta) {
      const auto quantum = queue.begin_quantum();
      quantum->run();
      queue.finish_quantum(*quantum);
    }
    return (queue.tours() - before) / quanta;
  };
  EXPECT_LT(queue.share_of_slow_start(), 0.01);
  EXPECT_LT(tours_a_quantum([&](std::uint64_t /*quanta*/) { return queue.share_of_slow_start() < 0.5; }), 10);
  tours_a_quantum([&](std::uint64_t /*quanta*/) { return queue.share_of_slow_start() < 1; });
  EXPECT_GT(tours_a_quantum([](std::uint64_t quanta) { return quanta < 50; }), 1000);
}

}  // namespace
}  // namespace ktour
