#include <gtest/gtest.h>

#include "frontier/count_by_frontier.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

// All follow the deal of the first.
std::vector<FrontierResult> slices_of(const Problem& problem, int slices, bool by_start = false) {
  FrontierOptions options{.by_start = by_start, .slices = slices};
  options.deal = FrontierCount(problem, options).deal();
  std::vector<FrontierResult> parts;
  for (options.slice = 1; options.slice <= slices; ++options.slice)
    parts.push_back(count_by_frontier(problem, {}, options));
  return parts;
}

mpq_class sum_of(const std::vector<FrontierResult>& parts) {
  mpq_class sum;
  for (const FrontierResult& part : parts) sum += part.count + mpq_class(part.remainder) / part.divisor;
  return sum;
}

std::uint64_t most(const std::vector<FrontierResult>& parts, std::uint64_t FrontierResult::*figure) {
  return std::ranges::max(parts, {}, figure).*figure;
}

TEST(FrontierSlices, AddUpToBruteForce) {
  Random random(21);
  for (int round = 0; round < 200; ++round) {
    const Problem problem = support::random_problem(random, {false, true, false, true, round % 3 == 0});
    ASSERT_EQ(sum_of(slices_of(problem, 1 + round % 5)), support::brute_force(problem).size()) << describe(problem);
  }
}

TEST(FrontierSlices, AddUpToTheWholeWhereManyHaveAPart) {
  const std::vector<Problem> problems{
      {.board = Board(6, 6)},
      {.board = Board(6, 7), .classes = true},
      {.board = Board(6, 8), .closed = true},
      {.board = Board(6, 6), .pins = {{0, 1}}},
      {.board = Board(7, 7, {24}), .closed = true, .required = {{1, 10}}, .forbidden = {{2, 11}}},
      {.board = Board(7, 8), .symmetry = kHalfTurn},
  };
  for (const Problem& problem : problems) {
    const mpz_class whole = count_by_frontier(problem).count;
    for (const int slices : {2, 13}) {
      const std::vector<FrontierResult> parts = slices_of(problem, slices);
      EXPECT_EQ(sum_of(parts), whole) << describe(problem);
      EXPECT_GT(2 * std::ranges::count_if(parts, [](const auto& part) { return part.count > 0; }), slices)
          << describe(problem);
    }
  }
}

TEST(FrontierSlices, AddUpForEachStart) {
  const Problem problem{.board = Board(5, 6)};
  std::vector<mpz_class> sums(problem.board.cells());
  for (const FrontierResult& part : slices_of(problem, 20, true)) {
    for (std::size_t cell = 0; cell < sums.size(); ++cell) sums[cell] += part.by_start[cell];
  }
  EXPECT_EQ(sums, count_by_frontier(problem, {}, {.by_start = true}).by_start);
}

TEST(FrontierSlices, MoreOfThemHaveSmallerTablesAndStayEven) {
  const Problem problem{.board = Board(7, 8), .closed = true};
  const std::vector<FrontierResult> few = slices_of(problem, 2), many = slices_of(problem, 12);
  EXPECT_EQ(sum_of(many), mpz_class("34524432316"));  // OEIS A193054
  EXPECT_LT(2 * most(many, &FrontierResult::most_states), most(few, &FrontierResult::most_states));
  std::uint64_t states = 0;
  for (const FrontierResult& part : many) states += part.states;
  EXPECT_LT(most(many, &FrontierResult::states), 2 * states / many.size());
}

TEST(FrontierSlices, TheDealDependsOnNeitherMemoryNorThreadsNorTheSlice) {
  const Problem problem{.board = Board(7, 8), .closed = true};
  const std::string deal = FrontierCount(problem, {.slices = 9}).deal();
  run_in_pool(5, [&] { EXPECT_EQ(FrontierCount(problem, {.memory = 1 << 20, .slice = 7, .slices = 9}).deal(), deal); });
  EXPECT_NE(FrontierCount(problem, {.slices = 10}).deal(), deal);
}

}  // namespace
}  // namespace ktour
