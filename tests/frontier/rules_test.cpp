// The steps of a sweep on their own, without tables or threads.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "frontier/plan/order.hpp"
#include "support/brute_force.hpp"

namespace ktour::frontier {
namespace {

// A pattern's ones and twos, and a pairing. The first state and the last are all zero.
using State = std::tuple<Slots, Slots, Rank>;

class Rules {
 public:
  explicit Rules(const Problem& problem)
      : problem_(problem),
        graph_(problem),
        stars_(graph_.plain_count() ? std::vector<Star>() : simple_order(graph_).stars),
        sweep_(graph_, stars_) {}

  std::size_t steps() const { return sweep_.steps.size(); }

  // Calls visit(next state, a bit for each tip that is taken).
  template <class Visit>
  void for_each_successor(std::size_t step, State state, const Visit& visit) const {
    const Pattern from{std::get<0>(state), std::get<1>(state)};
    sweep_.steps[step].for_each_choice(from, [&](const StarChoice& choice, Pattern to, Rewiring rewiring) {
      const Rank pairing = pairings_.rewire(rewiring, std::get<2>(state));
      if (pairing != pairings_of(to.ends())) visit(State{to.ones, to.twos, pairing}, choice.tips);
    });
  }

  // Those that the walks through all the steps stand for, sorted.
  std::vector<Tour> tours() const {
    std::vector<Tour> tours;
    std::vector<std::uint32_t> choices;
    collect_tours({}, choices, tours);
    std::ranges::sort(tours);
    return tours;
  }

 private:
  void collect_tours(State state, std::vector<std::uint32_t>& choices, std::vector<Tour>& tours) const {
    if (choices.size() == steps()) {
      EXPECT_EQ(state, State());
      const int each = graph_.plain_count().value_or(graph_.tours_per_cycle());
      for (int direction = 0; direction < each; ++direction) tours.push_back(tour_of(choices, direction));
      return;
    }
    for_each_successor(choices.size(), state, [&](State next, std::uint32_t tips) {
      choices.push_back(tips);
      collect_tours(next, choices, tours);
      choices.pop_back();
    });
  }

  // The vertices round the cycle that the choices make, but for `origin`.
  Tour walk_from(Vertex origin, const std::vector<std::uint32_t>& choices, int direction) const {
    std::vector<Neighbours> next(graph_.id_limit());
    for (std::size_t step = 0; step < choices.size(); ++step) {
      for (std::uint32_t tips = choices[step]; tips != 0; tips &= tips - 1) {
        const Vertex centre = stars_[step].centre, tip = stars_[step].tips[std::countr_zero(tips)];
        next[centre].add(tip);
        next[tip].add(centre);
      }
    }
    Tour walk;
    for (Vertex from = origin, at = next[origin][direction]; at != origin;) {
      walk.push_back(at);
      from = std::exchange(at, next[at][next[at][0] == from ? 1 : 0]);
    }
    return walk;
  }

  Tour tour_of(const std::vector<std::uint32_t>& choices, int direction) const {
    Tour tour = problem_.prefix();
    if (graph_.plain_count()) return tour.empty() ? Tour{problem_.board.least_square()} : tour;
    if (graph_.degree(graph_.hub()) == 0) {
      const Vertex origin = problem_.pinned() ? problem_.pins.begin()->second : graph_.vertices().front();
      Tour cycle = walk_from(origin, choices, direction);
      cycle.insert(problem_.end() ? cycle.end() : cycle.begin(), origin);
      return canonical_form(problem_, cycle);
    }
    Tour walk = walk_from(graph_.hub(), choices, direction);
    if (tour.empty() ? problem_.end() == walk.front() : tour.back() != walk.front()) std::ranges::reverse(walk);
    tour.insert(tour.end(), walk.begin() + (tour.empty() ? 0 : 1), walk.end());
    return canonical_form(problem_, tour);
  }

  Problem problem_;
  HubGraph graph_;
  std::vector<Star> stars_;
  EdgeSchedule sweep_;
  Pairings pairings_;
};

TEST(FrontierRules, WalksAreExactlyTheTours) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false, round % 3 == 0});
    ASSERT_EQ(Rules(problem).tours(), support::brute_force(problem)) << describe(problem) << ", round " << round;
  }
}

TEST(FrontierRules, MergedStatesCountTheClosedToursOf3x20) {
  const Rules rules({.board = Board(3, 20), .closed = true});
  std::map<State, std::uint64_t> level{{State(), 1}};
  for (std::size_t step = 0; step < rules.steps(); ++step) {
    std::map<State, std::uint64_t> next;
    for (const auto& entry : level) {
      rules.for_each_successor(step, entry.first, [&](State to, std::uint32_t /*tips*/) { next[to] += entry.second; });
    }
    level = std::move(next);
  }
  EXPECT_EQ(level[State()], 1448416U);  // OEIS A070030
}

TEST(FrontierRules, RefusesWhatNeedsTheOrderOfSteps) {
  EXPECT_THROW(Rules({.board = Board(5, 5), .pins = {{4, 12}}}), InputError);
  EXPECT_THROW(Rules({.board = Board(5, 5), .strict_warnsdorff = true}), InputError);
}

TEST(FrontierRules, RefusesAFrontierThatHasNoRoom) {
  EXPECT_THROW(Rules({.board = Board(20, 20), .closed = true}), ResourceError);
}

}  // namespace
}  // namespace ktour::frontier
