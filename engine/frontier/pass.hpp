// One pass: two sweeps and their meeting, on all threads.
//
// Workers take a stage's partitions in order, and finish those that they take. So at a pause the work done is some
// whole stages and the first n partitions of one more, which is easy to save.
#pragma once

#include <gmpxx.h>

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "frontier/level_builder.hpp"
#include "frontier/meet_in_the_middle.hpp"
#include "frontier/plan.hpp"

namespace ktour::frontier {

// What the passes of a count share.
struct PassWorkspace {
  // `likely_bytes` is the forecast for one pass. The number of workers and the size of a page follow from it.
  PassWorkspace(double budget, double likely_bytes, Isa instruction_set);

  // The table before a sweep's first step.
  std::shared_ptr<StateTable> start_table();
  // Scratch space for each worker.
  std::vector<LevelBuilder> builders();
  std::deque<MeetInTheMiddle> meetings();
  // Makes each look-up table of rewirings that a table of so many states pays for.
  void tabulate(std::uint64_t states, int most_ends);

  // Gives the partitions from `first` up to `end` to the workers, and returns the first that is not done. A worker
  // asks should_pause after each.
  using Work = std::function<void(int worker, std::uint32_t partition)>;
  std::uint32_t share_out(std::uint32_t first, std::uint32_t end, const Work& work,
                          const std::function<bool(int worker, std::uint32_t partition)>& should_pause) const;

  int workers;
  Isa isa;
  MemoryPool pool;
  Pairings pairings;
};

// All that a pass has done.
struct PassState {
  std::size_t stage = 0;
  std::uint32_t partitions = 0, partitions_done = 0;  // 0 until the stage has begun
  std::shared_ptr<StateTable> far, current, next;     // `far` may be `current`
  std::shared_ptr<StateTable> aside;                  // the sum of a sweep's earlier portions
  mpz_class sum;
  std::uint64_t states = 0, most_states = 0;  // in all its tables together, and in the largest

  std::uint64_t largest_table() const { return std::max(current->states(), far ? far->states() : 0); }
};

class Pass {
 public:
  // Called often, from any worker, with the share of the pass that is done.
  using ShouldPause = std::function<bool(double share, bool is_first_worker)>;

  Pass(PassWorkspace& workspace, Stages stages, PassState state = {});

  // Does at least one partition, and returns whether the pass is complete. After std::bad_alloc, only state().stage is
  // still valid.
  bool work(const ShouldPause& should_pause);

  const PassState& state() const { return state_; }

 private:
  bool advance(const ShouldPause& should_pause);
  bool meet(const ShouldPause& should_pause);
  bool share_out(const ShouldPause& should_pause, const PassWorkspace::Work& work);
  void begin_stage(std::size_t stage);

  PassWorkspace& workspace_;
  Stages stages_;
  std::vector<double> share_before_;  // of the pass's time: before each stage, and after the last
  PassState state_;
  std::optional<Partitions> partitions_, far_partitions_;  // kept over a pause
  std::vector<LevelBuilder> builders_;
};

}  // namespace ktour::frontier
