#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "frontier/frontier.hpp"
#include "frontier/stepper.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

void collect_tours(const FrontierRules& rules, FrontierState state, std::vector<std::uint32_t>& choices,
                   std::vector<Tour>& tours) {
  if (std::ssize(choices) == rules.steps()) {
    EXPECT_EQ(state, FrontierRules::start());
    for (int which = 0; which < rules.tours_per_walk(); ++which) tours.push_back(rules.tour(choices, which));
    return;
  }
  std::vector<FrontierRules::Successor> successors;
  rules.successors(static_cast<int>(choices.size()), state, successors);
  for (const auto& successor : successors) {
    choices.push_back(successor.choice);
    collect_tours(rules, successor.state, choices, tours);
    choices.pop_back();
  }
}

TEST(FrontierRules, WalksAreExactlyTheTours) {
  Random random(1);
  for (int round = 0; round < 1500; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false});
    std::vector<std::uint32_t> choices;
    std::vector<Tour> tours;
    collect_tours(FrontierRules(problem), FrontierRules::start(), choices, tours);
    std::ranges::sort(tours);
    ASSERT_EQ(tours, support::brute_force(problem)) << describe(problem) << ", round " << round;
  }
}

TEST(FrontierRules, MergedStatesCountTheClosedToursOf3x20) {
  const FrontierRules rules({.board = Board(3, 20), .closed = true});
  std::map<FrontierState, std::uint64_t> level{{FrontierRules::start(), 1}};
  std::vector<FrontierRules::Successor> successors;
  for (int step = 0; step < rules.steps(); ++step) {
    std::map<FrontierState, std::uint64_t> next;
    for (const auto& [state, count] : level) {
      rules.successors(step, state, successors);
      for (const auto& successor : successors) next[successor.state] += count;
    }
    level = std::move(next);
  }
  EXPECT_EQ(level[FrontierRules::start()], 1448416U);  // OEIS A070030
}

TEST(FrontierRules, RefusesWhatNeedsTheOrderOfSteps) {
  EXPECT_THROW(FrontierRules({.board = Board(5, 5), .pins = {{4, 12}}}), InputError);
  EXPECT_THROW(FrontierRules({.board = Board(5, 5), .classes = true}), InputError);
  EXPECT_THROW(FrontierRules({.board = Board(5, 5), .strict_warnsdorff = true}), InputError);
}

TEST(FrontierRules, RefusesAFrontierThatHasNoRoom) {
  EXPECT_THROW(FrontierRules({.board = Board(20, 20), .closed = true}), ResourceError);
}

}  // namespace
}  // namespace ktour
