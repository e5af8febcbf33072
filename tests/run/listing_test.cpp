#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "jobs/search_source.hpp"
#include "run/run.hpp"
#include "support/brute_force.hpp"
#include "support/scratch.hpp"

namespace ktour {
namespace {

std::string streamed(const RunSpec& spec, int threads, std::uint64_t limit = kNoLimit) {
  std::string bytes;
  run_in_pool(threads, [&] {
    SearchSource source(spec, {});
    run_to_stream(spec, limit, source, [&](std::string_view block) { bytes += block; }, {});
  });
  return bytes;
}

TEST(Listing, AnyNumberOfThreadsWritesWhatBruteForceFinds) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const RunSpec spec{.command = "enumerate",
                       .problem = support::random_problem(random),
                       .seed = seed,
                       .format = Format::csv,
                       .depth = static_cast<int>(random.below(6))};
    std::string expected;
    for (const Tour& tour : support::brute_force(spec.problem)) {
      for (const Square square : tour) expected += std::to_string(square) + (square == tour.back() ? "\n" : ",");
    }
    const std::string bytes = streamed(spec, 1);
    ASSERT_THAT(support::lines_of(bytes), ::testing::UnorderedElementsAreArray(support::lines_of(expected))) << seed;
    for (const int threads : {2, 5}) ASSERT_EQ(streamed(spec, threads), bytes) << seed;
  }
}

TEST(Listing, ALongerLimitOnlyAppends) {
  const RunSpec spec{.command = "enumerate", .depth = 1};
  const std::string all = streamed(spec, 3, 200'000);
  for (const std::uint64_t limit : {0, 1, 1365, 1366, 1367, 50'000}) {
    EXPECT_TRUE(streamed(spec, 2, limit) == all.substr(0, limit * 192)) << limit;
  }
}

// Each process does a little, is stopped, and hands over to one with another number of threads.
TEST(Listing, StoppedRunsEndWithTheBytesOfTheStream) {
  const RunSpec spec{
      .command = "enumerate", .problem = {.board = Board(6, 6), .pins = {{0, 0}}}, .shard_size = 70'001, .depth = 3};
  const support::Scratch folder;
  int processes = 0;
  for (bool complete = false; !complete; ++processes) {
    std::atomic<bool> stop = false;
    const Control control{&stop};
    RunFolder run({folder.path(), spec, 1, kNoLimit, 0.001, SearchSource::plan_maker(spec, control)});
    SearchSource source(run, {});
    try {
      run_in_pool(1 + processes % 4,
                  [&] { run_to_folder(run, source, control, [&](Checkpoint& /*next*/) { stop = true; }); });
      complete = true;
    } catch (const Stopped&) {
      ASSERT_FALSE(fs::exists(folder.path() / "_SUCCESS"));
    }
  }
  EXPECT_GT(processes, 2);
  std::string bytes;
  for (const std::string& name : names_in(folder.path())) bytes += name.starts_with("tours-") ? folder.read(name) : "";
  EXPECT_EQ(std::ranges::count(bytes, '\n'), 524486);
  EXPECT_TRUE(bytes == streamed(spec, 2));
}

// Long before the first commit, and on a thread of its own.
TEST(Listing, AnEarlySyncThatFailsEndsTheRun) {
  const RunSpec spec{
      .command = "enumerate", .problem = {.board = Board(6, 6), .pins = {{0, 0}}}, .format = Format::jsonl};
  const support::Scratch folder;
  const Control control;
  RunFolder run({folder.path(), spec, 1, kNoLimit, 1e9, SearchSource::plan_maker(spec, control)});
  SearchSource source(run, {});
  std::atomic<int> failures = 0;
  set_file_hook([&, worker = std::this_thread::get_id()](FileCall call, const fs::path& /*path*/) {
    return call == FileCall::sync && std::this_thread::get_id() != worker && failures++ == 0 ? EIO : 0;
  });
  EXPECT_THROW(run_in_pool(1, [&] { run_to_folder(run, source, control); }), ResourceError);
  set_file_hook({});
  EXPECT_EQ(failures, 1);
  EXPECT_EQ(inspect_run(folder.path()).tours(), 0);
}

TEST(Listing, RangesAreAsSlurmTakesThem) {
  EXPECT_EQ(as_ranges({3}), "3");
  EXPECT_EQ(as_ranges({1, 2, 3, 7, 9, 10}), "1-3,7,9-10");
}

TEST(Listing, AThousandSlicesOfTheChessboardAllHaveTours) {
  for (const bool closed : {false, true}) {
    const search::SearchContext context(Problem{.closed = closed});
    const Plan plan = make_plan(context, Purpose::list, std::nullopt, 1000, {});
    for (int slice = 1; slice <= 1000; ++slice) {
      WorkQueue work_queue(context, plan, Purpose::list, {slice, 1000});
      for (std::unique_ptr<Quantum> quantum; work_queue.tours() == 0 && (quantum = work_queue.begin_quantum());
           work_queue.finish_quantum(*quantum))
        quantum->run();
      ASSERT_GT(work_queue.tours(), 0) << slice;
    }
  }
}

}  // namespace
}  // namespace ktour
