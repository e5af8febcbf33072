#include "frontier/workspace.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

#include "base/headroom.hpp"

namespace ktour::frontier {
namespace {

// How many workers the budget bears. Each takes about half a megabyte for scratch space and part-filled pages. If the
// tables may need the whole budget, that loss could cause more splits, so there are fewer workers then.
int workers_within(double budget, double likely_bytes) {
  constexpr double kBytesEach = 8 << 20, kBytesEachIfTight = 32 << 20;
  return std::max(threads_within(budget - 2 * likely_bytes, kBytesEach), threads_within(budget, kBytesEachIfTight));
}

std::size_t page_bytes_for(double bytes_each) { return bytes_each >= 48.0 * kHugePage ? kHugePage : kSmallPage; }

}  // namespace

SweepWorkspace::SweepWorkspace(double budget, double likely_bytes, Isa instruction_set)
    : workers(workers_within(budget, likely_bytes)),
      isa(instruction_set),
      pool(static_cast<std::uint64_t>(budget), page_bytes_for(std::min(budget, 2 * likely_bytes) / workers)),
      pairings(&pool) {}

SharedTable SweepWorkspace::start_table() {
  auto table = std::make_shared<StateTable>(pool, workers);
  std::uint32_t* const words = table->parts.front().room_for(2);
  words[0] = 0;  // the empty pairing
  words[1] = 1;  // is reached in one way
  table->parts.front().add({}, 1, 1);
  return table;
}

bool SweepWorkspace::advance(const SiftedTable& from, const StarStep& step, const Sieve& sieve, StageWork& work,
                             const ShouldPause& should_pause) {
  constexpr std::uint64_t kBudgetPerRank = 16 * (sizeof(std::uint64_t) + 1);
  const std::size_t most_ranks = std::min<std::uint64_t>(pairings_of(18), pool.budget() / workers / kBudgetPerRank);
  while (std::ssize(builders_) < workers) builders_.emplace_back(pool, pairings, isa, most_ranks);
  if (work.partitions == 0) work.partitions = Partitions::count_for(*from.table);
  if (!work.next) work.next = std::make_shared<StateTable>(pool, workers);
  if (!work.near) {
    tabulate(from.table->states(), std::popcount(step.staying | step.leaving));
    work.near.emplace(pool, from, work.partitions, LevelBuilder::key_for(step));
  }
  return share_out(work, should_pause, [&](int worker, std::uint32_t partition) {
    builders_[worker].advance(step, sieve, (*work.near)[partition], work.next->parts[worker]);
  });
}

bool SweepWorkspace::meet(const Seam& seam, const SiftedTable& near, const SiftedTable& far, bool one_table,
                          StageWork& work, const ShouldPause& should_pause) {
  partition_for_meeting(seam, near, far, work);
  const bool done = share_out(work, should_pause, [&](int worker, std::uint32_t partition) {
    meetings_[worker].meet(seam, (*work.near)[partition], (*work.far)[partition], one_table, near.sieve);
  });
  for (MeetInTheMiddle& meeting : meetings_) work.sum += meeting.take_sum();
  return done;
}

void SweepWorkspace::partition_for_meeting(const Seam& seam, const SiftedTable& near, const SiftedTable& far,
                                           StageWork& work) {
  while (std::ssize(meetings_) < workers) meetings_.emplace_back(pool, pairings, isa);
  if (work.far) return;
  tabulate(near.table->states(), seam.width());
  if (work.partitions == 0)
    work.partitions = std::max(Partitions::count_for(*near.table), Partitions::count_for(*far.table));
  work.near.emplace(pool, near, work.partitions, PartitionKey());
  work.far.emplace(pool, far, work.partitions,
                   PartitionKey{.changed = [&](Pattern pattern) { return seam.match(pattern); }});
}

void SweepWorkspace::drop_scratch() {
  builders_.clear();
  meetings_.clear();
}

// Makes each look-up table of rewirings that the states so far have paid for.
void SweepWorkspace::tabulate(std::uint64_t states, int width) {
  const std::uint64_t worth = std::min(4096 + 8 * (states_seen_ += states), pool.budget() / 8);
  const int most_tabulated = std::min(Pairings::kMostTabulated, width / 2 * 2);
  while (pairings.tabulated() < most_tabulated && Pairings::table_bytes(pairings.tabulated() + 2) <= worth) {
    pairings.tabulate_two_more();
  }
  const int most_composed = std::min(Pairings::kMostComposed, pairings.tabulated());
  while (pairings.composed() < most_composed && Pairings::composed_bytes(pairings.composed() + 2) <= worth / 2) {
    pairings.compose_two_more();
  }
}

bool SweepWorkspace::share_out(StageWork& work, const ShouldPause& should_pause,
                               const std::function<void(int, std::uint32_t)>& task) const {
  const std::uint32_t end = work.partitions;
  std::atomic<std::uint32_t> next = work.done;
  tbb::task_group_context context(tbb::task_group_context::isolated);  // only a worker's exception cancels it
  const auto take_partitions = [&](int worker) {
    for (std::uint32_t partition = 0; (partition = next++) < end;) {
      task(worker, partition);
      if (context.is_group_execution_cancelled() || should_pause((partition + 1.0) / end, worker == 0)) return;
    }
  };
  if (const int busy = static_cast<int>(std::min<std::uint32_t>(workers, end - work.done)); busy > 1) {
    tbb::parallel_for(0, busy, take_partitions, tbb::simple_partitioner(), context);
  } else {
    take_partitions(0);
  }
  work.done = std::min(next.load(), end);
  return work.done == end;
}

}  // namespace ktour::frontier
