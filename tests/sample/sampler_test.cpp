#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "sample/colour_sweep.hpp"
#include "sample/sample.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using sampling::TableKind;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::array kTableKinds{TableKind::search, TableKind::degrees, TableKind::pairings};

// A fair sampler's score passes this in one test of 30,000.
constexpr double kMostScore = 4;

Problem open(int rows, int cols, std::map<int, Square> pins = {}) { return {Board(rows, cols), std::move(pins)}; }
Problem closed(int rows, int cols, std::map<int, Square> pins = {}) {
  return {Board(rows, cols), std::move(pins), true};
}

std::vector<Tour> draws(const Sampler& sampler, std::size_t count, std::uint64_t seed = 1) {
  std::vector<std::uint64_t> indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return sampler.draw(seed, indexes, {});
}

Tour draw_one(const Sampler& sampler, std::uint64_t seed, std::uint64_t index) {
  return sampler.draw(seed, {&index, 1}, {}).front();
}

// Pearson's chi-square, summed over independent experiments.
class ChiSquare {
 public:
  // Each draw should be any of `kinds` tours with the same chance.
  ChiSquare& add(const std::vector<Tour>& drawn, std::size_t kinds) {
    std::map<Tour, double> seen;
    for (const Tour& tour : drawn) ++seen[tour];
    EXPECT_LE(seen.size(), kinds);
    const double expected = static_cast<double>(drawn.size()) / static_cast<double>(kinds);
    sum_ += static_cast<double>(kinds - seen.size()) * expected;
    for (const auto& [tour, times] : seen) sum_ += (times - expected) * (times - expected) / expected;
    freedom_ += static_cast<double>(kinds) - 1;
    return *this;
  }

  // In standard deviations of a normal variable (Wilson and Hilferty's cube root).
  double score() const {
    const double variance = 2 / (9 * freedom_);
    return (std::cbrt(sum_ / freedom_) - (1 - variance)) / std::sqrt(variance);
  }

 private:
  double sum_ = 0, freedom_ = 0;
};

void expect_uniform(const Problem& problem, std::size_t tours, std::size_t draws_of_each) {
  for (const TableKind kind : kTableKinds) {
    SCOPED_TRACE(describe(problem) + ", kind " + std::to_string(static_cast<int>(kind)));
    const Sampler sampler(problem, {}, {.only = kind});
    ASSERT_EQ(sampler.table_kind(), kind);
    const std::vector<Tour> drawn = draws(sampler, tours * draws_of_each);
    const std::set<Tour> kinds(drawn.begin(), drawn.end());
    for (const Tour& tour : kinds)
      ASSERT_TRUE(support::is_tour(problem, tour) && tour == canonical_form(problem, tour));
    EXPECT_LT(std::abs(ChiSquare().add(drawn, tours).score()), kMostScore);
    const long double implied = sampler.tours_if_none_failed() * sampler.tours_drawn() / sampler.attempts();
    EXPECT_NEAR(static_cast<double>(implied / tours), 1, 4 / std::sqrt(drawn.size()));
  }
}

// The counts are from the OEIS (A165134, A175855, A001230) and, for classes, Jelliss's Knight's Tour Notes.
TEST(Sampler, IsUniformOnOpen5x5) { expect_uniform(open(5, 5), 1728, 20); }
TEST(Sampler, IsUniformOnClosed5x6) { expect_uniform(closed(5, 6), 8, 2000); }
TEST(Sampler, IsUniformOnClosed6x6) { expect_uniform(closed(6, 6), 9862, 8); }
TEST(Sampler, IsUniformOnClosed6x6FromASquare) { expect_uniform(closed(6, 6, {{0, 14}}), 19724, 4); }
TEST(Sampler, IsUniformOverClasses) { expect_uniform({.board = Board(5, 5), .classes = true}, 112, 100); }

