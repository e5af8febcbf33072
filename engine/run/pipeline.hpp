// The ordered pipeline. Quanta run in parallel and are finished in order. Their tours are cut into blocks, which are
// encoded in parallel, given their place in order, and written in parallel.
//
// Where a block ends depends only on the number of tours before it, so no byte depends on threads or pauses. Only
// bookkeeping is done under the lock, and all that is in flight is bounded by the number of workers.
#pragma once

#include <tbb/task_group.h>

#include <chrono>
#include <deque>
#include <functional>
#include <mutex>

#include "base/base.hpp"
#include "board/board.hpp"
#include "run/pipeline_buffers.hpp"
#include "run/sink.hpp"
#include "run/spinning_mutex.hpp"
#include "run/task_hook.hpp"

namespace ktour {

class Pipeline {
 public:
  // Where the output begins and ends, in tours.
  struct OutputBounds {
    std::uint64_t limit = kNoLimit;
    std::uint64_t written = 0;  // by earlier processes
    bool opens_stream = true;   // no other slice comes before this one
  };

  Pipeline(const RunSpec& spec, OutputBounds bounds, TourSource& source, Sink& sink, const Control& control,
           TaskHook hook = {});

  // Runs until all is written, or until `wants_pause`, a stop or the sink's open shards call for a pause. Nothing is
  // being written when it returns. Throws ResourceError if the memory cap has no room for even one worker.
  void run(const std::function<bool()>& wants_pause);
  // Writes what was found, and looks for no more.
  void flush();

  bool done() const { return written_ == bounds_.limit || exhausted(); }
  bool exhausted() const { return source_.exhausted() && found_.empty(); }
  std::uint64_t written() const { return written_; }
  double share_done() const;

  // The tours that were found but not written, and the source.
  std::string save() const;
  void load(std::string_view bytes);

 private:
  using Clock = std::chrono::steady_clock;

  struct QuantumSlot {
    std::unique_ptr<Quantum> quantum;
    bool has_run = false;
    std::uint64_t tours = 0;
  };
  struct OutputBlock {
    std::vector<OutputRange> ranges;
    std::uint64_t tours = 0;
    bool opens_stream = false, encoded = false;
    SharedBytes text;
  };
  struct PipelineTask {
    TaskKind kind;
    std::function<void()> work;      // without the lock
    std::function<void()> complete;  // with it
  };

  std::size_t affordable_workers() const;
  void call_worker();
  void work();
  void finish_quanta();
  void keep(std::vector<TourBundle> bundles);
  bool pauses();
  std::optional<PipelineTask> next_task();
  std::optional<PipelineTask> next_write();
  std::optional<PipelineTask> next_block();
  std::optional<PipelineTask> next_quantum();

  const RunSpec& spec_;
  OutputBounds bounds_;
  TourSource& source_;
  Sink& sink_;
  const Control& control_;
  const TaskHook hook_;
  const std::size_t block_tours_;
  const std::shared_ptr<BlockBufferPool> buffers_ = std::make_shared<BlockBufferPool>();
  const std::function<bool()>* wants_pause_ = nullptr;

  SpinningMutex mutex_;
  tbb::task_group group_;
  std::size_t most_workers_ = 0, workers_ = 0, writes_ = 0, full_shards_ = 0;
  bool paused_ = false, worked_ = false, flushing_ = false;
  std::exception_ptr error_;
  Clock::time_point last_report_, last_block_ = Clock::now();

  std::deque<QuantumSlot> quanta_;                          // begun, and not yet finished
  std::uint64_t tours_in_quanta_ = 0, load_in_quanta_ = 0;  // of those that have run
  std::deque<OutputRange> found_;                           // finished, and not yet in a block
  std::uint64_t tours_found_ = 0;
  std::deque<OutputBlock> blocks_;  // not yet placed
  std::uint64_t written_;           // with the blocks in flight
  std::uint64_t shard_end_;         // what written_ is when the open shard is full
};

}  // namespace ktour
