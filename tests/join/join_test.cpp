#include "join/join.hpp"

#include <gmock/gmock.h>

#include <set>

#include "board/features.hpp"
#include "construct/construct.hpp"
#include "jobs/tour_numbers.hpp"
#include "run/pipeline.hpp"
#include "search/search.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

constexpr support::ProblemKinds kJoinable{.inner_clues = false, .classes = false, .strict_warnsdorff = false};

void append(std::vector<Tour>& tours, const TourBundle& bundle, std::size_t first, std::size_t count) {
  bundle.visit(first, count, [&](const TourBatch& batch) {
    for (std::size_t i = 0; i < batch.size; ++i) batch.copy_tour(i, tours.emplace_back());
  });
}

// Calls `visit` with each bundle, until it returns false.
template <class Visit>
void drain(JoinSource& source, const Visit& visit) {
  while (const std::unique_ptr<Quantum> quantum = source.begin_quantum()) {
    quantum->run();
    source.finish_quantum(*quantum);
    if (!std::all_of(quantum->bundles.begin(), quantum->bundles.end(), visit)) return;
  }
}

std::vector<Tour> listed(JoinSource&& source, std::size_t limit = SIZE_MAX) {
  std::vector<Tour> tours;
  drain(source, [&](const TourBundle& bundle) {
    append(tours, bundle, 0, std::min(bundle.size, limit - tours.size()));
    return tours.size() < limit;
  });
  return tours;
}

std::uint64_t counted(JoinSource&& source) {
  std::uint64_t tours = 0;
  drain(source, [&](const TourBundle& bundle) { return (tours += bundle.size) > 0; });
  return tours;
}

std::vector<Tour> sorted(std::vector<Tour> tours) {
  std::ranges::sort(tours);
  return tours;
}

struct StringSink : Sink {
  std::function<void()> place(SharedBytes block, std::uint64_t /*tours*/) override {
    return [this, block] { bytes += block.bytes; };
  }
  bool is_stream() const override { return true; }

  std::string bytes;
};

// As a run that is stopped at each of the limits, and carried on with other threads and another instruction set.
std::string streamed(const RunSpec& job, const std::vector<std::uint64_t>& limits, Random& random) {
  StringSink sink;
  std::string saved;
  std::uint64_t written = 0;
  for (const std::uint64_t limit : limits) {
    run_in_pool(1 + static_cast<int>(random.below(4)), [&] {
      JoinSource source(job.problem, job.seed, 1, 1, supported_isas()[random.below(supported_isas().size())]);
      const Control control;
      Pipeline pipeline(job, {.limit = limit, .written = written}, source, sink, control);
      if (!saved.empty()) pipeline.load(saved);
      pipeline.run([] { return false; });
      written = pipeline.written();
      saved = pipeline.save();
    });
  }
  return sink.bytes;
}

std::string as_raw(const std::vector<Tour>& tours) {
  std::string bytes;
  for (const Tour& tour : tours) bytes.append(tour.begin(), tour.end());
  return bytes;
}

TEST(Join, EveryKernelListsWhatBruteForceFinds) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random, kJoinable);
    const std::vector<Tour> tours = listed({problem, seed, 1, 1, Isa::scalar});
    ASSERT_EQ(sorted(tours), support::brute_force(problem)) << seed;
    for (const Isa isa : supported_isas()) ASSERT_EQ(listed({problem, seed, 1, 1, isa}), tours) << seed;

    const int slices = 2 + static_cast<int>(random.below(5));
    std::vector<Tour> of_slices;
    for (int slice = 1; slice <= slices; ++slice) {
      std::ranges::copy(listed({problem, seed, slice, slices}), std::back_inserter(of_slices));
    }
    ASSERT_EQ(sorted(of_slices), sorted(tours)) << seed;

    const std::uint64_t first = random.below(tours.size() + 1), second = first + random.below(tours.size() + 1);
    const RunSpec job{"enumerate", problem, seed, Format::raw};
    ASSERT_EQ(streamed(job, {first, second, kNoLimit}, random), as_raw(tours)) << seed;
  }
}

TEST(Join, MeetsConditionsOnMoves) {
  support::ProblemKinds kinds = kJoinable;
  kinds.move_conditions = true;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random, kinds);
    ASSERT_EQ(sorted(listed({problem, seed})), support::brute_force(problem)) << seed << ": " << describe(problem);
  }
}

