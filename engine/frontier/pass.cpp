#include "frontier/pass.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

namespace ktour::frontier {
namespace {

// Each worker has scratch space, and open pages in three tables.
int workers_within(std::uint64_t budget) {
  constexpr std::uint64_t kBytesEach = 8 << 20;
  return static_cast<int>(std::clamp<std::uint64_t>(budget / kBytesEach, 1, tbb::this_task_arena::max_concurrency()));
}

std::size_t page_bytes_for(double bytes_each) {
  return bytes_each >= 48.0 * Pool::kHugePage ? Pool::kHugePage : Pool::kSmallPage;
}

}  // namespace

Workshop::Workshop(std::uint64_t budget, double likely_bytes, Isa instruction_set)
    : workers(workers_within(budget)),
      isa(instruction_set),
      pool(budget, page_bytes_for(std::min(static_cast<double>(budget), 8 * likely_bytes) / workers)),
      pairings(&pool) {}

Pass::Pass(Workshop& workshop, Stages stages, PassState state)
    : workshop_(workshop), stages_(std::move(stages)), share_before_{0}, state_(std::move(state)) {
  const std::vector<Cost> costs = costs_of(stages_);
  const double seconds = total_of(costs).seconds;
  for (const Cost& cost : costs) share_before_.push_back(share_before_.back() + cost.seconds / seconds);

  constexpr std::uint64_t kBudgetPerRank = 16 * (sizeof(std::uint64_t) + 1);
  const std::size_t most_ranks =
      std::min<std::uint64_t>(pairings_of(16), workshop.pool.budget() / workshop.workers / kBudgetPerRank);
  for (int worker = 0; worker < workshop.workers; ++worker) {
    advancers_.emplace_back(workshop.pool, workshop.pairings, workshop.isa, most_ranks);
  }
}

bool Pass::work(const ShouldPause& should_pause) {
  if (!state_.current) begin_stage(0);
  while (state_.stage < stages_.join()) {
    if (!advance(should_pause)) return false;
    state_.states += state_.next->states();
    state_.most_states = std::max(state_.most_states, state_.next->states());
    begin_stage(state_.stage + 1);
    if (should_pause(share_before_[state_.stage], true)) return false;
  }
  advancers_.clear();
  return join(should_pause);
}

void Pass::begin_stage(std::size_t stage) {
  const auto start_table = [&] {
    auto table = std::make_shared<Table>(workshop_.pool, workshop_.workers);
    table->add_start();
    return table;
  };
  shards_.reset();
  state_.stage = stage;
  state_.shards = state_.shards_done = 0;
  state_.current = stage == 0 ? start_table() : std::move(state_.next);
  if (stage == stages_.far_steps) {
    state_.far = state_.current;
    if (!stages_.mirrored) state_.current = start_table();
  }
}

// Tables of rewirings are made once they cost less than the steps that use them.
void Pass::tabulate() {
  Pairings& pairings = workshop_.pairings;
  const std::uint64_t states = std::max(state_.current->states(), state_.far ? state_.far->states() : 0);
  const std::uint64_t worth = std::min(4096 + 32 * states, workshop_.pool.budget() / 8);
  const int most_ends = std::min(Pairings::kMostTabulated, stages_.most_ends);
  while (pairings.tabulated() < most_ends && Pairings::table_bytes(pairings.tabulated() + 2) <= worth) {
    pairings.tabulate_two_more();
  }
}

bool Pass::advance(const ShouldPause& should_pause) {
  tabulate();
  const Step& step = stages_.steps[state_.stage];
  if (state_.shards == 0) state_.shards = Shards::count_for(*state_.current);
  if (!state_.next) state_.next = std::make_shared<Table>(workshop_.pool, workshop_.workers);
  if (!shards_) shards_.emplace(workshop_.pool, *state_.current, state_.shards, Advancer::key_for(step));
  return share_out(should_pause, [&](int worker, std::uint32_t shard) {
    advancers_[worker].advance(step, (*shards_)[shard], state_.next->parts[worker]);
  });
}

bool Pass::join(const ShouldPause& should_pause) {
  tabulate();
  Pool& pool = workshop_.pool;
  const Seam seam(stages_.near_slots, stages_.far_slots);
  if (state_.shards == 0) state_.shards = std::max(Shards::count_for(*state_.current), Shards::count_for(*state_.far));
  if (!far_shards_) {
    shards_.emplace(pool, *state_.current, state_.shards, [](Pattern pattern) { return pattern; });
    far_shards_.emplace(pool, *state_.far, state_.shards, [&](Pattern pattern) { return seam.match(pattern); });
  }
  std::vector<Joiner> joiners;
  joiners.reserve(workshop_.workers);
  for (int worker = 0; worker < workshop_.workers; ++worker)
    joiners.emplace_back(pool, workshop_.pairings, workshop_.isa);
  const bool done = share_out(should_pause, [&](int worker, std::uint32_t shard) {
    joiners[worker].join(seam, (*shards_)[shard], (*far_shards_)[shard], state_.far == state_.current);
  });
  for (Joiner& joiner : joiners) state_.sum += joiner.take_sum();
  return done;
}

// Returns whether the stage is complete.
bool Pass::share_out(const ShouldPause& should_pause, const std::function<void(int, std::uint32_t)>& work) {
  const std::uint32_t shards = state_.shards;
  const double before = share_before_[state_.stage], each = (share_before_[state_.stage + 1] - before) / shards;
  std::atomic<std::uint32_t> next = state_.shards_done;
  tbb::task_group_context context(tbb::task_group_context::isolated);  // only a worker's exception cancels it
  const auto take_shards = [&](int worker) {
    for (std::uint32_t shard = 0; (shard = next++) < shards;) {
      work(worker, shard);
      if (context.is_group_execution_cancelled() || should_pause(before + each * (shard + 1), worker == 0)) return;
    }
  };
  const int workers = static_cast<int>(std::min<std::uint32_t>(workshop_.workers, shards - state_.shards_done));
  if (workers > 1) {
    tbb::parallel_for(0, workers, take_shards, tbb::simple_partitioner(), context);
  } else {
    take_shards(0);
  }
  state_.shards_done = std::min(next.load(), shards);
  return state_.shards_done == shards;
}

}  // namespace ktour::frontier
