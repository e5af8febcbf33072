// Both ways of scoring, held against brute force with a plain scoring of each tour that shares no code with either.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "census/scored_join.hpp"
#include "check/properties.hpp"
#include "jobs/census.hpp"
#include "jobs/listing.hpp"
#include "jobs/scoring.hpp"
#include "sample/sample.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using Goal = Question::Goal;
using Table = std::map<Score, std::uint64_t>;

Score plain_score(const Problem& problem, const Statistic& statistic, const Tour& tour) {
  const Board& board = problem.board;
  const int n = problem.length(), moves = problem.closed ? n : n - 1;
  double x[100], y[100];  // by step, and round again
  for (int i = 0; i < n + 2; ++i) x[i] = board.col(tour[i % n]), y[i] = board.row(tour[i % n]);
  const auto side = [&](int a, int b, int c) { return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]); };
  Score score = 0;
  for (int i = 0; i < moves && statistic.kind == StatisticKind::crossings; ++i) {
    for (int j = 0; j < i; ++j)
      score += side(i, i + 1, j) * side(i, i + 1, j + 1) < 0 && side(j, j + 1, i) * side(j, j + 1, i + 1) < 0 ? 1 : 0;
  }
  for (int i = 1; i < (problem.closed ? n + 1 : n - 1) && statistic.kind == StatisticKind::turns; ++i) {
    const double dot = (x[i - 1] - x[i]) * (x[i + 1] - x[i]) + (y[i - 1] - y[i]) * (y[i + 1] - y[i]);
    const auto degrees = std::lround(std::atan2(std::abs(side(i, i - 1, i + 1)), dot) * 180 / std::numbers::pi);
    score += (statistic.angles.empty() ? degrees != 180 : statistic.angles.contains(static_cast<int>(degrees))) ? 1 : 0;
  }
  for (int i = 0; i < moves && statistic.kind == StatisticKind::weight; ++i) {
    const Edge move = edge_between(tour[i], tour[(i + 1) % n]);
    score += problem.weights->contains(move) ? problem.weights->at(move) : 0;
  }
  std::map<double, int> sums;
  for (int i = 0; i < n && statistic.is_magic(); ++i)
    sums[statistic.kind == StatisticKind::magic_rows ? y[i] : x[i]] += i + 1;
  for (const auto& [line, sum] : sums) score += 2 * sum * std::ssize(sums) == n * (n + 1) ? 1 : 0;
  return score;
}

// Weights are sometimes symmetric, so that folding meets them too, and sometimes too far apart for a table.
MoveWeights random_weights(const Board& board, Random& random) {
  const std::uint64_t spread = random.below(2) == 0 ? 7 : 2'000'000'000;
  const std::vector<Symmetry> symmetries = random.below(2) == 0 ? symmetries_of(board) : std::vector<Symmetry>(1);
  MoveWeights weights;
  for (const Edge& move : Graph(Problem{board}).edges()) {
    const Score weight = static_cast<Score>(random.below(spread)) - static_cast<Score>(spread / 2);
    for (const Symmetry symmetry : symmetries) weights[symmetry(board, move)] = weight;
  }
  std::erase_if(weights, [](const auto& move) { return move.second == 0; });
  return weights;
}

Statistic random_statistic(const Problem& problem, Random& random) {
  for (;;) {
    Statistic statistic{static_cast<StatisticKind>(random.below(5))};
    constexpr std::array kAngles{0, 37, 45, 53, 90, 127, 143, 180};
    for (int i = 0; i < 2 && statistic.kind == StatisticKind::turns && random.below(3) > 0; ++i)
      statistic.angles.insert(kAngles.at(random.below(kAngles.size())));
    try {
      require_defined(statistic, problem);
      return statistic;
    } catch (const InputError&) {
      continue;
    }
  }
}

