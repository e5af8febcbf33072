#include <gmock/gmock.h>

#include <set>

#include "ktour/ktour.hpp"

namespace {

using ktour::ProblemSpec;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Api, SolvesOrSaysWhyNot) {
  ProblemSpec problem;
  problem.start = problem.square("3,4");
  const ktour::Answer answer = ktour::solve(problem);
  ASSERT_EQ(answer.tour.size(), 64);
  EXPECT_EQ(problem.name(answer.tour.front()), "d6");
  EXPECT_THAT(ktour::solve({.rows = 7, .columns = 7, .closed = true}).reason, HasSubstr("colour"));
}

// OEIS A165134 and A175881.
TEST(Api, Counts) {
  EXPECT_EQ(ktour::count({.rows = 5, .columns = 5}), "1728");
  EXPECT_EQ(ktour::count({.rows = 6, .columns = 10, .closed = true}, {.threads = 3}), "239187240144");
  EXPECT_EQ(ktour::count({.map = "1 . .\n. # .\n. . .\n"}), "2");
  EXPECT_THROW(ktour::count({.rows = 12, .columns = 12}), ktour::ResourceError);
}

TEST(Api, ACallbackGetsEveryTourOrStopsTheRun) {
  std::set<std::vector<int>> tours;
  const auto keep = [&](std::span<const int> tour) {
    return tours.emplace(tour.begin(), tour.end()).second && tours.size() < 2000;
  };
  EXPECT_EQ(ktour::enumerate({.rows = 5, .columns = 5}, keep), 1728);
  EXPECT_EQ(ktour::enumerate({.rows = 17, .columns = 17, .start = 288}, keep, {.threads = 4}), 2000 - 1728);
  EXPECT_EQ(tours.size(), 2000);
  EXPECT_EQ(tours.rbegin()->front(), 288);
}

TEST(Api, Samples) {
  std::set<std::vector<int>> tours;
  const auto keep = [&](std::span<const int> tour) {
    tours.emplace(tour.begin(), tour.end());
    return true;
  };
  EXPECT_EQ(ktour::sample({.rows = 5, .columns = 6, .closed = true}, 500, keep), 500);
  EXPECT_EQ(tours.size(), 8);
  EXPECT_EQ(ktour::sample({.rows = 4, .columns = 4}, 500, keep), 0);
}

TEST(Api, ProgressCanCancel) {
  std::atomic<bool> cancel = false;
  const ktour::Settings settings{.cancel = &cancel, .progress = [&](double share) { cancel = share >= 0; }};
  EXPECT_THROW(ktour::enumerate(
                   {}, [](std::span<const int> /*tour*/) { return true; }, settings),
               ktour::Stopped);
}

TEST(Api, ErrorsAreExceptions) {
  EXPECT_THAT([] { ktour::count({.rows = 0}); }, ThrowsMessage<ktour::InputError>(HasSubstr("at least 1")));
  EXPECT_THAT([] { ktour::solve({.prefix = {0, -5}}); }, ThrowsMessage<ktour::InputError>(HasSubstr("-5")));
  EXPECT_THROW(ktour::solve({.start = 64}), ktour::InputError);
  EXPECT_THROW(
      ktour::enumerate({}, [](std::span<const int> /*tour*/) -> bool { throw std::range_error("the caller's"); }),
      std::range_error);
}

}  // namespace
