#include "run/listing.hpp"

#include "run/pipeline.hpp"
#include "run/shards.hpp"

namespace ktour {
namespace {

class Stream : public Sink {
 public:
  explicit Stream(const std::function<void(std::string_view)>& write) : write_(write) {}

  std::function<void()> place(std::string_view bytes, std::uint64_t /*tours*/) override {
    return [this, bytes] { write_(bytes); };
  }
  bool is_stream() const override { return true; }

 private:
  const std::function<void(std::string_view)>& write_;
};

}  // namespace

std::uint64_t run_to_stream(const RunSpec& job, std::uint64_t limit, TourSource& source,
                            const std::function<void(std::string_view)>& write, const Control& control) {
  Stream stream(write);
  Pipeline pipeline(job, {.limit = limit}, source, stream, control);
  pipeline.run([] { return false; });
  if (!pipeline.done()) {
    pipeline.flush();
    throw Stopped();
  }
  // An empty file is not zstd.
  if (std::string frame; job.zstd && pipeline.written() == 0) {
    compress_frame("", frame);
    write(frame);
  }
  return pipeline.written();
}

void run_to_folder(RunFolder& run, TourSource& source, const Control& control,
                   const std::function<void(Checkpoint&)>& annotate) {
  ShardWriter shards(run);
  const Checkpoint& last = run.checkpoint();
  const Pipeline::Course course{last.quota, run.job().writes_tours() ? last.tours.get_ui() : 0, last.shards.open_tours,
                                run.job().shard_size, last.slice == 1};
  Pipeline pipeline(run.job(), course, source, shards, control);
  run.read_work([&](const auto& read, std::uint64_t size) {
    std::string bytes(size, '\0');
    read(bytes);
    pipeline.load(bytes);
  });
  run.begin();
  shards.recover();

  for (bool stops = false; !run.checkpoint().complete() && !stops;) {
    pipeline.run([&] { return run.checkpoint_due(); });
    stops = control.stop_requested();
    Checkpoint next = run.checkpoint();
    next.tours = pipeline.written() + source.tours_counted();
    next.exhausted = pipeline.exhausted();
    next.share = pipeline.share_done();
    if (annotate) annotate(next);
    shards.commit(std::move(next), [&](const auto& write) { write(pipeline.save()); });
  }
  run.finish();
}

}  // namespace ktour
