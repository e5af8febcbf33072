#include "board/problem_options.hpp"

#include <gtest/gtest.h>

namespace ktour {
namespace {

TEST(ProblemOptions, NoTwoRowsShareANameAFeatureOrAField) {
  for (const ProblemOption& one : problem_options()) {
    for (const ProblemOption& other : problem_options()) {
      if (&one == &other) continue;
      EXPECT_NE(one.name, other.name);
      EXPECT_FALSE(one.given_in == other.given_in) << one.name;
      if (!one.has_own_field()) continue;
      EXPECT_FALSE(one.kept_in == other.kept_in || one.feature == other.feature) << one.name;
    }
  }
}

TEST(ProblemOptions, ASwitchGivesItsOwnFeatureAndNoOther) {
  for (const ProblemOption& option : problem_options()) {
    if (!option.value.empty()) continue;
    ProblemSpec spec;
    spec.*std::get<bool ProblemSpec::*>(option.given_in.value()) = true;
    Problem problem;
    for (const ProblemOption& each : problem_options()) each.apply(spec, problem);
    EXPECT_TRUE(honours({"it", {option.feature.value()}}, problem)) << option.name;
    EXPECT_EQ(why_refused({"it", {}}, problem), "it cannot be used with ‹" + std::string(option.name) + "›");
  }
}

TEST(ProblemOptions, RelabellingMovesEverySquareOfTheConditions) {
  Problem problem{Board(5, 5)}, turned{Board(5, 5)};
  problem.pin(3, 1);
  problem.require(0, 7);
  problem.forbid(0, 11);
  turned.pin(3, 23);
  turned.require(24, 17);
  turned.forbid(24, 13);
  problem.closed = turned.closed = true;
  EXPECT_EQ(relabelled(problem, problem.board, [](Square square) { return 24 - square; }), turned);
}

}  // namespace
}  // namespace ktour
