#include "run/pipeline.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace ktour {
namespace {

const RunSpec kJob{.command = "enumerate", .problem = {.board = Board(1, 200)}, .format = Format::raw};

// Quantum i gives 500 rows that are full of the byte i.
class CountingSource : public TourSource {
 public:
  explicit CountingSource(std::uint64_t bytes = 0) : bytes_(bytes) {}

  std::unique_ptr<Quantum> begin_quantum() override {
    return begun_ < kQuanta ? std::make_unique<RowsQuantum>(*this, begun_++) : nullptr;
  }
  void finish_quantum(Quantum& /*quantum*/) override { ++finished_; }
  bool exhausted() const override { return finished_ == kQuanta; }
  std::uint64_t bytes_per_quantum() const override { return bytes_; }
  std::string save() const override { return ""; }
  void load(std::string_view /*bytes*/) override {}

  static constexpr int kQuanta = 120, kRows = 500;
  std::atomic<int> running = 0;
  std::atomic<bool> three_ran_at_once = false;

 private:
  struct RowsQuantum : Quantum {
    RowsQuantum(CountingSource& of, int i) : source(of), number(i) {}
    void run() override {
      if (++source.running > 2) source.three_ran_at_once = true;
      bundles.assign(kRows, {Tour(200, number)});
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      --source.running;
    }
    CountingSource& source;
    int number;
  };

  std::uint64_t bytes_;
  int begun_ = 0, finished_ = 0;
};

struct KeepingSink : Sink {
  std::function<void()> place(SharedBytes block, std::uint64_t /*tours*/) override {
    blocks.push_back(block.bytes);
    owners.push_back(block.owner);
    return [] {};
  }
  bool is_stream() const override { return false; }
  std::uint64_t shard_end(std::uint64_t tours) const override { return tours + shard_size; }
  std::size_t most_open_shards() const override { return 3; }

  std::uint64_t shard_size = 1'000'000;
  std::vector<std::shared_ptr<void>> owners;
  std::vector<std::string_view> blocks;
};

std::uint64_t run_once(TourSource& source, Sink& sink, Pipeline::OutputBounds bounds, const Control& control) {
  std::uint64_t written = 0;
  run_in_pool(8, [&] {
    Pipeline pipeline(kJob, bounds, source, sink, control);
    pipeline.run([] { return false; });
    written = pipeline.written();
  });
  return written;
}

TEST(Pipeline, BlocksThatASinkKeepsOutliveIt) {
  CountingSource source;
  KeepingSink sink;
  run_once(source, sink, {}, {});
  std::string bytes, expected;
  for (const std::string_view block : sink.blocks) bytes += block;
  for (char i = 0; i < CountingSource::kQuanta; ++i) expected.append(200 * CountingSource::kRows, i);
  EXPECT_GT(sink.blocks.size(), 10);
  EXPECT_TRUE(bytes == expected);
}

TEST(Pipeline, PausesWhenTheSinkHasEnoughOpenShards) {
  CountingSource source;
  KeepingSink sink;
  sink.shard_size = 7;
  EXPECT_EQ(run_once(source, sink, {}, {}), 3 * 7);
}

TEST(Pipeline, RunsNoMoreQuantaAtOnceThanTheCapHolds) {
  constexpr std::uint64_t kTera = std::uint64_t{1} << 40;
  CountingSource source(kTera), too_large(6 * kTera);
  KeepingSink sink;
  const Control control{.memory = 5 * kTera};
  EXPECT_EQ(run_once(source, sink, {}, control), CountingSource::kQuanta * CountingSource::kRows);
  EXPECT_FALSE(source.three_ran_at_once);
  EXPECT_THAT([&] { run_once(too_large, sink, {}, control); },
              ::testing::ThrowsMessage<ResourceError>(::testing::HasSubstr("--memory")));
}

}  // namespace
}  // namespace ktour
