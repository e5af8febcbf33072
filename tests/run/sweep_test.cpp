// Every file operation of a small run fails in turn, in each way. The run must then resume to the same bytes.
#include <gmock/gmock.h>

#include <cerrno>

#include "jobs/search_source.hpp"
#include "join/join.hpp"
#include "run/disk_model.hpp"
#include "run/rows_source.hpp"

namespace ktour {
namespace {

using support::Outputs;

struct Scenario {
  const char* name;
  RunSpec spec;
  std::vector<std::uint64_t> limits;  // run to each in turn
  enum { rows, search, join } source;
};

std::unique_ptr<TourSource> source_of(const Scenario& scenario, const RunFolder& run, const Control& control) {
  if (scenario.source == Scenario::search) return std::make_unique<SearchSource>(run, control);
  if (scenario.source == Scenario::join) return std::make_unique<JoinSource>(scenario.spec.problem, 0);
  return std::make_unique<support::RowsSource>();
}

void run_once(const Scenario& scenario, const fs::path& folder, std::uint64_t limit) {
  const Control control;
  RunFolder::Request request{folder, scenario.spec, 1, limit, 0};
  if (scenario.source == Scenario::search) request.make_plan = SearchSource::plan_maker(scenario.spec, control);
  RunFolder run(request);
  const auto source = source_of(scenario, run, control);
  run_in_pool(1, [&] { run_to_folder(run, *source, control); });
}

// Syncing is the model's business, and the real thing would only be slow. A folder that cannot be synced is no error.
int pass(FileCall call) { return call == FileCall::sync ? EINVAL : 0; }

enum class Mishap { full_disk, kill, power_cut, power_cut_after_names };

class Sweep : public ::testing::TestWithParam<Scenario> {
 protected:
  void TearDown() override { set_file_hook({}); }

  // Returns whether there was such a call.
  static bool survives(Mishap mishap, int failing_call, const Outputs& expected, const mpz_class& tours) {
    const Scenario& scenario = GetParam();
    const support::Scratch scratch;
    const fs::path folder = scratch.path() / "run";
    support::DiskModel disk(scratch.path());
    int calls = 0;
    set_file_hook([&](FileCall call, const fs::path& path) {
      if (++calls == failing_call || (calls > failing_call && mishap != Mishap::full_disk)) return ENOSPC;
      if (call == FileCall::sync && mishap > Mishap::kill) disk.on_sync(path);
      return pass(call);
    });
    auto limit = scenario.limits.begin();
    try {
      for (; limit != scenario.limits.end(); ++limit) run_once(scenario, folder, *limit);
      EXPECT_LT(calls, failing_call) << "a failure went unnoticed";
      --limit;
    } catch (const ResourceError& error) {
      EXPECT_THAT(error.what(), ::testing::HasSubstr("No space left"));
    }
    const Outputs seen = outputs_in(scratch);
    if (mishap == Mishap::power_cut_after_names) disk.write_all_names();
    if (mishap > Mishap::kill) disk.cut_power();

    // Whatever has a shard's name is final, and a run that said it was done is done.
    const Outputs left = outputs_in(scratch);
    for (const Outputs& outputs : {seen, left}) {
      for (const auto& [name, bytes] : outputs)
        EXPECT_TRUE(expected.contains(name) && expected.at(name) == bytes) << name;
    }
    EXPECT_TRUE(calls >= failing_call || left == expected);

    set_file_hook([](FileCall call, const fs::path& /*path*/) { return pass(call); });
    for (; limit != scenario.limits.end(); ++limit) run_once(scenario, folder, *limit);
    EXPECT_TRUE(outputs_in(scratch) == expected);
    const RunView view = inspect_run(folder);
    EXPECT_EQ(view.tours(), tours);
    for (const Shard& shard : shards_of(view, view.slices.front()))
      EXPECT_EQ(check_contents(scenario.spec, shard, {}), std::nullopt);
    return calls >= failing_call;
  }
};

TEST_P(Sweep, EveryFailureResumesToTheSameBytes) {
  const support::Scratch undisturbed;
  for (const std::uint64_t limit : GetParam().limits) run_once(GetParam(), undisturbed.path() / "run", limit);
  const Outputs expected = outputs_in(undisturbed);
  const mpz_class tours = inspect_run(undisturbed.path() / "run").tours();
  ASSERT_GT(tours, 0);

  for (const Mishap mishap : {Mishap::full_disk, Mishap::kill, Mishap::power_cut, Mishap::power_cut_after_names}) {
    int call = 1;
    for (;; ++call) {
      SCOPED_TRACE("mishap " + std::to_string(static_cast<int>(mishap)) + " at call " + std::to_string(call));
      if (!survives(mishap, call, expected, tours) || HasFailure()) break;
    }
    ASSERT_FALSE(HasFailure());
    EXPECT_GT(call, 50);
  }
}

const Problem kSmall{.board = Board(3, 4), .pins = {{0, 0}}};

INSTANTIATE_TEST_SUITE_P(
    Runs, Sweep,
    ::testing::Values(
        Scenario{"PartFilledShards",
                 {.command = "enumerate",
                  .problem = {Board(32, 32)},
                  .format = Format::npy,
                  .zstd = true,
                  .shard_size = 200},
                 {290},
                 Scenario::rows},
        Scenario{"ExtendedSlice",
                 {.command = "enumerate",
                  .problem = kSmall,
                  .format = Format::grid,
                  .shard_size = 1,
                  .slices = 1,
                  .depth = 0},
                 {1, kNoLimit},
                 Scenario::search},
        // The first cut that has tours has more than these, so every stop is inside it.
        Scenario{"JoinWithinACut",
                 {.command = "enumerate", .problem = {.board = Board(6, 8), .closed = true}, .shard_size = 7},
                 {14, 20},
                 Scenario::join},
        Scenario{"Count", {.command = "count", .problem = kSmall, .depth = 1}, {kNoLimit}, Scenario::search}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace ktour
