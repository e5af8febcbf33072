#include "frontier/pass.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <iterator>

#include "base/headroom.hpp"

namespace ktour::frontier {
namespace {

// How many workers the budget bears. Each takes about half a megabyte for scratch space and part-filled pages. If the
// tables may need the whole budget, that loss could cause more passes, so there are fewer workers then.
int workers_within(double budget, double likely_bytes) {
  constexpr double kBytesEach = 8 << 20, kBytesEachIfTight = 32 << 20;
  return std::max(threads_within(budget - kMemoryCaution * likely_bytes, kBytesEach),
                  threads_within(budget, kBytesEachIfTight));
}

std::size_t page_bytes_for(double bytes_each) { return bytes_each >= 48.0 * kHugePage ? kHugePage : kSmallPage; }

}  // namespace

PassWorkspace::PassWorkspace(double budget, double likely_bytes, Isa instruction_set)
    : workers(workers_within(budget, likely_bytes)),
      isa(instruction_set),
      pool(static_cast<std::uint64_t>(budget), page_bytes_for(std::min(budget, 8 * likely_bytes) / workers)),
      pairings(&pool) {}

std::shared_ptr<StateTable> PassWorkspace::start_table() {
  auto table = std::make_shared<StateTable>(pool, workers);
  std::uint32_t* const words = table->parts.front().room_for(2);
  words[0] = 0;  // the empty pairing
  words[1] = 1;  // is reached in one way
  table->parts.front().add({}, 1, 1);
  return table;
}

std::vector<LevelBuilder> PassWorkspace::builders() {
  constexpr std::uint64_t kBudgetPerRank = 16 * (sizeof(std::uint64_t) + 1);
  const std::size_t most_ranks = std::min<std::uint64_t>(pairings_of(18), pool.budget() / workers / kBudgetPerRank);
  std::vector<LevelBuilder> made;
  made.reserve(workers);
  for (int worker = 0; worker < workers; ++worker) made.emplace_back(pool, pairings, isa, most_ranks);
  return made;
}

std::deque<MeetInTheMiddle> PassWorkspace::meetings() {
  std::deque<MeetInTheMiddle> made;
  for (int worker = 0; worker < workers; ++worker) made.emplace_back(pool, pairings, isa);
  return made;
}

void PassWorkspace::tabulate(std::uint64_t states, int most_ends) {
  const std::uint64_t worth = std::min(4096 + 32 * states, pool.budget() / 8);
  const int most_tabulated = std::min(Pairings::kMostTabulated, most_ends);
  while (pairings.tabulated() < most_tabulated && Pairings::table_bytes(pairings.tabulated() + 2) <= worth) {
    pairings.tabulate_two_more();
  }
  const int most_composed = std::min(Pairings::kMostComposed, pairings.tabulated());
  while (pairings.composed() < most_composed && Pairings::composed_bytes(pairings.composed() + 2) <= worth / 2) {
    pairings.compose_two_more();
  }
}

std::uint32_t PassWorkspace::share_out(std::uint32_t first, std::uint32_t end, const Work& work,
                                       const std::function<bool(int, std::uint32_t)>& should_pause) const {
  std::atomic<std::uint32_t> next = first;
  tbb::task_group_context context(tbb::task_group_context::isolated);  // only a worker's exception cancels it
  const auto take_partitions = [&](int worker) {
    for (std::uint32_t partition = 0; (partition = next++) < end;) {
      work(worker, partition);
      if (context.is_group_execution_cancelled() || should_pause(worker, partition)) return;
    }
  };
  if (const int busy = static_cast<int>(std::min<std::uint32_t>(workers, end - first)); busy > 1) {
    tbb::parallel_for(0, busy, take_partitions, tbb::simple_partitioner(), context);
  } else {
    take_partitions(0);
  }
  return std::min(next.load(), end);
}

Pass::Pass(PassWorkspace& workspace, Stages stages, PassState state)
    : workspace_(workspace), stages_(std::move(stages)), share_before_{0}, state_(std::move(state)) {
  const std::vector<PassCost> costs = costs_of(stages_);
  const double seconds = total_of(costs).seconds;
  for (const PassCost& cost : costs) share_before_.push_back(share_before_.back() + cost.seconds / seconds);
  builders_ = workspace.builders();
}

bool Pass::work(const ShouldPause& should_pause) {
  if (!state_.current) begin_stage(0);
  while (state_.stage < stages_.meeting()) {
    if (!advance(should_pause)) return false;
    state_.states += state_.next->states();
    state_.most_states = std::max(state_.most_states, state_.next->states());
    begin_stage(state_.stage + 1);
    if (should_pause(share_before_[state_.stage], true)) return false;
  }
  builders_.clear();
  return meet(should_pause);
}

void Pass::begin_stage(std::size_t stage) {
  partitions_.reset();
  state_.stage = stage;
  state_.partitions = state_.partitions_done = 0;
  state_.current = stage == 0 ? workspace_.start_table() : std::move(state_.next);
  if (stage == stages_.far_steps) {
    state_.far = state_.current;
    if (!stages_.mirrored) state_.current = workspace_.start_table();
  } else if (stages_.restarts.contains(stage)) {
    state_.aside = std::exchange(state_.current, workspace_.start_table());
  } else if (stages_.merges.contains(stage)) {
    std::ranges::move(state_.aside->parts, std::back_inserter(state_.current->parts));
    state_.aside.reset();
  }
}

bool Pass::advance(const ShouldPause& should_pause) {
  workspace_.tabulate(state_.largest_table(), stages_.most_ends);
  const StarStep& step = stages_.steps[state_.stage];
  if (state_.partitions == 0) state_.partitions = Partitions::count_for(*state_.current);
  if (!state_.next) state_.next = std::make_shared<StateTable>(workspace_.pool, workspace_.workers);
  if (!partitions_)
    partitions_.emplace(workspace_.pool, *state_.current, state_.partitions, LevelBuilder::key_for(step));
  return share_out(should_pause, [&](int worker, std::uint32_t partition) {
    builders_[worker].advance(step, (*partitions_)[partition], state_.next->parts[worker]);
  });
}

bool Pass::meet(const ShouldPause& should_pause) {
  workspace_.tabulate(state_.largest_table(), stages_.most_ends);
  MemoryPool& pool = workspace_.pool;
  const Seam seam(stages_.near_slots, stages_.far_slots);
  if (state_.partitions == 0)
    state_.partitions = std::max(Partitions::count_for(*state_.current), Partitions::count_for(*state_.far));
  if (!far_partitions_) {
    partitions_.emplace(pool, *state_.current, state_.partitions, [](Pattern pattern) { return pattern; });
    far_partitions_.emplace(pool, *state_.far, state_.partitions, [&](Pattern pattern) { return seam.match(pattern); });
  }
  std::deque<MeetInTheMiddle> meetings = workspace_.meetings();
  const bool done = share_out(should_pause, [&](int worker, std::uint32_t partition) {
    meetings[worker].meet(seam, (*partitions_)[partition], (*far_partitions_)[partition], state_.far == state_.current);
  });
  for (MeetInTheMiddle& meeting : meetings) state_.sum += meeting.take_sum();
  return done;
}

// Gives the stage's remaining partitions to the workers, and returns whether it is complete.
bool Pass::share_out(const ShouldPause& should_pause, const PassWorkspace::Work& work) {
  const std::uint32_t partitions = state_.partitions;
  const double before = share_before_[state_.stage], each = (share_before_[state_.stage + 1] - before) / partitions;
  state_.partitions_done = workspace_.share_out(
      state_.partitions_done, partitions, work,
      [&](int worker, std::uint32_t partition) { return should_pause(before + each * (partition + 1), worker == 0); });
  return state_.partitions_done == partitions;
}

}  // namespace ktour::frontier
