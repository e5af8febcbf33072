// Every file operation of a small run fails in turn, in each way. The run must then resume to the same bytes.
#include <gmock/gmock.h>

#include <cerrno>

#include "run/disk_model.hpp"

namespace ktour {
namespace {

using Outputs = std::map<std::string, std::string>;

// Endless rows of labels, in turns that leave blocks and shards part-filled at checkpoints.
class Rows : public TourSource {
 public:
  std::unique_ptr<Quantum> begin_quantum() override { return std::make_unique<Filler>(finished_ + begun_++); }
  void finish_quantum(Quantum& /*turn*/) override { ++finished_, --begun_; }
  bool exhausted() const override { return false; }
  std::string save() const override { return std::to_string(finished_); }
  void load(std::string_view bytes) override { finished_ = std::stoi(std::string(bytes)); }

 private:
  struct Filler : Quantum {
    explicit Filler(int turn) : number(turn) {}
    void run() override {
      constexpr int kRows = 100, kTail = 4;
      const std::shared_ptr<std::uint8_t[]> tails(new std::uint8_t[kRows * kTail]);
      Random random(number);
      // Labels alternate between two squares' colours, so that every two in a row are a knight's move apart.
      for (int i = 0; i < kRows * kTail; ++i) tails[i] = static_cast<std::uint8_t>(i % 2 + 2 * random.below(2));
      bundles.push_back({Tour(1024 - kTail, number), {0, 34, 99, 65}, tails, kTail, kTail, kRows});
    }
    int number;
  };

  int finished_ = 0, begun_ = 0;
};

struct Scenario {
  const char* name;
  RunSpec job;
  std::vector<std::uint64_t> limits;  // run to each in turn
  bool searches;
};

void run_once(const Scenario& scenario, const fs::path& folder, std::uint64_t limit) {
  const Control control;
  RunFolder::Request request{folder, scenario.job, 1, limit, 0};
  if (scenario.searches) request.make_plan = SearchSource::plan_maker(scenario.job, control);
  RunFolder run(request);
  const auto source =
      scenario.searches ? std::unique_ptr<TourSource>(std::make_unique<SearchSource>(run)) : std::make_unique<Rows>();
  run_in_pool(1, [&] { run_to_folder(run, *source, control); });
}

Outputs outputs_in(const support::Scratch& scratch) {
  Outputs outputs;
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
    const fs::path name = entry.path().lexically_relative(scratch.path());
    if (name.filename().string().starts_with("tours-") || name.filename() == "_SUCCESS")
      outputs[name] = scratch.read(name);
  }
  return outputs;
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
      EXPECT_EQ(check_contents(scenario.job, shard, {}), std::nullopt);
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
    ::testing::Values(Scenario{"PartFilledShards",
                               {.command = "enumerate",
                                .problem = {Board(32, 32)},
                                .format = Format::npy,
                                .zstd = true,
                                .shard_size = 200},
                               {290},
                               false},
                      Scenario{"ExtendedSlice",
                               {.command = "enumerate",
                                .problem = kSmall,
                                .format = Format::grid,
                                .shard_size = 1,
                                .slices = 1,
                                .depth = 0},
                               {1, kNoLimit},
                               true},
                      Scenario{"Count", {.command = "count", .problem = kSmall, .depth = 1}, {kNoLimit}, true}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace ktour
