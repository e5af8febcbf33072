#include "run/listing.hpp"

#include "run/checkpoint_loop.hpp"
#include "run/pipeline.hpp"

namespace ktour {
namespace {

class StreamSink : public Sink {
 public:
  explicit StreamSink(const std::function<void(const SharedBytes&)>& write) : write_(write) {}

  std::function<void()> place(SharedBytes block, std::uint64_t /*tours*/) override {
    return [this, block = std::move(block)] { write_(block); };
  }
  bool is_stream() const override { return true; }

 private:
  const std::function<void(const SharedBytes&)>& write_;
};

}  // namespace

std::uint64_t run_to_stream(const RunSpec& spec, std::uint64_t limit, TourSource& source,
                            const std::function<void(const SharedBytes&)>& write, const Control& control) {
  StreamSink stream(write);
  Pipeline pipeline(spec, {.limit = limit}, source, stream, control);
  pipeline.run([] { return false; });
  if (!pipeline.done()) {
    pipeline.flush();
    throw Stopped();
  }
  // An empty file is not zstd.
  if (std::string frame; spec.zstd && pipeline.written() == 0) {
    compress_frame("", frame);
    write({frame});
  }
  return pipeline.written();
}

void run_to_folder(RunFolder& run, TourSource& source, const Control& control,
                   const std::function<void(Checkpoint&)>& annotate, const TaskHook& hook) {
  ShardWriter shards(run);
  const Checkpoint& last = run.checkpoint();
  const Pipeline::OutputBounds bounds{last.quota, run.spec().writes_tours() ? last.tours.get_ui() : 0, last.slice == 1};
  Pipeline pipeline(run.spec(), bounds, source, shards, control, hook);
  run.read_work([&](const auto& read, std::uint64_t size) {
    std::string bytes(size, '\0');
    read(bytes);
    pipeline.load(bytes);
  });
  const auto advance = [&](Checkpoint& next) {
    pipeline.run([&] { return run.seconds_to_checkpoint() <= 0; });
    next.tours = pipeline.written() + source.tours_counted();
    next.exhausted = pipeline.exhausted();
    next.share = pipeline.share_done();
    if (annotate) annotate(next);
  };
  run_with_checkpoints(run, shards, control, advance, [&](const WritePiece& write) { write(pipeline.save()); });
}

}  // namespace ktour
