// A listing that asks the other methods for help.
#include <gmock/gmock.h>

#include <deque>
#include <set>

#include "jobs/search_source.hpp"
#include "search/bundles.hpp"
#include "search/consult.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using search::Advice;
using search::Effort;

// The real answers, with their cost added up. It can be made impatient, and to withhold some of them.
class WatchedOracle : public MethodOracle {
 public:
  explicit WatchedOracle(std::optional<Effort> short_patience = {}, const Control& control = {})
      : MethodOracle(control), short_patience_(short_patience) {}

  Advice decide(const Problem& problem, std::uint64_t seed, Effort effort) const override {
    ++questions;
    if (short_patience_ && scramble(seed + problem.pins.size()) % 3 == 0) return {};
    Advice advice = MethodOracle::decide(problem, seed, short_patience_ ? 1 << (scramble(seed) % 20) : effort);
    spent += advice.effort;
    if (short_patience_) advice.effort = 1;
    return advice;
  }
  Effort patience() const override { return short_patience_.value_or(MethodOracle::patience()); }

  mutable Effort spent = 0;
  mutable int questions = 0;

 private:
  std::optional<Effort> short_patience_;
};

struct Listing {
  std::vector<Tour> tours;
  std::uint64_t nodes = 0;
};

struct Schedule {
  std::size_t ahead = 1;  // quanta that run before the first is finished, as on many threads
  int resume_every = 0;
  std::size_t limit = SIZE_MAX;
};

Listing list(const search::SearchContext& context, const Plan& plan, Slice slice, Schedule schedule) {
  std::optional<WorkQueue> queue(std::in_place, context, plan, Purpose::list, slice);
  std::deque<std::unique_ptr<Quantum>> begun;
  Listing listing;
  for (int finished = 1; !queue->exhausted() && listing.tours.size() < schedule.limit; ++finished) {
    for (std::unique_ptr<Quantum> next; begun.size() < schedule.ahead && (next = queue->begin_quantum());) {
      begun.emplace_back(std::move(next))->run();
    }
    queue->finish_quantum(*begun.front());
    support::append_tours(begun.front()->bundles, listing.tours);
    begun.pop_front();
    if (schedule.resume_every > 0 && finished % schedule.resume_every == 0) {
      const std::string saved = queue->save();
      begun.clear();
      queue.emplace(context, plan, Purpose::list, slice).load(saved);
    }
  }
  listing.nodes = queue->nodes();
  return listing;
}

TEST(Oracle, ForcedHelpLosesAndRepeatsNoTour) {
  int questions = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const Problem problem = support::random_problem(random);
    const WatchedOracle oracle(static_cast<Effort>(random.below(seed % 2 == 0 ? 60 : 3000)));
    const search::SearchContext context(problem, seed, active_isa(), &oracle);
    const int slices = 1 + static_cast<int>(random.below(2));
    const Plan plan = make_plan(context, Purpose::list, static_cast<int>(random.below(6)), slices, {});
    std::vector<Tour> tours;
    for (int slice = 1; slice <= slices; ++slice) {
      const Listing plain = list(context, plan, {slice, slices}, {});
      const Listing busy = list(context, plan, {slice, slices}, {.ahead = 5, .resume_every = seed % 4 == 0 ? 7 : 0});
      ASSERT_EQ(busy.tours, plain.tours) << seed << ": " << describe(problem);
      tours.insert(tours.end(), plain.tours.begin(), plain.tours.end());
    }
    std::ranges::sort(tours);
    ASSERT_EQ(tours, support::brute_force(problem)) << seed << ": " << describe(problem);
    questions += oracle.questions;
  }
  EXPECT_GT(questions, 5000);
}

// Closed tours of a square board whose holes, and mostly its conditions, the main diagonal keeps.
Problem mirrored_problem(Random& random) {
  const std::array<std::pair<const char*, int>, 4> kinds{{{"knight", 5}, {"wazir", 6}, {"wazir", 5}, {"king", 4}}};
  const auto [piece, side] = kinds[random.below(kinds.size())];
  const auto image = [side = side](Square square) { return square % side * side + square / side; };
  std::set<Square> holes;
  if (side == 4) holes.insert(side + 1);  // so that the king's corner has two neighbours
  for (std::size_t wanted = (side == 6 ? 8 : side == 5 ? 1 : 3) + random.below(4); holes.size() < wanted;) {
    const auto hole = static_cast<Square>(1 + random.below(side * side - 1));
    holes.insert({hole, image(hole)});
  }
  Problem problem{.board = Board(side, side, {holes.begin(), holes.end()}, parse_piece(piece), Wrap{}), .closed = true};
  const auto from = static_cast<Square>(random.below(side * side));
  if (holes.contains(from) || random.below(2) == 0) return problem;
  const auto add = random.below(2) == 0 ? &Problem::require : &Problem::forbid;
  for (const Square to : problem.board.neighbours(from)) {
    (problem.*add)(from, to);
    if (random.below(8) > 0) (problem.*add)(image(from), image(to));
    break;
  }
  return problem;
}