// Of these classes, 17 have a half turn and 5 a quarter turn too. On 3x10 all but two of the six have a symmetry.
TEST(Sampler, IsUniformOverClassesOfEverySize) {
  const Problem problem{.board = Board(6, 6), .closed = true, .classes = true};
  expect_uniform(problem, 1245, 30);
  expect_uniform({.board = Board(3, 10), .closed = true, .classes = true}, 6, 3000);
  const std::vector<Tour> drawn = draws(Sampler(problem, {}, {.only = TableKind::degrees}), 124'500);
  for (const auto& [symmetry, classes] : {std::pair{kHalfTurn, 22}, {kQuarterTurn, 5}}) {
    const auto has_it = [&, turn = symmetry](const Tour& tour) {
      return is_symmetric(problem.board, tour, true, turn);
    };
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(drawn, has_it)), 100 * classes,
                kMostScore * std::sqrt(100 * classes));
  }
}

TEST(Sampler, NeedsNoMoreAttemptsForClassesWhereNoTourIsSymmetric) {
  const Sampler plain(open(6, 6), {}), classes({.board = Board(6, 6), .classes = true}, {});
  draws(plain, 5000);
  draws(classes, 5000);
  EXPECT_LT(10 * classes.attempts(), 11 * plain.attempts());
}

TEST(Sampler, FailsTheSameTestWithASlightBias) {
  const Sampler sampler(open(5, 5), {});
  std::vector<Tour> drawn = draws(sampler, 1728 * 100);
  ASSERT_LT(ChiSquare().add(drawn, 1728).score(), kMostScore);
  // One in ten of the tours that start in the top half is drawn again.
  for (std::size_t i = 0; i < drawn.size(); i += 10) {
    if (drawn[i].front() < 12) drawn[i] = draw_one(sampler, 2, i);
  }
  EXPECT_GT(ChiSquare().add(drawn, 1728).score(), kMostScore);
}

TEST(Sampler, DrawsJustTheToursOfRandomMapsAndPinsUniformly) {
  for (const TableKind kind : kTableKinds) {
    Random random(11);
    ChiSquare chi_square;
    for (int round = 0; round < 800; ++round) {
      const Problem problem = support::random_problem(
          random, {.strict_warnsdorff = kind == TableKind::search, .move_conditions = round >= 400});
      SCOPED_TRACE(describe(problem) + ", round " + std::to_string(round));
      const std::vector<Tour> tours = support::brute_force(problem);
      // Only the search can prove that no path meets the clues.
      if (tours.size() > 200 || (tours.empty() && kind != TableKind::search)) continue;
      const Sampler sampler(problem, {}, {.only = kind});
      ASSERT_EQ(sampler.why_no_tour().has_value(), tours.empty());
      if (tours.empty()) continue;
      const std::vector<Tour> drawn = draws(sampler, 25 * tours.size(), round);
      ASSERT_EQ(std::set(drawn.begin(), drawn.end()), std::set(tours.begin(), tours.end()));
      chi_square.add(drawn, tours.size());
    }
    EXPECT_LT(std::abs(chi_square.score()), kMostScore);
  }
}