// A problem with conditions that some of its tours meet, a statistic, and what brute force makes of them.
struct ScoredCase {
  ScoredCase(Problem plain, std::vector<Tour> all, Random& random) : problem(std::move(plain)) {
    do problem.weights = random_weights(problem.board, random);
    while (problem.classes && symmetries_of(problem) != symmetries_of(without_scores(problem)));
    by = random_statistic(problem, random);
    for (std::uint64_t left = all.empty() ? 0 : random.below(3); left > 0; --left) {
      const Statistic statistic = random_statistic(problem, random);
      const Score value = plain_score(problem, statistic, all[random.below(all.size())]);
      const std::uint64_t kind = random.below(3);
      add_condition(problem.where,
                    {statistic, {kind == 0 ? -kBeyondScores : value, kind == 1 ? kBeyondScores : value}});
    }
    for (Tour& tour : all) {
      const auto holds = [&](const auto& one) { return one.range.holds(plain_score(problem, one.statistic, tour)); };
      if (!std::ranges::all_of(problem.where, holds)) continue;
      ++table[plain_score(problem, by, tour)];
      tours.push_back(std::move(tour));
    }
  }

  void expect_tour_with(Score value, const Tour& tour) const {
    EXPECT_TRUE(std::ranges::binary_search(tours, tour));
    EXPECT_EQ(plain_score(problem, by, tour), value);
  }
  void expect_census(const Census& census) const {
    ASSERT_EQ(census.tours_by_value, table);
    if (table.empty()) return;
    expect_tour_with(table.begin()->first, census.least);
    expect_tour_with(table.rbegin()->first, census.greatest);
  }

  Problem problem;
  Statistic by;
  std::vector<Tour> tours;
  Table table;
};

std::vector<Tour> drained(TourSource& source) {
  std::vector<Tour> tours;
  while (const std::unique_ptr<Quantum> quantum = source.begin_quantum()) {
    quantum->run();
    source.finish_quantum(*quantum);
    for (const TourBundle& bundle : quantum->bundles) {
      // In two parts, as blocks of output would take it.
      for (const auto& [first, last] : {std::pair{std::size_t{0}, bundle.size / 3}, {bundle.size / 3, bundle.size}}) {
        if (first == last) continue;
        bundle.visit(first, last - first, [&](const TourBatch& batch) {
          for (std::size_t i = 0; i < batch.size; ++i) batch.copy_tour(i, tours.emplace_back());
        });
      }
    }
  }
  return tours;
}

Census by_join(const Problem& problem, const Question& question, Isa isa, int slices = 1) {
  const Control control;
  Census census;
  for (int slice = 1; slice <= slices; ++slice) {
    ScoredJoin join(problem, question, 0, control, slice, slices, isa);
    drained(join);
    census.add(join.survey()->census());
  }
  return census;
}

void expect_join_to_agree(const ScoredCase& one, Random& random) {
  const Problem& problem = one.problem;
  if (ScoredJoin::why_not(problem, {Goal::census, one.by}) || ScoredJoin::is_trivial(problem)) return;
  for (const Isa isa : supported_isas())
    one.expect_census(by_join(problem, {Goal::census, one.by}, isa, 1 + static_cast<int>(random.below(3))));
  const Isa isa = supported_isas()[random.below(supported_isas().size())];
  if (!one.table.empty()) {
    one.expect_tour_with(one.table.begin()->first, by_join(problem, {Goal::least, one.by}, isa).least);
    one.expect_tour_with(one.table.rbegin()->first, by_join(problem, {Goal::greatest, one.by}, isa).greatest);
  }
  if (problem.where.empty()) return;
  EXPECT_EQ(by_join(problem, {Goal::count}, isa).tours(), one.tours.size());
  const Control control;
  ScoredJoin join(problem, {}, random.next(), control, 1, 1, isa);
  std::vector<Tour> listed = drained(join);
  std::ranges::sort(listed);
  EXPECT_TRUE(listed == one.tours);
}

std::vector<Tour> enumerated(const Problem& problem, Method method) {
  std::vector<Tour> tours;
  const auto keep = [&](const SharedBytes& block) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(block.bytes.data());
    for (std::size_t at = 0; at < block.bytes.size(); at += problem.length())
      tours.emplace_back(bytes + at, bytes + at + problem.length());
  };
  run_job(EnumerateJob{problem, 0, {.format = Format::raw, .write = keep}, method}, {});
  std::ranges::sort(tours);
  return tours;
}

support::ProblemKinds kinds_for(std::uint64_t seed, bool is_joinable) {
  return {.inner_clues = !is_joinable,
          .classes = !is_joinable,
          .strict_warnsdorff = !is_joinable,
          .move_conditions = seed % 3 == 1,
          .symmetry = !is_joinable && seed % 7 == 2,
          .pieces = seed % 4 == 2,
          .graphs = seed % 8 == 3};
}

