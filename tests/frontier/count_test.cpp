#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "base/machine.hpp"
#include "frontier/count_by_frontier.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Problem kClosed6x10{.board = Board(6, 10), .closed = true};
const mpz_class kClosed6x10Tours("239187240144");  // OEIS A175881
const Problem kOpen6x7{.board = Board(6, 7)};
const mpz_class kOpen6x7Tours("779938932");  // OEIS A306282

Control with_room_for(std::uint64_t megabytes) { return {.memory = megabytes << 20, .host_bytes = resident_bytes()}; }

std::string saved(const FrontierCount& count) {
  std::string bytes;
  count.save([&](std::span<const char> part) { bytes.append(part.begin(), part.end()); });
  return bytes;
}

// Its own plan is another, so it goes wrong unless it takes the saved one.
FrontierCount restored(std::string_view bytes, const Problem& problem, const Control& control = {}) {
  FrontierCount count(problem, {.second_order = true});
  const auto read = [&](std::span<char> part) {
    if (bytes.size() < part.size()) throw std::out_of_range("read past the saved bytes");
    bytes.remove_prefix(bytes.copy(part.data(), part.size()));
  };
  EXPECT_EQ(count.restore(read, control), FrontierCount::Restored::all);
  return count;
}

// On one thread, each pause comes after one partition, so this measures the work that was left.
int pauses_to_finish(FrontierCount& count) {
  int pauses = 0;
  while (!count.work({}, 0)) ++pauses;
  return pauses;
}

// The cap is planned for, or else it is met only once the work has begun.
TEST(FrontierCount, UnderAnyCapIsRightOrRefused) {
  Random random(9);
  int counted = 0, refused = 0;
  for (int round = 0; round < 300; ++round) {
    const Problem problem = support::random_problem(random, {false, true, false, true, round % 3 == 0});
    const Control tight = with_room_for(std::uint64_t{1} << random.below(6));
    const int slices = round % 4;
    try {
      mpq_class sum;
      for (int slice = 1; slice <= std::max(1, slices); ++slice) {
        FrontierCount count(problem,
                            {.memory = tight.memory, .host_bytes = tight.host_bytes, .slice = slice, .slices = slices});
        count.work(round % 5 == 0 ? Control() : tight);
        sum += count.result().count + mpq_class(count.result().remainder) / count.result().divisor;
      }
      ASSERT_EQ(sum, support::brute_force(problem).size()) << describe(problem) << " in " << tight.memory;
      counted += sum > 0 ? 1 : 0;
    } catch (const ResourceError& error) {
      ASSERT_THAT(error.what(), HasSubstr("--memory"));
      ++refused;
    }
  }
  EXPECT_GT(counted, 20);
  EXPECT_GT(refused, 20);
}

TEST(FrontierCount, AgreesWithBruteForceInBothOrders) {
  Random random(4);
  for (int round = 0; round < 600; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false});
    ASSERT_EQ(count_by_frontier(problem, {}, {.second_order = round % 2 == 0}).count,
              support::brute_force(problem).size())
        << describe(problem) << ", round " << round;
  }
}

TEST(FrontierCount, AgreesWithTheQuickPublishedCountsEitherWayRound) {
  std::ifstream file(KTOUR_SOURCE_DIR "/tests/data/published-counts.tsv");
  std::string line, kind, convention, start, count;
  std::getline(file, line);
  int checked = 0;
  for (int rows = 0, cols = 0;
       file >> rows >> cols >> kind >> convention >> start >> count && std::getline(file, line);) {
    if (rows > 6 || (rows == 6 && cols > (kind == "closed" ? 12 : 7))) continue;
    const bool turned = ++checked % 2 == 0 && start == "-";
    Problem problem{.board = turned ? Board(cols, rows) : Board(rows, cols), .closed = kind == "closed"};
    problem.undirected = convention == "undirected";
    problem.classes = convention == "classes";
    if (start != "-") problem.pin_start(parse_square(problem.board, start));
    EXPECT_EQ(count_by_frontier(problem).count, mpz_class(count)) << describe(problem);
  }
  EXPECT_GT(checked, 280);
}

TEST(FrontierCount, ByStartIsWhatEachStartGives) {
  Random random(6);
  for (int round = 0; round < 200; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false});
    if (problem.start() || problem.undirected) continue;
    FrontierCount count(problem, {.by_start = true});
    count.work({});
    EXPECT_EQ(count.result().count, support::brute_force(problem).size());
    for (Square start = 0; start < problem.board.cells(); ++start) {
      Problem from_there = problem;
      if (!problem.board.is_hole(start)) from_there.pin_start(start);
      ASSERT_EQ(count.result().by_start[start],
                problem.board.is_hole(start) ? 0 : support::brute_force(from_there).size())
          << describe(from_there) << ", round " << round;
    }
  }
}