TEST(Sampler, StartsCyclesAnywhereUniformly) {
  const Problem problem = closed(5, 6);
  const std::vector<Tour> drawn = draws(Sampler(problem, {}, {.any_start = true}), 20'000);
  EXPECT_LT(std::abs(ChiSquare().add(drawn, 8 * 30 * 2).score()), kMostScore);
  const std::vector<Tour> least = draws(Sampler(problem, {}), 100);
  for (std::size_t i = 0; i < least.size(); ++i) EXPECT_EQ(canonical_form(problem, drawn[i]), least[i]);
  EXPECT_THROW(Sampler(open(5, 5), {}, {.any_start = true}), InputError);
  EXPECT_THROW(Sampler(closed(6, 6, {{0, 0}}), {}, {.any_start = true}), InputError);
}

TEST(Sampler, DrawsDependOnlyOnTheSeedAndTheIndex) {
  for (const Problem& problem : {open(6, 6), closed(3, 100), open(5, 5, {{12, 12}})}) {
    const std::vector<Tour> drawn = draws(Sampler(problem, {}), 3000, 5);
    tbb::task_arena(1).execute([&] {
      const Sampler again(problem, {.memory = 100'000'000, .host_bytes = resident_bytes()});
      for (const std::uint64_t index : {0, 1, 700, 2999}) EXPECT_EQ(draw_one(again, 5, index), drawn[index]);
      EXPECT_NE(draws(again, 10, 6), draws(again, 10, 5));
    });
  }
}

// Turning the board round changes nothing for the tours, but everything for the sweep and its rounded weights.
TEST(Sampler, FavoursNeitherEndOfALongBoard) {
  for (const Problem& problem : {closed(3, 200), open(4, 50), open(30, 5)}) {
    const Sampler sampler(problem, {});
    EXPECT_LT(sampler.attempts_per_tour(), 64) << describe(problem);
    std::map<std::pair<Square, Square>, double> uses;
    for (const Tour& tour : draws(sampler, 2000)) {
      ASSERT_TRUE(support::is_tour(problem, tour));
      for (std::size_t i = problem.closed ? 0 : 1; i < tour.size(); ++i) {
        ++uses[std::minmax(tour[i], tour[(i + tour.size() - 1) % tour.size()])];
      }
    }
    const Square last = problem.length() - 1;
    for (const auto& [move, times] : std::map(uses)) {
      const double image = uses[{last - move.second, last - move.first}];
      EXPECT_LT(std::abs(times - image), 5 * std::sqrt(times + image)) << describe(problem);
    }
  }
}

TEST(Sampler, MeetsAFewCluesByChance) {
  const Problem problem = closed(8, 8, {{10, 0}, {31, 28}});
  for (const Tour& tour : draws(Sampler(problem, {}), 20)) EXPECT_TRUE(support::is_tour(problem, tour));
}

TEST(Sampler, KnowsWhenThereIsNoTour) {
  for (const Problem& problem : {closed(4, 8), closed(7, 7), open(4, 4), open(3, 6), closed(3, 8), closed(4, 200)}) {
    const Sampler sampler(problem, {});
    EXPECT_TRUE(sampler.why_no_tour()) << describe(problem);
    EXPECT_THROW(draws(sampler, 1), InputError);
  }
}

TEST(Sampler, RefusesWhatDoesNotFit) {
  EXPECT_THAT([] { Sampler(open(8, 8), {.memory = 100'000'000}); },
              ThrowsMessage<ResourceError>(HasSubstr("--memory")));
  EXPECT_THAT([] { Sampler(closed(20, 20), {}); }, ThrowsMessage<ResourceError>(HasSubstr("too wide")));
  EXPECT_THROW(Sampler(open(33, 33), {}), InputError);
}

TEST(Sampler, Stops) {
  const std::atomic<bool> stop = true;
  EXPECT_THROW(Sampler(open(8, 8), {.stop = &stop}), Stopped);
  const std::uint64_t index = 0;
  EXPECT_THROW(Sampler(open(5, 5), {}).draw(0, {&index, 1}, {.stop = &stop}), Stopped);
}

TEST(Sampler, IsUniformForOtherPiecesAndWraps) {
  expect_uniform({.board = Board(6, 6, {}, parse_piece("wazir"), Wrap::none), .closed = true, .classes = true}, 149,
                 100);
  expect_uniform({.board = Board(4, 4, {}, parse_piece("wazir"), Wrap::none)}, 552, 30);
}

TEST(Sampler, DrawsFromWhatBruteForceFindsOnAnyGraph) {
  ChiSquare chi_square;
  int with_tours = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    const Problem problem =
        support::random_problem(random, {.move_conditions = seed % 3 == 0, .pieces = true, .graphs = true});
    SCOPED_TRACE(std::to_string(seed) + ": " + describe(problem));
    const std::vector<Tour> all = support::brute_force(problem);
    if (all.empty()) {
      EXPECT_THROW(draws(Sampler(problem, {}), 1), InputError);
      continue;
    }
    if (all.size() > 200) continue;
    const bool can_sweep = !problem.strict_warnsdorff && !sampling::why_no_sweep(problem.board);
    const Sampler sampler(problem, {}, {.only = can_sweep ? kTableKinds[1 + seed % 2] : TableKind::search});
    const std::vector<Tour> drawn = draws(sampler, 20 * all.size(), seed);
    for (const Tour& tour : drawn) ASSERT_TRUE(std::ranges::binary_search(all, tour));
    chi_square.add(drawn, all.size());
    ++with_tours;
  }
  EXPECT_GT(with_tours, 150);
  EXPECT_LT(std::abs(chi_square.score()), kMostScore);
}

}  // namespace
}  // namespace ktour