TEST(Census, TheJoinAgreesWithBruteForceOnEveryKernel) {
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random, kinds_for(seed, true));
    const ScoredCase one(problem, support::brute_force(problem), random);
    SCOPED_TRACE(fmt::format("{}: {} by {}", seed, describe(one.problem), name_of(one.by)));
    expect_join_to_agree(one, random);
  }
}

// These have all eight symmetries, holes, stems, or 64 squares.
TEST(Census, TheJoinAgreesWithTheSearchsToursOnLargerBoards) {
  Problem along_a_strip{.board = Board(3, 22), .closed = true}, on_the_chessboard{.closed = true};
  const auto require_some = [](Problem& problem, std::size_t every, std::size_t of) {
    const Tour tour = run_job(SolveJob{problem}, {}).tour;
    for (std::size_t step = 1; step < tour.size(); ++step) {
      if (step % of < every) problem.require(tour[step - 1], tour[step]);
    }
  };
  require_some(along_a_strip, 1, 2);
  require_some(on_the_chessboard, 3, 5);
  std::uint64_t seed = 0;
  for (const Problem& problem :
       {Problem{.board = Board(6, 6), .closed = true}, Problem{.board = Board(6, 6), .pins = {{0, 14}}, .closed = true},
        Problem{.board = Board(6, 6, {0, 5, 30, 35}), .closed = true},
        Problem{.board = Board(5, 5), .undirected = true},
        Problem{.board = Board(6, 6, {}, parse_piece("wazir"), Wrap::none), .closed = true},
        Problem{.board = Board(5, 7, {0}), .closed = true}, along_a_strip, on_the_chessboard}) {
    const std::vector<Tour> all = enumerated(problem, Method::search);
    ASSERT_GT(all.size(), 3) << describe(problem);
    const int rounds = problem.board.cells() >= 64 || all.size() > 100'000 ? 1 : all.size() > 5000 ? 2 : 4;
    for (int round = 0; round < rounds; ++round) {
      Random random(++seed);
      const ScoredCase one(problem, all, random);
      SCOPED_TRACE(fmt::format("{}: {} by {}", seed, describe(one.problem), name_of(one.by)));
      expect_join_to_agree(one, random);
    }
  }
}

