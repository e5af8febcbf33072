// Required moves, forbidden moves and symmetry in the search, and other pieces, wraps and graphs.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "jobs/search_source.hpp"
#include "search/bundles.hpp"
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
      support::append_tours(quantum->bundles, found.tours);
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
  if (!problem.board.is_plain()) return expected.size();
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

TEST(AnyGraph, TheSearchFindsWhatBruteForceFinds) {
  int with_tours = 0, odd_cycles = 0;
  for (std::uint64_t seed = 0; seed < 800 && !HasFailure(); ++seed) {
    Random random(seed);
    const Problem problem =
        support::random_problem(random, {.move_conditions = seed % 3 == 0, .pieces = true, .graphs = true});
    if (expect_brute_force(problem, seed) == 0) continue;
    ++with_tours;
    odd_cycles += problem.closed && problem.length() % 2 == 1 ? 1 : 0;
  }
  EXPECT_GT(with_tours, 400);
  EXPECT_GT(odd_cycles, 20);
}

TEST(AnyGraph, EverySymmetryGivesWhatBruteForceFinds) {
  std::set<std::tuple<std::string_view, bool, int>> kinds_with_tours;
  for (std::uint64_t seed = 0; seed < 1200 && !HasFailure(); ++seed) {
    Random random(seed);
    const Problem problem =
        support::random_problem(random, {.move_conditions = seed % 2 == 0, .symmetry = true, .pieces = true});
    if (expect_brute_force(problem, seed) > 0 && problem.length() > 3) {
      kinds_with_tours.emplace(name_of(*problem.symmetry), problem.closed, problem.length() % 2);
    }
  }
  EXPECT_EQ(kinds_with_tours.size(), 21);  // a quarter turn keeps only cycles, and only those of even length
}

// The same board as a graph, with its squares in a random order.
Board shuffled_graph(const Board& board, Random& random) {
  Tour place;
  std::vector<std::string> names;
  for (Square square = 0; square < board.cells(); ++square) {
    place.insert(place.begin() + static_cast<int>(random.below(square + 1)), square);
    names.push_back(std::to_string(square));
  }
  std::vector<Edge> edges;
  for (Square square = 0; square < board.cells(); ++square) {
    for (const Square other : board.neighbours(square)) edges.emplace_back(place[square], place[other]);
  }
  return Board::of_graph(names, edges);
}

// OEIS A096970, A269561, A140519, A003763, A270273 and A001230.
TEST(AnyGraph, BoardsAndTheirShuffledGraphsAgreeWithPublishedCounts) {
  const auto board = [](int rows, int cols, const char* piece, Wrap wrap = Wrap::none) {
    return Board(rows, cols, {}, parse_piece(piece), wrap);
  };
  Random random(2);
  for (auto [problem, count] : {std::pair{Problem{.board = board(4, 4, "0,1+0,2+0,3"), .closed = true}, 284112},
                                {{.board = board(3, 3, "king")}, 784},
                                {{.board = board(5, 5, "king"), .closed = true}, 2462064},
                                {{.board = board(6, 6, "wazir"), .closed = true}, 1072},
                                {{.board = board(5, 6, "wazir", Wrap::both), .closed = true}, 145210},
                                {{.board = Board(6, 6), .closed = true}, 9862}}) {
    EXPECT_EQ(count_of(problem), count) << describe(problem);
    problem.board = shuffled_graph(problem.board, random);
    EXPECT_EQ(count_of(problem), count) << describe(problem);
  }
}

// A wheel's cycles leave out one edge of its rim each. Its paths from the hub go either way round.
TEST(AnyGraph, TheDegreeMayBe64ButNoMore) {
  const auto wheel = [](int rim) {
    std::vector<std::string> names{"hub"};
    std::vector<Edge> edges;
    for (Square vertex = 1; vertex <= rim; ++vertex) {
      names.push_back(std::to_string(vertex));
      edges.insert(edges.end(), {{0, vertex}, {vertex, vertex % rim + 1}});
    }
    return Board::of_graph(names, edges);
  };
  for (const auto& [problem, count] : {std::pair{Problem{.board = wheel(64), .closed = true}, 64U},
                                       {{.board = wheel(64), .pins = {{0, 0}}}, 128U},
                                       {{.board = wheel(41), .closed = true}, 41U}}) {
    const std::vector<Tour> tours = search_all(search::SearchContext(problem), Purpose::list, 0).tours;
    EXPECT_EQ(tours.size(), count);
    EXPECT_EQ(std::set(tours.begin(), tours.end()).size(), count);
    for (const Tour& tour : tours) ASSERT_TRUE(support::is_tour(problem, tour));
  }
  EXPECT_THROW(count_of({.board = wheel(65)}), InputError);
}

// Too large for brute force, so the symmetric tours are picked out of all. The second needs two words.
TEST(AnyGraph, SymmetricToursAreThoseOfAllToursThatHaveTheSymmetry) {
  for (const Problem& all : {Problem{.board = Board(3, 5, {}, parse_piece("king"), Wrap::none), .closed = true},
                             Problem{.board = Board(2, 34, {}, parse_piece("wazir"), Wrap::cols), .closed = true},
                             Problem{.board = Board(4, 4, {}, parse_piece("king"), Wrap::none), .closed = true},
                             Problem{.board = Board(5, 5, {}, parse_piece("wazir"), Wrap::both), .closed = true},
                             Problem{.board = Board(5, 6, {}, parse_piece("wazir"), Wrap::none)}}) {
    const std::vector<Tour> tours = search_all(search::SearchContext(all), Purpose::list).tours;
    for (const Symmetry symmetry : kNamedSymmetries) {
      if (!symmetry.keeps(all.board)) continue;
      Problem problem = all;
      problem.symmetry = symmetry;
      std::vector<Tour> expected = tours;
      std::erase_if(expected, [&](const Tour& tour) { return !is_symmetric(all.board, tour, all.closed, symmetry); });
      EXPECT_EQ(search_all(search::SearchContext(problem), Purpose::list).tours, expected) << describe(problem);
    }
  }
}

}  // namespace
}  // namespace ktour
