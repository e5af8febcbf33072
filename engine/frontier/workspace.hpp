// The stages of a count, on all threads: a step of a sweep, and the meeting of two sweeps.
//
// Workers take a stage's partitions in order, and finish those that they take. So at a pause the work done is the first
// n partitions, which is easy to save.
#pragma once

#include <gmpxx.h>

#include <deque>
#include <functional>
#include <optional>

#include "frontier/level_builder.hpp"
#include "frontier/meet_in_the_middle.hpp"

namespace ktour::frontier {

// Called after each partition, from any worker, with the share of the stage that is done.
using ShouldPause = std::function<bool(double share, bool is_first_worker)>;

inline ShouldPause pause_if_stopped(const Control& control) {
  return [&control](double /*share*/, bool /*is_first_worker*/) { return control.stop_requested(); };
}

// All that a stage has done.
struct StageWork {
  std::uint32_t partitions = 0, done = 0;  // 0 until it has begun
  SharedTable next;                        // of a step
  mpz_class sum;                           // of a meeting
  std::optional<Partitions> near, far;     // kept over a pause; a step has only the first
};

class SweepWorkspace {
 public:
  // `likely_bytes` is the forecast for the tables. The number of workers and the size of a page follow from it.
  SweepWorkspace(double budget, double likely_bytes, Isa instruction_set);

  // The table before a sweep's first step.
  SharedTable start_table();

  // Each of these two does at least one partition, and returns whether the stage is complete. After std::bad_alloc the
  // stage's work is void, and the scratch space must be dropped.
  bool advance(const SiftedTable& from, const StarStep& step, const Sieve& sieve, StageWork& work,
               const ShouldPause& should_pause);
  bool meet(const Seam& seam, const SiftedTable& near, const SiftedTable& far, bool one_table, StageWork& work,
            const ShouldPause& should_pause);
  void drop_scratch();

  // The parts of `meet`, for a caller that keeps the sums apart.
  void partition_for_meeting(const Seam& seam, const SiftedTable& near, const SiftedTable& far, StageWork& work);
  MeetInTheMiddle& meeting(int worker) { return meetings_[worker]; }
  bool share_out(StageWork& work, const ShouldPause& should_pause,
                 const std::function<void(int worker, std::uint32_t partition)>& task) const;

  int workers;
  Isa isa;
  MemoryPool pool;
  Pairings pairings;

 private:
  void tabulate(std::uint64_t states, int width);

  std::uint64_t states_seen_ = 0;
  std::deque<LevelBuilder> builders_;
  std::deque<MeetInTheMiddle> meetings_;
};

}  // namespace ktour::frontier