// A slice of the chessboard has cuts of many panels.
TEST(Census, BoundsAndPanelsLoseNothingInLargeCuts) {
  const Control control;
  const auto of_slice = [&](const char* where, const Question& question, Isa isa) {
    ScoredJoin join({.closed = true, .where = *where != 0 ? parse_conditions(where) : ScoreConditions()}, question, 0,
                    control, 1, 100'000, isa);
    drained(join);
    return join.survey()->census().tours_by_value;
  };
  const Question by_crossings{Goal::census, parse_statistic("crossings")};
  Table table = of_slice("", by_crossings, Isa::scalar);
  // Stored slices rest on the cuts and their folding, so this number must never change.
  EXPECT_EQ(Census{table}.tours(), 54817420);
  EXPECT_EQ(of_slice("", by_crossings, supported_isas().back()), table);
  std::erase_if(table, [](const auto& row) { return row.first > 86; });
  ASSERT_FALSE(table.empty());
  EXPECT_EQ(of_slice("crossings<=86", by_crossings, supported_isas().back()), table);
}

// A listing has the plain join's cuts. One condition leaves so few tours that they are spelt at once, and one does not.
TEST(Census, ALargeCutIsListedAsTheJoinListsIt) {
  constexpr int kSlices = 100'000'000;  // more than there are cuts
  const Problem plain{.closed = true};
  const auto tours_in = [&](int slice) {
    JoinSource join(plain, 0, slice, kSlices);
    const std::unique_ptr<Quantum> quantum = join.begin_quantum();
    quantum->run();
    return quantum->bundles.empty() ? 0 : quantum->bundles.front().size;
  };
  int slice = 1;
  while (tours_in(slice) < 200'000 || tours_in(slice) > 400'000) ++slice;
  JoinSource all(plain, 0, slice, kSlices);
  std::vector<std::pair<Score, Tour>> scored;
  for (Tour& tour : drained(all)) scored.emplace_back(statistic_of(plain, {}, tour), std::move(tour));
  std::ranges::sort(scored);
  for (const std::size_t about : {scored.size() / 100, scored.size() / 2}) {
    const Problem problem{.closed = true, .where = {{{}, {.most = scored[about].first}}}};
    const Control control;
    ScoredJoin join(problem, {}, 0, control, slice, kSlices);
    std::vector<Tour> listed = drained(join), expected;
    for (const auto& [value, tour] : scored) {
      if (value <= scored[about].first) expected.push_back(tour);
    }
    std::ranges::sort(listed);
    std::ranges::sort(expected);
    EXPECT_TRUE(listed == expected);
  }
}

TEST(Census, EveryJobAgreesWithBruteForce) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    Random random(seed);
    const Problem plain = support::random_problem(random, kinds_for(seed, false));
    const ScoredCase one(plain, support::brute_force(plain), random);
    const Problem& problem = one.problem;
    SCOPED_TRACE(fmt::format("{}: {} by {}", seed, describe(problem), name_of(one.by)));
    // Under a tiny cap it may refuse, but never be wrong.
    const Control capped{.memory = resident_bytes() + (std::uint64_t{1} << (20 + random.below(9)))};
    try {
      one.expect_census(run_job(CountJob{.problem = problem, .by = one.by}, capped).census.value());
    } catch (const ResourceError& error) {
      EXPECT_THAT(error.what(), ::testing::HasSubstr("memory"));
      one.expect_census(run_job(CountJob{.problem = problem, .by = one.by}, {}).census.value());
    }
    const bool is_greatest = seed % 2 == 0;
    const Solution best = run_job(SolveJob{.problem = problem, .extreme = Extreme{one.by, is_greatest}}, {});
    ASSERT_EQ(best.found(), !one.tours.empty());
    if (best.found()) one.expect_tour_with((is_greatest ? *one.table.rbegin() : *one.table.begin()).first, best.tour);
    for (const Tour& tour : one.tours)
      ASSERT_EQ(statistic_of(problem, one.by, tour), plain_score(problem, one.by, tour));
    if (problem.where.empty()) continue;
    EXPECT_EQ(run_job(CountJob{problem}, {}).tours, one.tours.size());
    EXPECT_EQ(enumerated(problem, Method::automatic), one.tours);
    const Solution any = run_job(SolveJob{problem}, {});
    EXPECT_EQ(std::ranges::binary_search(one.tours, any.tour), !one.tours.empty());
  }
}

TEST(Census, EveryKernelScoresWrittenTours) {
  const Problem problem{.board = Board(6, 6), .closed = true};
  const std::vector<Tour> tours = enumerated(problem, Method::search);
  std::vector<Square> rows;
  for (const Tour& tour : tours) rows.insert(rows.end(), tour.begin(), tour.end());
  for (const Statistic& statistic : {parse_statistic("crossings"), parse_statistic("turns:37+180")}) {
    std::vector<Score> expected, values(tours.size());
    expected.reserve(tours.size());
    for (const Tour& tour : tours) expected.push_back(plain_score(problem, statistic, tour));
    for (const Isa isa : supported_isas()) {
      EXPECT_TRUE(census::TourScorer(problem, statistic, isa).score(rows, values));
      EXPECT_EQ(values, expected);
    }
  }
}

TEST(Census, SamplesThatMeetAConditionAreUniform) {
  const Problem problem{.board = Board(5, 5), .where = parse_conditions("crossings<=36")};
  const std::vector<Tour> tours = enumerated(problem, Method::search);
  ASSERT_THAT(tours.size(), ::testing::AllOf(::testing::Gt(20), ::testing::Lt(800)));
  constexpr double kEach = 40;
  std::vector<std::uint64_t> draws(static_cast<std::size_t>(kEach) * tours.size());
  std::iota(draws.begin(), draws.end(), 0);
  std::map<Tour, double> seen;
  for (const Tour& tour : Sampler(problem, {}).draw(1, draws, {})) ++seen[tour];
  ASSERT_EQ(seen.size(), tours.size());
  double chi_squared = 0;
  for (const Tour& tour : tours) chi_squared += (seen.at(tour) - kEach) * (seen.at(tour) - kEach) / kEach;
  const auto freedom = static_cast<double>(tours.size() - 1);
  EXPECT_NEAR(chi_squared, freedom, 4 * std::sqrt(2 * freedom));
}

}  // namespace
}  // namespace ktour