TEST(FrontierCount, IsTheSameOnAnyInstructionSetAndThreads) {
  for (const Isa isa : supported_isas()) {
    run_in_pool(isa == Isa::scalar ? 7 : 3, [&] {
      EXPECT_EQ(count_by_frontier(kClosed6x10, {}, {.isa = isa}).count, kClosed6x10Tours) << name_of(isa);
    });
  }
}

TEST(FrontierCount, TheSecondOrderIsAnother) {
  const FrontierResult first = count_by_frontier(kOpen6x7),
                       second = count_by_frontier(kOpen6x7, {}, {.second_order = true});
  EXPECT_EQ(first.count, kOpen6x7Tours);
  EXPECT_EQ(second.count, kOpen6x7Tours);
  EXPECT_NE(first.order, second.order);
  EXPECT_NE(first.states, second.states);
}

TEST(FrontierCount, WorkGrowsLinearlyWithTheLongerSide) {
  const auto states = [](int cols) {
    return static_cast<double>(count_by_frontier({.board = Board(3, cols), .closed = true}).states);
  };
  EXPECT_NEAR((states(320) - states(240)) / (states(240) - states(160)), 1, 0.05);
}

TEST(FrontierCount, FollowsABoardRoundABend) {
  std::vector<Square> holes;
  for (Square cell = 0; cell < 20 * 21; ++cell) {
    if (cell / 21 >= 3 && cell % 21 >= 3) holes.push_back(cell);
  }
  const Problem problem{.board = Board(20, 21, holes)};
  const FrontierResult first = count_by_frontier(problem);
  EXPECT_GT(first.count, 0);
  EXPECT_LT(first.most_states, 100'000U);
  EXPECT_EQ(count_by_frontier(problem, {}, {.second_order = true}).count, first.count);
}

TEST(FrontierCount, WorksInPassesWhenTheStatesDoNotFit) {
  run_in_pool(2, [] {
    const FrontierResult result = count_by_frontier({.board = Board(7, 8), .closed = true}, with_room_for(24));
    EXPECT_EQ(result.count, mpz_class("34524432316"));  // OEIS A193054
    EXPECT_GT(result.passes, 1U);
  });
}

// In this order, some tables of middling size are over ten times their forecast.
TEST(FrontierCount, AForecastThatIsFarTooLowDoesNotMultiplyTheWork) {
  run_in_pool(2, [] {
    const auto states_under = [](const Control& control) {
      return count_by_frontier({.board = Board(7, 8)}, control, {.second_order = true}).states;
    };
    // All that the process holds is the host's, so the room is the same in every run.
    EXPECT_LT(states_under({.memory = 108 << 20, .host_bytes = UINT64_MAX}), 2 * states_under({}));
  });
}

TEST(FrontierCount, ProgressNeverFallsBackInPasses) {
  double share = 0;
  Control control = with_room_for(12);
  control.on_progress = [&](const Progress& progress) {
    EXPECT_GE(progress.share, share - 1e-9);
    share = progress.share.value_or(0);
  };
  EXPECT_GT(count_by_frontier({.board = Board(7, 8), .closed = true, .classes = true}, control).passes, 6U);
  EXPECT_GT(share, 0.95);
}

TEST(FrontierCount, SaysWhatItNeedsWhenPassesDoNotHelp) {
  for (const Board& board : {Board(6, 30), Board(8, 30)}) {
    EXPECT_THAT([&] { count_by_frontier({.board = board, .closed = true}, with_room_for(12)); },
                ThrowsMessage<ResourceError>(AllOf(HasSubstr("would need about"), HasSubstr("--estimate"))));
  }
}

TEST(FrontierCount, CarriesOnFromAnyPauseWithOtherThreads) {
  const Problem pinned{.board = Board(6, 6), .pins = {{0, 0}}};
  for (const auto& test : {std::pair(kOpen6x7, kOpen6x7Tours), std::pair(pinned, mpz_class(524486))}) {
    const Problem& problem = test.first;
    Random random(5);
    FrontierCount count(problem);
    int saves = 0;
    double share = 0;
    for (bool done = false; !done; ++saves) {
      run_in_pool(1 + saves % 3, [&] {
        count = restored(saved(count), problem);
        EXPECT_GE(count.share_done(), share);
        for (auto partitions = 1 + random.below(saves < 12 ? 6 : 60); partitions > 0 && !done; --partitions)
          done = count.work({}, 0);
        share = count.share_done();
      });
    }
    EXPECT_GT(saves, 8);
    EXPECT_EQ(restored(saved(count), problem).result().count, test.second);
    EXPECT_EQ(count.share_done(), 1);
  }
}

TEST(FrontierCount, CarriesOnFromAnyBranchOfATightTree) {
  run_in_pool(1, [] {
    const Control control = with_room_for(12);
    FrontierCount count(kOpen6x7, {.memory = control.memory, .host_bytes = control.host_bytes});
    int with_parents = 0;
    for (int pause = 0; !count.work(control, 0); ++pause) {
      if (pause % 97 != 0) continue;
      const std::string bytes = saved(count);
      with_parents += bytes.find(R"("parents":[{)") != std::string::npos ? 1 : 0;
      count = restored(bytes, kOpen6x7, with_room_for(12));
    }
    EXPECT_GT(with_parents, 3);
    EXPECT_EQ(count.result().count, kOpen6x7Tours);
  });
}

TEST(FrontierCount, ARestoredCountRepeatsNoWork) {
  run_in_pool(1, [] {
    FrontierCount whole(kClosed6x10);
    const int pauses = pauses_to_finish(whole);
    for (const int done : {pauses / 10, pauses / 2, pauses - 2}) {
      FrontierCount first(kClosed6x10);
      for (int pause = 0; pause < done; ++pause) first.work({}, 0);
      FrontierCount second = restored(saved(first), kClosed6x10);
      EXPECT_TRUE(saved(second) == saved(first));
      EXPECT_EQ(pauses_to_finish(second), pauses - done);
      EXPECT_EQ(second.result().count, kClosed6x10Tours);
      EXPECT_EQ(second.result().states, whole.result().states);
    }
  });
}

TEST(FrontierCount, CarriesOnUnderALowerCap) {
  run_in_pool(4, [&] {
    FrontierCount count(kOpen6x7);
    std::string bytes;
    for (; bytes.size() < 8 << 20; bytes = saved(count)) ASSERT_FALSE(count.work({}, 0));
    EXPECT_GT(restored(bytes, kOpen6x7, with_room_for(200)).share_done(), 0.1);

    // Tables that no longer fit are dropped, and their pass is split.
    const Control control = with_room_for(8);
    count = restored(bytes, kOpen6x7, control);
    EXPECT_EQ(count.share_done(), 0);
    EXPECT_TRUE(count.work(control));
    EXPECT_GT(count.result().passes, 1U);
    EXPECT_EQ(count.result().count, kOpen6x7Tours);
  });
}

TEST(FrontierCount, TheForecastDoesNotDependOnTheThreads) {
  std::vector<std::string> forecasts;
  for (const int threads : {1, 200}) {
    run_in_pool(threads, [&] {
      const FrontierCount count({.board = Board(7, 8), .closed = true}, {.memory = 24 << 20, .host_bytes = UINT64_MAX});
      const FrontierForecast forecast = count.forecast(24 << 20);
      EXPECT_TRUE(forecast.fits);
      forecasts.push_back(fmt::format("{}: {} bytes, {} s", count.result().order, forecast.bytes, forecast.seconds));
    });
  }
  EXPECT_EQ(forecasts.front(), forecasts.back());
}

TEST(FrontierCount, StopsWhenAskedAndLosesNothing) {
  std::atomic<bool> stop = false;
  const Control control{&stop, [&](const Progress& progress) { stop = stop || progress.share > 0.5; }};
  FrontierCount count(kClosed6x10);
  EXPECT_THROW(count.work(control), Stopped);
  EXPECT_THAT(count.share_done(), testing::AllOf(testing::Gt(0.5), testing::Lt(0.9)));
  EXPECT_TRUE(count.work({}));
  EXPECT_EQ(count.result().count, kClosed6x10Tours);
}

TEST(FrontierCount, ForecastsTheLargestTableWithinAFactorOfThree) {
  for (const Problem& problem : {kClosed6x10, kOpen6x7, Problem{.board = Board(5, 14)}}) {
    FrontierCount count(problem);
    const double forecast = count.forecast(UINT64_MAX).states;
    count.work({});
    EXPECT_THAT(static_cast<double>(count.result().most_states) / forecast,
                testing::AllOf(testing::Gt(1 / 3.0), testing::Lt(3)));
  }
}

}  // namespace
}  // namespace ktour