// These boards have stems, and are too large for brute force. Many moves of one tour leave few for the search.
TEST(Join, MeetsConditionsInAndAroundItsStems) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Problem problem{.board = Board(3, 22), .closed = seed % 2 == 0};
    const Tour tour = solve(problem, seed).tour;
    for (std::size_t step = problem.closed ? 0 : 1; step < tour.size(); ++step) {
      if (random.below(5) < 3) problem.require(tour[(step + tour.size() - 1) % tour.size()], tour[step]);
    }
    if (seed % 3 == 0) problem.pin_end(tour.back());
    std::vector<Tour> searched;
    search::for_each_in_move_order(problem, kKnightMoves, {}, [&](const Tour& found) {
      searched.push_back(found);
      return true;
    });
    ASSERT_FALSE(searched.empty());
    ASSERT_EQ(sorted(listed({problem, seed})), searched) << seed;
  }
}

TEST(Join, AgreesWithPublishedCounts) {
  EXPECT_EQ(counted({{.board = Board(1, 1)}, 0}), 1);
  EXPECT_EQ(counted({{.board = Board(5, 5)}, 0}), 1728);
  EXPECT_EQ(counted({{.board = Board(6, 6), .closed = true}, 0}), 9862);
  EXPECT_EQ(counted({{.board = Board(6, 6), .pins = {{0, 14}}, .closed = true}, 0}), 2 * 9862);
  EXPECT_EQ(counted({{.board = Board(6, 6), .pins = {{0, 0}}}, 0}), 524486);
  EXPECT_EQ(counted({{.board = Board(3, 20), .closed = true}, 0}), 1448416);
  EXPECT_EQ(counted({{.board = Board(3, 22), .closed = true}, 0}), 14060048);  // 66 squares, so it has stems
}

// The squares of a random path that seldom meets itself: more than 64, but with moves few enough for brute force.
Problem thin_problem(Random& random) {
  const Board whole(16, 16);
  const int squares = 65 + static_cast<int>(random.below(6));
  Tour tour;
  while (std::ssize(tour) < squares) {
    if (tour.empty() || random.below(2000) == 0) tour = {static_cast<Square>(random.below(256))};
    const Neighbours choices = whole.neighbours(tour.back());
    const Square next = choices[static_cast<int>(random.below(choices.size()))];
    const auto meetings = std::ranges::count_if(tour, [&](Square square) { return whole.is_move(square, next); });
    if (std::ranges::count(tour, next) == 0 && (meetings == 1 || (meetings == 2 && random.below(8) == 0)))
      tour.push_back(next);
  }
  std::vector<Square> holes;
  for (Square cell = 0; cell < whole.cells(); ++cell) {
    if (std::ranges::count(tour, cell) == 0) holes.push_back(cell);
  }
  Problem problem{.board = Board(16, 16, holes)};
  const std::uint64_t kind = random.below(4);
  if (kind == 0) problem.undirected = true;
  if (kind == 1) problem.pin_end(tour[squares - 1]);
  if (kind == 2) problem.pin_prefix(std::span(tour).first(2));
  return problem;
}

TEST(Join, GoesThroughEveryStem) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const Problem problem = thin_problem(random);
    const std::vector<Tour> tours = listed({problem, seed});
    ASSERT_EQ(sorted(tours), support::brute_force(problem)) << seed;
    std::vector<std::uint64_t> limits{random.below(tours.size()), random.below(tours.size()), kNoLimit};
    std::ranges::sort(limits);
    ASSERT_EQ(streamed({"enumerate", problem, seed, Format::raw}, limits, random), as_raw(tours)) << seed;
    ASSERT_EQ(counted({problem, seed, 1, 2}) + counted({problem, seed, 2, 2}), tours.size()) << seed;
  }
}

std::vector<Tour> fetched(TourNumbers& numbers, const mpz_class& first, std::size_t count) {
  std::vector<Tour> tours;
  const auto keep = [&](const TourBatch& batch) {
    for (std::size_t i = 0; i < batch.size; ++i) batch.copy_tour(i, tours.emplace_back());
  };
  numbers.fetch(first, count, keep, {});
  return tours;
}