TEST(Oracle, CyclesAndTheirTwinsAreListedOnceWithAnyHelpAndAnyStops) {
  int with_twins = 0, odd = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    const Problem problem = mirrored_problem(random);
    if (find_obstacle(problem)) continue;
    const WatchedOracle oracle(static_cast<Effort>(random.below(seed % 2 == 0 ? 60 : 30'000)));
    const search::SearchContext context(problem, seed, active_isa(), &oracle);
    const int slices = 1 + static_cast<int>(random.below(3));
    const Plan made = make_plan(context, Purpose::list, static_cast<int>(random.below(12)), slices, {});
    if (!made.pivot && seed % 8 != 0) continue;
    const Plan plan = Plan::load(made.save(), problem.board);
    std::vector<Tour> tours;
    for (int slice = 1; slice <= slices; ++slice) {
      const Listing plain = list(context, made, {slice, slices}, {});
      const Listing busy = list(context, plan, {slice, slices}, {.ahead = 3, .resume_every = 5});
      ASSERT_EQ(busy.tours, plain.tours) << seed << ": " << describe(problem);
      tours.insert(tours.end(), plain.tours.begin(), plain.tours.end());
    }
    std::ranges::sort(tours);
    ASSERT_EQ(tours, support::brute_force(problem)) << seed << ": " << describe(problem);
    if (!plan.pivot || tours.empty()) continue;
    ++with_twins;
    odd += problem.length() % 2;
  }
  EXPECT_GT(odd, 15);
  EXPECT_GT(with_twins - odd, 15);
}

// With this many prefixes, most of the oracle's tours lie beyond the queue. OEIS A175855 gives the count.
TEST(Oracle, APrefixThatIsTakenEarlyIsListedOnce) {
  const WatchedOracle oracle(20'000);
  const search::SearchContext context({.board = Board(5, 8), .closed = true}, 0, active_isa(), &oracle);
  const Plan plan = make_plan(context, Purpose::list, 24, 1, {});
  ASSERT_GT(plan.size, 40'000);
  const std::vector<Tour> tours = list(context, plan, {}, {.resume_every = 10'000}).tours;
  EXPECT_EQ(tours.size(), 44'202);
  EXPECT_EQ(std::set(tours.begin(), tours.end()).size(), 44'202);
}

Problem on_map(std::initializer_list<std::string_view> rows) {
  std::vector<Square> holes;
  Square cell = 0;
  for (const std::string_view row : rows) {
    for (const char mark : row) {
      if (mark == '#') holes.push_back(cell);
      ++cell;
    }
  }
  return {Board(static_cast<int>(rows.size()), static_cast<int>(rows.begin()->size()), holes)};
}

// Without help, each of these takes over a hundred million nodes, or as long.
void expect_no_stall(const Problem& problem, std::size_t tours) {
  const WatchedOracle oracle;
  const search::SearchContext context(problem, 0, active_isa(), &oracle);
  const Plan plan = make_plan(context, Purpose::list, std::nullopt, 1, {});
  Listing listing = list(context, plan, {}, {.limit = 100});
  listing.tours.resize(std::min<std::size_t>(100, listing.tours.size()));
  EXPECT_EQ(std::set(listing.tours.begin(), listing.tours.end()).size(), tours) << describe(problem);
  for (const Tour& tour : listing.tours) {
    EXPECT_TRUE(support::is_tour(problem, tour) && canonical_form(problem, tour) == tour);
  }
  EXPECT_LT(listing.nodes, 10'000'000) << describe(problem);
  EXPECT_LT(oracle.spent, 2 * oracle.patience()) << describe(problem);
}

TEST(Oracle, ANarrowMapWithoutATourEndsAtOnce) {
  expect_no_stall(on_map({"#.......#.......", "................", ".......#..##....", ".......#..#....."}), 0);
  expect_no_stall(on_map({"#...#..#....##...#.#....", "#.......#.##....#......#", ".......##.....#.....#..#",
                          ".....#..#..#..#.#.......", "#...#.......#..........."}),
                  0);
}

TEST(Oracle, RareToursAreFound) {
  expect_no_stall(on_map({"..#.#........#.........#...", "#...#..##.....##.....###...", "...#..#.##..........##.....",
                          "#................#.........", "#.#..#........#........##.."}),
                  100);
  expect_no_stall({.board = Board(24, 24), .closed = true, .classes = true}, 100);
}

// Without variations, each of its tours takes a whole run of the solver.
TEST(Oracle, APuzzleGivesManyToursNearItsFirst) {
  Problem puzzle{.board = Board(12, 12)};
  const Tour answer = WatchedOracle().guess(puzzle, 1).tour;
  for (int step = 3; step < puzzle.length(); step += 7) puzzle.pin(step, answer.at(step));
  const MethodOracle patient({});
  const search::SearchContext context(puzzle, 0, active_isa(), &patient);
  const Plan plan = make_plan(context, Purpose::list, 2, 1, {});
  std::deque<search::Cursor> cursors;
  search::PrefixFeed feed{&plan, context.every_move};
  feed.fill(cursors, plan.size);
  ASSERT_TRUE(consult(context, {1, 10 * patient.patience(), patient.patience(), 50}, cursors, feed));
  std::set<Tour> tours;
  for (const search::Cursor& cursor : cursors) {
    if (support::is_tour(puzzle, cursor.path)) tours.insert(cursor.path);
  }
  EXPECT_GT(tours.size(), 40);
}

TEST(Oracle, AStoppedConsultationChangesNothing) {
  std::atomic<bool> stop = true;
  const WatchedOracle oracle(2, {&stop});
  const search::SearchContext context({.board = Board(3, 6)}, 1, active_isa(), &oracle);
  const Plan plan = make_plan(context, Purpose::list, 0, 1, {});
  WorkQueue queue(context, plan, Purpose::list);
  std::string before;
  while (oracle.questions == 0) {
    before = queue.save();
    const auto quantum = queue.begin_quantum();
    ASSERT_NE(quantum, nullptr);
    quantum->run();
    queue.finish_quantum(*quantum);
  }
  EXPECT_EQ(queue.save(), before);
}

}  // namespace
}  // namespace ktour
