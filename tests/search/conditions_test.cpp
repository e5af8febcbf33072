// Required moves, forbidden moves and symmetry in the search.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "jobs/search_source.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

struct Found {
  std::vector<Tour> tours;  // sorted
  std::uint64_t count = 0;
};

// The queue is saved and loaded after the first quanta of each slice.
Found search_all(const search::SearchContext& context, Purpose purpose, std::optional<int> depth = {}, int slices = 1) {
  const Plan plan = make_plan(context, purpose, depth, slices, {});
  Found found;
  for (int slice = 1; slice <= slices; ++slice) {
    WorkQueue queue(context, plan, purpose, {slice, slices});
    for (int quanta = 0; const auto quantum = queue.begin_quantum(); ++quanta) {
      quantum->run();
      queue.finish_quantum(*quantum);
      for (const TourBundle& bundle : quantum->bundles) {
        for (std::size_t i = 0; i < bundle.size; ++i) bundle.all().copy_tour(i, found.tours.emplace_back());
      }
      if (quanta == 2) queue.load(queue.save());
    }
    found.count += queue.tours();
  }
  std::ranges::sort(found.tours);
  return found;
}

std::uint64_t count_of(const Problem& problem) {
  return search_all(search::SearchContext(problem), Purpose::count).count;
}

class ImpatientOracle : public MethodOracle {
 public:
  ImpatientOracle() : MethodOracle({}) {}
  search::Effort patience() const override { return 20'000; }
};

// Returns the number of tours.
std::size_t expect_brute_force(const Problem& problem, std::uint64_t seed) {
  SCOPED_TRACE(fmt::format("{}: {}", seed, describe(problem)));
  Random random(seed, 1);
  const std::vector<Tour> expected = support::brute_force(problem);
  const ImpatientOracle oracle;
  const search::SearchContext context(problem, seed, active_isa(), seed % 4 == 0 ? &oracle : nullptr);
  const std::array<std::optional<int>, 6> depths{0, 0, 1, 4, 30, std::nullopt};
  const std::optional<int> depth = depths[random.below(depths.size())];
  const int slices = 1 + static_cast<int>(random.below(3));
  EXPECT_EQ(search_all(context, Purpose::list, depth, slices).tours, expected);
  EXPECT_EQ(search_all(context, Purpose::count, depth, slices).count, expected.size());
  std::vector<Tour> walked;
  search::for_each_in_move_order(problem, kKnightMoves, {}, [&](const Tour& tour) {
    walked.push_back(tour);
    return true;
  });
  std::ranges::sort(walked);
  EXPECT_EQ(walked, expected);
  return expected.size();
}

TEST(Conditions, RequiredAndForbiddenMovesGiveWhatBruteForceFinds) {
  int with_tours = 0;
  for (std::uint64_t seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    Random random(seed);
    with_tours += expect_brute_force(support::random_problem(random, {.move_conditions = true}), seed) > 0 ? 1 : 0;
  }
  EXPECT_GT(with_tours, 300);
}

TEST(Conditions, EverySymmetryGivesWhatBruteForceFinds) {
  std::set<std::pair<std::string_view, bool>> kinds_with_tours;
  for (std::uint64_t seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random, {.move_conditions = true, .symmetry = true});
    if (expect_brute_force(problem, seed) > 0 && problem.length() > 1) {
      kinds_with_tours.emplace(name_of(*problem.symmetry), problem.closed);
    }
  }
  EXPECT_EQ(kinds_with_tours.size(), 11);  // all but open tours with a quarter turn
}

// The vector kernel sees these on a board that fits one word, and on one that does not.
TEST(Conditions, AMoveIsEitherMadeOrNot) {
  Random random(1);
  for (Problem problem : {Problem{.board = Board(6, 6), .closed = true}, Problem{.board = Board(5, 6)},
                          Problem{.board = Board(6, 6), .strict_warnsdorff = true},
                          Problem{.board = Board(3, 22), .pins = {{0, 0}, {1, 24}, {2, 4}, {3, 28}}, .closed = true}}) {
    for (std::uint64_t all = count_of(problem); all > 0 && problem.required.size() + problem.forbidden.size() < 12;) {
      const auto from = static_cast<Square>(random.below(problem.board.cells()));
      const Neighbours choices = problem.board.neighbours(from);
      const Square to = choices[static_cast<int>(random.below(choices.size()))];
      if (problem.is_required(from, to) || problem.is_forbidden(from, to)) continue;
      Problem with = problem, without = problem;
      with.require(from, to);
      without.forbid(from, to);
      const std::uint64_t made = count_of(with), unmade = count_of(without);
      ASSERT_EQ(made + unmade, all) << describe(with);
      problem = 2 * made > unmade ? with : without;
      all = 2 * made > unmade ? made : unmade;
    }
  }
}

// Knuth, The Art of Computer Programming, pre-fascicle 8a, answer 138; Jelliss, Knight's Tour Notes; OEIS A328340.
TEST(Conditions, SymmetricToursAgreeWithPublishedCounts) {
  const auto closed = [](int rows, int cols, Symmetry symmetry, bool classes = false) {
    return Problem{.board = Board(rows, cols), .closed = true, .classes = classes, .symmetry = symmetry};
  };
  for (const auto& [problem, count] : {std::pair{closed(3, 22, kHalfTurn), 2604},
                                       {closed(6, 6, kHalfTurn), 78},
                                       {closed(6, 7, kHalfTurn), 564},
                                       {closed(7, 8, kHalfTurn), 21968},
                                       {closed(5, 10, kLeftRight), 2266},
                                       {closed(6, 9, kTopBottom), 20582},
                                       {closed(6, 6, kQuarterTurn, true), 5},
                                       {{.board = Board(4, 13), .classes = true, .symmetry = kHalfTurn}, 2821}}) {
    const std::vector<Tour> tours = search_all(search::SearchContext(problem), Purpose::list).tours;
    EXPECT_EQ(std::set(tours.begin(), tours.end()).size(), count) << describe(problem);
    EXPECT_EQ(count_of(problem), count) << describe(problem);
    for (std::size_t i = 0; i < tours.size(); i += 17) ASSERT_TRUE(support::is_tour(problem, tours[i]));
  }
}

}  // namespace
}  // namespace ktour
