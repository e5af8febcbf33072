// The scheduler. Turns are taken in parallel and finished in order; their tours are cut into blocks, which are
// encoded in parallel, given their place in order, and written in parallel.
//
// Where a block ends depends only on the number of tours before it, so no byte depends on threads or pauses. Only
// bookkeeping is done under the lock, and all that is in flight is bounded by the number of threads.
#pragma once

#include <tbb/task_group.h>

#include <chrono>
#include <deque>
#include <functional>
#include <mutex>

#include "base/base.hpp"
#include "board/board.hpp"
#include "run/manifest.hpp"
#include "run/sink.hpp"
#include "run/task_hook.hpp"

namespace ktour {

class Pipeline {
 public:
  struct Course {
    std::uint64_t limit = kNoLimit;
    std::uint64_t written = 0;           // by earlier processes
    std::uint64_t written_in_shard = 0;  // of those
    std::uint64_t shard_size = kNoLimit;
    bool opens_stream = true;  // the first tour has none before it, in any slice
  };

  Pipeline(const RunSpec& job, Course course, TourSource& source, Sink& sink, const Control& control);

  // Runs until all is written, or until `wants_pause`, a stop or many full shards call for a pause. Either way
  // nothing is being written when it returns.
  void run(const std::function<bool()>& wants_pause);
  // Writes what was found, and looks for no more.
  void flush();

  bool done() const { return cut_ == course_.limit || exhausted(); }
  bool exhausted() const { return source_.exhausted() && found_.empty(); }
  std::uint64_t written() const { return cut_; }
  double share_done() const;

  // The tours that were found but not written, and the source.
  std::string save() const;
  void load(std::string_view bytes);

 private:
  using Clock = std::chrono::steady_clock;

  struct TurnSlot {
    std::unique_ptr<Quantum> turn;
    bool taken = false;
    std::uint64_t tours = 0;
  };
  // Some of a turn's tours: `tours` of them, from number `first` of its bundle number `bundle` on.
  struct Stretch {
    std::shared_ptr<const std::vector<TourBundle>> bundles;
    std::size_t bundle = 0, first = 0;
    std::uint64_t tours = 0;

    // Calls `visit` with the first `count` tours, and drops them.
    template <class Visit>
    void consume(std::uint64_t count, const Visit& visit);
  };
  struct Workspace {
    std::optional<Encoder> encoder;
    std::vector<char> text;
    std::string frame;
  };
  struct Block {
    std::vector<Stretch> stretches;
    std::uint64_t tours = 0;
    bool opens_stream = false, encoded = false;
    Workspace* workspace = nullptr;
    std::string_view bytes;
  };
  struct Task {
    TaskKind kind;
    std::function<void()> work;      // without the lock
    std::function<void()> complete;  // with it
  };

  void call_worker();
  void work();
  void finish_turns();
  void keep(std::vector<TourBundle> bundles);
  bool pauses();
  std::optional<Task> next_task();
  std::optional<Task> next_write();
  std::optional<Task> next_block();
  std::optional<Task> next_turn();
  void encode(Block& block) const;

  const RunSpec& job_;
  Course course_;
  TourSource& source_;
  Sink& sink_;
  const Control& control_;
  const std::size_t threads_, block_tours_;
  const std::function<bool()>* wants_pause_ = nullptr;

  std::mutex mutex_;
  tbb::task_group group_;
  std::size_t workers_ = 0, writes_ = 0, full_shards_ = 0;
  bool paused_ = false, worked_ = false, flushing_ = false;
  std::exception_ptr error_;
  Clock::time_point last_report_, last_block_ = Clock::now();

  std::deque<TurnSlot> turns_;
  std::uint64_t tours_in_turns_ = 0, load_in_turns_ = 0;  // of those that are taken
  std::deque<Stretch> found_;
  std::uint64_t tours_found_ = 0;
  std::deque<Block> blocks_;
  std::uint64_t cut_, cut_in_shard_;
  std::deque<Workspace> workspaces_;
  std::vector<Workspace*> spare_workspaces_;
};

template <class Visit>
void Pipeline::Stretch::consume(std::uint64_t count, const Visit& visit) {
  for (tours -= count; count > 0;) {
    const TourBundle& from = (*bundles)[bundle];
    const std::size_t size = std::min<std::uint64_t>(count, from.size - first);
    visit(from, first, size);
    count -= size;
    first += size;
    if (first < from.size) continue;
    ++bundle;
    first = 0;
  }
}

}  // namespace ktour
