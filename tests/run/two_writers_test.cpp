// Locks that keep no one out, and writers that are paused at every file operation while another takes over.
#include <gmock/gmock.h>
#include <zstd.h>

#include <condition_variable>
#include <thread>

#include "run/rows_source.hpp"

namespace ktour {
namespace {

using support::RowsSource;
using ::testing::HasSubstr;

const RunSpec kSpec{
    .command = "enumerate", .problem = {Board(32, 32)}, .format = Format::npy, .zstd = true, .shard_size = 200};
constexpr std::uint64_t kLimit = 290, kHigherLimit = 450;

int without_locks_or_syncs(FileCall call) {
  return call == FileCall::lock ? ENOLCK : call == FileCall::sync ? EINVAL : 0;
}

struct Writer {
  int version = 0;
  std::uint64_t limit = kLimit;
  bool stops_early = false;
};

class TwoWriters : public ::testing::Test {
 protected:
  void TearDown() override { set_file_hook({}); }

  fs::path folder() const { return scratch->path() / "run"; }

  // Returns what it threw.
  std::string write(const Writer& writer) const {
    std::atomic<bool> stop = false;
    try {
      RunFolder run({folder(), kSpec, 1, writer.limit, 0});
      RowsSource source(writer.version);
      run_in_pool(1, [&] {
        run_to_folder(run, source, {&stop}, [&](Checkpoint& next) { stop = writer.stops_early && next.tours > 0; });
      });
      return "";
    } catch (const Stopped&) {
      return "stopped";
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), ::testing::AnyOf(HasSubstr("taken over"), HasSubstr("is lower")));
      return error.what();
    }
  }

  // Every named shard is whole, and _SUCCESS tells the truth.
  void expect_sound() const {
    const RunView run = inspect_run(folder());
    const SliceView& slice = run.slices.front();
    EXPECT_EQ(slice.damage, "");
    EXPECT_EQ(check_strays(run), std::nullopt);
    mpz_class sealed;
    for (const Shard& shard : shards_of(run, slice)) {
      EXPECT_EQ(check_contents(kSpec, shard, {}), std::nullopt);
      sealed += shard.seal.tours;
    }
    EXPECT_TRUE(!fs::exists(folder() / "_SUCCESS") || sealed == run.limit);
  }

  // The run can be finished, with no shard changed and each quantum's rows there once.
  void expect_finishes() const {
    set_file_hook([](FileCall call, const fs::path& /*path*/) { return without_locks_or_syncs(call); });
    expect_sound();
    const support::Outputs before = outputs_in(*scratch);
    ASSERT_EQ(write({9, kHigherLimit}), "");
    expect_sound();
    const support::Outputs after = outputs_in(*scratch);
    EXPECT_THAT(after, ::testing::IsSupersetOf(before));
    std::uint64_t row = 0;
    for (const auto& [name, bytes] : after) {
      if (bytes.empty()) continue;
      std::string rows(1 << 20, '\0');
      rows.resize(ZSTD_decompress(rows.data(), rows.size(), bytes.data(), bytes.size()));
      for (std::size_t at = npy_header(kSpec.problem.board, 0).size(); at < rows.size(); at += 2048) {
        ASSERT_EQ(rows[at], row++ / RowsSource::kRowsInQuantum) << name;
      }
    }
    EXPECT_EQ(row, kHigherLimit);
  }

  std::optional<support::Scratch> scratch;
};

TEST_F(TwoWriters, AWriterThatIsPausedAtAnyCallHarmsNothingWhenItGoesOn) {
  for (const bool resumes : {false, true}) {
    for (const Writer second : {Writer{1, kLimit, true}, Writer{1, kLimit}, Writer{1, kHigherLimit, true}}) {
      int fenced = 0, calls = 1;
      for (int pause = 1; pause <= calls && !HasFailure(); ++pause) {
        SCOPED_TRACE(
            fmt::format("resumes {}, limit {}, stops {}, call {}", resumes, second.limit, second.stops_early, pause));
        scratch.emplace();
        bool counts = false;
        calls = 0;
        set_file_hook([&](FileCall call, const fs::path& /*path*/) {
          if (counts && ++calls == pause) {
            counts = false;
            EXPECT_THAT(write(second), ::testing::AnyOf("", "stopped"));
            counts = true;
          }
          return without_locks_or_syncs(call);
        });
        if (resumes) write({2, kLimit, true});
        counts = true;
        const std::string error = write({});
        counts = false;
        fenced += error.find("taken over") != std::string::npos ? 1 : 0;
        EXPECT_TRUE(!error.empty() || inspect_run(folder()).tours() >= kLimit);
        calls = std::max(calls, error.empty() ? 0 : pause + 1);
        expect_finishes();
      }
      EXPECT_GT(fenced, 40);
    }
  }
}

// Only one of the threads runs at a time, and at each file operation it may hand over to another.
TEST_F(TwoWriters, ThreeWritersInRandomTurnsHarmNothing) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    scratch.emplace();
    Random random(seed);
    const std::uint64_t odds = 2 + random.below(60);
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<int> alive{0, 1, 2};
    int running = 0;
    thread_local int self = 0;
    const auto wait_for_turn = [&] {
      std::unique_lock lock(mutex);
      changed.wait(lock, [&] { return running == self; });
    };
    const auto hand_over = [&] {
      const std::scoped_lock lock(mutex);
      if (!alive.empty()) running = alive[random.below(alive.size())];
      changed.notify_all();
    };
    set_file_hook([&](FileCall call, const fs::path& /*path*/) {
      if (random.below(odds) == 0) hand_over();
      wait_for_turn();
      return without_locks_or_syncs(call);
    });
    {
      std::vector<std::jthread> threads(3);
      for (int number = 0; number < 3; ++number) {
        threads[number] = std::jthread([&, number] {
          self = number;
          wait_for_turn();
          write({number, random.below(3) == 0 ? kHigherLimit : kLimit, random.below(2) == 0});
          std::erase(alive, number);
          hand_over();
        });
      }
    }
    expect_finishes();
  }
}

}  // namespace
}  // namespace ktour
