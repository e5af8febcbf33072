// The tables' totals, against brute force and published counts.
#include <gtest/gtest.h>

#include <cmath>

#include "graph/conventions.hpp"
#include "sample/degree_table.hpp"
#include "sample/pairing_table.hpp"
#include "support/brute_force.hpp"

namespace ktour::sampling {
namespace {

const Control kControl;
const MemoryAllowance kAllowance{kControl, HUGE_VAL};

Problem closed(int rows, int cols) { return {.board = Board(rows, cols), .closed = true}; }

double tickets_of(const SamplingTable& table) { return std::exp2(table.log2_tickets()); }

double pairing_tickets(const Problem& problem) {
  const auto [sweep, degrees] = narrowest_sweep(problem);
  return tickets_of(*pairing_table(sweep, degrees, 1e8, kAllowance));
}

TEST(Weights, AreRoundedUpAndNeverToNothing) {
  const std::vector<std::uint64_t> sums{0, 1, 256, 257, (std::uint64_t{1} << 39) + 1};
  Weights weights(sums.size(), sums.back());
  ASSERT_EQ(weights.shift(), 8);
  EXPECT_EQ(weights.set(0, sums), (1U << 31) + 1);
  EXPECT_EQ(std::vector(weights.data(), weights.data() + 4), (std::vector<Weight>{0, 1, 1, 2}));
}

TEST(Weights, GiveEachChildItsOwnTicketsAndLeaveTheRestBlank) {
  const std::vector<Weight> children{2, 0, 3};
  std::vector<std::pair<int, std::uint64_t>> dealt;
  for (std::uint64_t drawn = 0; drawn < 6; ++drawn) {
    std::uint64_t ticket = drawn;
    const int holder = holder_of(ticket, 3, [&](int child) { return children[child]; });
    dealt.emplace_back(holder, ticket);
  }
  EXPECT_EQ(dealt, (decltype(dealt){{0, 0}, {0, 1}, {2, 0}, {2, 1}, {2, 2}, {3, 0}}));
}

TEST(Pairings, HaveATicketForEachTourInEverySweep) {
  Random random(7);
  int with_tours = 0;
  for (int round = 0; round < 300; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false});
    if (problem.length() == 1 || find_obstacle(problem)) continue;
    const auto tours = static_cast<double>(support::brute_force(problem).size());
    with_tours += tours > 0 ? 1 : 0;
    for (const ColourSweep& sweep : sweeps_of(problem)) {
      const DegreeCounters degrees(sweep);
      const double tickets = degrees.possible ? tickets_of(*pairing_table(sweep, degrees, 1e8, kAllowance)) : 0;
      ASSERT_EQ(std::round(tickets * directions_counted(problem)), tours) << describe(problem) << ", round " << round;
    }
  }
  EXPECT_GT(with_tours, 100);
}

// The counts are from the OEIS: A070030 (3 rows), A175855 (5 rows) and A079137 (4 rows, undirected).
TEST(Pairings, MatchPublishedCountsButForTheRounding) {
  const auto expect_count = [](const Problem& problem, double tours) {
    const double ratio = pairing_tickets(problem) / tours;
    EXPECT_GT(ratio, 1 - 1e-12) << describe(problem);
    EXPECT_LT(ratio, 1 + 1e-4) << describe(problem);
  };
  expect_count(closed(3, 46), 10145938076107491328.0);
  expect_count(closed(40, 5), 772473271844923268504474277422663237674924998.0);
  expect_count({Board(4, 24)}, 24540946112970792.0 / 2);
}

TEST(Pairings, GiveUpAtTheirBudget) {
  const auto [sweep, degrees] = narrowest_sweep(closed(6, 20));
  EXPECT_EQ(pairing_table(sweep, degrees, 1e5, kAllowance), nullptr);
}

// The number of closed tours is from the OEIS, A001230.
TEST(DegreeTable, AcceptsTheKnownShareOnTheChessboard) {
  const auto [sweep, degrees] = narrowest_sweep(closed(8, 8));
  const DegreeTable table(sweep, degrees, kAllowance);
  constexpr int kAttempts = 100'000;
  std::vector<Attempt> attempts;
  attempts.reserve(kAttempts);
  for (int i = 0; i < kAttempts; ++i) attempts.push_back({Random(1, i), {}});
  table.attempt(attempts);
  const auto tours = static_cast<double>(std::ranges::count_if(attempts, [](auto& a) { return !a.tour.empty(); }));
  const double share = 13267364410532.0 / tickets_of(table);
  EXPECT_NEAR(tours / kAttempts, share, 4 * std::sqrt(share * (1 - share) / kAttempts));
}

}  // namespace
}  // namespace ktour::sampling
