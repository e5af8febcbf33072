// One pass: two sweeps and their join, on all threads.
//
// Workers take a stage's shards in order, and finish what they take. So whenever they pause, the work that is done is
// whole stages and the first so many shards of one more, and that can be saved.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <memory>
#include <optional>

#include "frontier/advance.hpp"
#include "frontier/join.hpp"
#include "frontier/plan.hpp"

namespace ktour::frontier {

// What all the passes of a count use in turn.
struct Workshop {
  // `likely_bytes` is the forecast, from which the size of a page follows.
  Workshop(std::uint64_t budget, double likely_bytes, Isa instruction_set);

  int workers;
  Isa isa;
  Pool pool;
  Pairings pairings;
};

// All that a pass has done.
struct PassState {
  std::size_t stage = 0;
  std::uint32_t shards = 0, shards_done = 0;  // no shards until the stage has begun
  std::shared_ptr<Table> far, current, next;  // `far` may be `current`
  mpz_class sum;
  std::uint64_t states = 0, most_states = 0;  // over all its tables, and in the largest
};

class Pass {
 public:
  // Told the share of the pass that is done; asked often, from any thread.
  using ShouldPause = std::function<bool(double share, bool is_first_worker)>;

  Pass(Workshop& workshop, Stages stages, PassState state = {});

  // Does at least one shard, and returns whether the pass is complete. After OutOfRoom only the stage is still valid.
  bool work(const ShouldPause& should_pause);

  const PassState& state() const { return state_; }

 private:
  void tabulate();
  bool advance(const ShouldPause& should_pause);
  bool join(const ShouldPause& should_pause);
  bool share_out(const ShouldPause& should_pause, const std::function<void(int worker, std::uint32_t shard)>& work);
  void begin_stage(std::size_t stage);

  Workshop& workshop_;
  Stages stages_;
  std::vector<double> share_before_;  // for each stage, and one more
  PassState state_;
  std::optional<Shards> shards_, far_shards_;  // kept over a pause
  std::vector<Advancer> advancers_;
};

}  // namespace ktour::frontier