// Holds some random numbers, and those at the end, against the plain listing.
void expect_numbered_as_listed(const Problem& problem, std::uint64_t seed, Random& random) {
  SCOPED_TRACE(describe(problem) + ", seed " + std::to_string(seed));
  const std::vector<Tour> tours = listed({problem, seed});
  TourNumbers numbers(problem, seed, {});
  if (seed % 2 == 0) {
    ASSERT_EQ(numbers.count({}), tours.size());
  }
  for (int round = 0; round < 4 && !tours.empty(); ++round) {
    const std::size_t number = round == 2 ? tours.size() - 1 : random.below(tours.size());
    Tour tour = tours[number];
    if (problem.counts_cycles()) std::rotate(tour.begin(), tour.begin() + round % std::ssize(tour), tour.end());
    if (problem.ignores_direction() && round % 2 == 1) std::ranges::reverse(tour);
    ASSERT_EQ(numbers.number_of(tour, {}), number);

    const std::vector<Tour> rest(tours.begin() + static_cast<std::ptrdiff_t>(number), tours.end());
    ASSERT_EQ(fetched(numbers, number, 1), std::vector<Tour>{tours[number]});
    if (round > 0) continue;
    std::vector<Tour> of_slices;
    const int slices = 1 + static_cast<int>(random.below(3));
    for (int slice = 1; slice <= slices; ++slice) {
      JoinSource source(problem, seed, slice, slices, supported_isas()[random.below(supported_isas().size())]);
      source.go_to(numbers.place_of(number, {}).value());
      JoinSource resumed(problem, seed, slice, slices);
      resumed.load(source.save());
      std::ranges::copy(listed(std::move(slice % 2 == 1 ? source : resumed)), std::back_inserter(of_slices));
    }
    ASSERT_EQ(sorted(of_slices), sorted(rest));
  }
  ASSERT_FALSE(numbers.place_of(tours.size(), {}));
  ASSERT_EQ(numbers.count({}), tours.size());
}

TEST(Numbers, AreThePlacesInTheListing) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    support::ProblemKinds kinds = kJoinable;
    kinds.move_conditions = seed % 3 == 0;
    kinds.pieces = kinds.graphs = seed % 5 < 2;
    const Problem problem = support::random_problem(random, kinds);
    if (honours(abilities::kJoin, problem)) expect_numbered_as_listed(problem, seed, random);
  }
}

TEST(Numbers, GoOnAcrossStems) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    expect_numbered_as_listed(thin_problem(random), seed, random);

    // Required moves leave a long board few tours, in several stems.
    Problem problem{.board = Board(3, seed < 2 ? 24 : 22), .closed = seed < 2, .undirected = seed == 3};
    const Tour tour = solve(problem, seed).tour;
    for (std::size_t step = problem.closed ? 0 : 1; step < tour.size(); ++step) {
      if (random.below(4) < (problem.closed ? 2 : 3))
        problem.require(tour[(step + tour.size() - 1) % tour.size()], tour[step]);
    }
    if (seed == 1) problem.pin_start(tour[5]);
    if (seed == 2) problem.pin_end(tour.back());
    expect_numbered_as_listed(problem, seed, random);
  }
}

// The frontier's counts of the cuts against the join's own, at the first and last tour of each cut.
void expect_marks_at_cuts(const Problem& problem, const Control& control) {
  SCOPED_TRACE(describe(problem));
  const JoinSource source(problem, 0);
  if (source.exhausted() || !source.walk().is_on_stem()) return;
  const auto stem = source.cuts_of(source.walk());
  if (stem->cuts() == 0 || stem->remainder->size() < 8) return;
  StemNumbers numbers(stem, nullptr, {});
  numbers.mark_all(control);
  std::uint64_t before = 0;
  for (std::uint64_t position = 0, effort = 0; position < stem->cuts(); ++position) {
    const std::optional<join::JoinCut> cut = stem->cut_at(position);
    if (!cut) continue;
    const join::CutProduct product(*stem->remainder, *cut, effort);
    if (product.tours() == 0) continue;
    for (const std::uint64_t within : {std::uint64_t{0}, product.tours() - 1}) {
      const JoinPlace place = numbers.place_of(before + within, {}).value();
      ASSERT_EQ(std::pair(place.position, place.tours), std::pair(position, within));
      Tour tour;
      product.expand(active_isa(), within, 1, [&](const TourBatch& batch) { batch.copy_tour(0, tour); });
      ASSERT_EQ(numbers.number_of(tour, {}), before + within);
    }
    before += product.tours();
  }
  ASSERT_EQ(numbers.total({}), before);
}

TEST(Numbers, TheFrontierCountsEveryCut) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    support::ProblemKinds kinds = kJoinable;
    kinds.move_conditions = seed % 3 == 0;
    kinds.pieces = kinds.graphs = seed % 2 == 0;
    const Problem problem = support::random_problem(random, kinds);
    if (honours(abilities::kJoin, problem)) expect_marks_at_cuts(problem, {});
  }
  expect_marks_at_cuts({.board = Board(6, 6), .closed = true}, {});
  expect_marks_at_cuts({.board = Board(5, 8), .closed = true}, {});
}

// Under this cap the cuts are counted in several passes, and a mark stands for many.
TEST(Numbers, DoNotDependOnTheCap) {
  const Problem problem{.board = Board(7, 8), .closed = true};
  const JoinSource source(problem, 0);
  StemNumbers numbers(source.cuts_of(source.walk()), nullptr, {});
  numbers.mark_all({.memory = 40 << 20, .host_bytes = resident_bytes()});
  EXPECT_EQ(numbers.total({}), 34524432316);  // OEIS A193054
  EXPECT_EQ(numbers.place_of(10'000'000, {})->text(), TourNumbers(problem, 0, {}).place_of(10'000'000, {})->text());
}

TEST(Numbers, PassAWordOnALongBoard) {
  const Problem problem{.board = Board(3, 56), .closed = true};
  TourNumbers numbers(problem, 0, {});
  const mpz_class last = numbers.count({}) - 1;
  ASSERT_FALSE(last.fits_ulong_p());
  const std::vector<Tour> tours = fetched(numbers, last - 1, 3);
  ASSERT_EQ(tours.size(), 2);
  EXPECT_TRUE(support::is_tour(problem, tours[1]));
  EXPECT_EQ(numbers.number_of(tours[1], {}), last);
}

TEST(Join, LargeCutsGiveDistinctToursInTheirWrittenForm) {
  constexpr std::size_t kTours = 10'000;
  Random random(0);
  for (const Problem& problem :
       {Problem{.closed = true}, Problem{.undirected = true}, Problem{.board = Board(7, 9), .pins = {{0, 0}, {62, 62}}},
        Problem{.board = Board(10, 10), .pins = {{99, 44}}, .closed = true},
        Problem{.board = Board(12, 12), .closed = true}, Problem{.board = Board(3, 50)}}) {
    const std::vector<Tour> tours = listed({problem, 1}, kTours);
    EXPECT_EQ(std::set(tours.begin(), tours.end()).size(), kTours) << describe(problem);
    for (const Tour& tour : tours) {
      ASSERT_TRUE(support::is_tour(problem, tour)) << describe(problem);
      ASSERT_EQ(canonical_form(problem, tour), tour) << describe(problem);
    }
    EXPECT_TRUE(streamed({"enumerate", problem, 1, Format::raw}, {1, 4097, 5555, kTours}, random) == as_raw(tours));
  }
}

TEST(Join, SlicesAreEvenAndTheShareIsTrue) {
  const Problem problem{.board = Board(6, 7), .closed = true};
  constexpr double kAll = 1067638;
  for (int slice = 1; slice <= 4; ++slice)
    EXPECT_NEAR(static_cast<double>(counted({problem, 0, slice, 4})), kAll / 4, kAll / 20);
  JoinSource source(problem, 0);
  double tours = 0;
  drain(source, [&](const TourBundle& bundle) {
    tours += static_cast<double>(bundle.size);
    return tours < kAll / 2;
  });
  EXPECT_NEAR(source.share_done(), 0.5, 0.1);
  for (const int slice : {1, 500, 10'000}) EXPECT_EQ(listed({{.closed = true}, 0, slice, 10'000}, 1).size(), 1);
}

TEST(Join, RefusesWhatItDoesNotHonour) {
  EXPECT_THROW(JoinSource({.pins = {{5, 1}}}, 0), InputError);
  EXPECT_THROW(JoinSource({.classes = true}, 0), InputError);
  EXPECT_THROW(JoinSource({.strict_warnsdorff = true}, 0), InputError);
}

TEST(Join, ListsWhatBruteForceFindsOnAnyGraphWithTwoColours) {
  support::ProblemKinds kinds = kJoinable;
  kinds.pieces = kinds.graphs = true;
  int with_tours = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    kinds.move_conditions = seed % 3 == 0;
    const Problem problem = support::random_problem(random, kinds);
    if (problem.has_inner_clues()) continue;
    ASSERT_EQ(honours(abilities::kJoin, problem), problem.board.has_colours());
    if (!problem.board.has_colours()) continue;
    const std::vector<Tour> expected = support::brute_force(problem);
    ASSERT_EQ(sorted(listed(JoinSource(problem, seed, 1, 1))), expected) << seed << ": " << describe(problem);
    with_tours += expected.empty() ? 0 : 1;
  }
  EXPECT_GT(with_tours, 200);
}

// OEIS A003763. There are many stems.
TEST(Join, CountsTheWazirsClosedTours) {
  EXPECT_EQ(counted(JoinSource({.board = Board(8, 8, {}, parse_piece("wazir"), Wrap::none), .closed = true}, 0, 1, 1)),
            4638576);
}

}  // namespace
}  // namespace ktour
