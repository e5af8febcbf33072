// A frontier count, with or without a folder.
#include <algorithm>
#include <cmath>

#include "jobs/count_methods.hpp"

namespace ktour {
namespace {

// The count, and the one that checks it if there is to be one. They run one after the other.
using Counts = std::vector<FrontierCount>;

void save(const Counts& counts, const WritePiece& write) {
  for (const FrontierCount& count : counts) {
    count.save(write);
    if (!count.complete()) break;
  }
}

void restore(Counts& counts, const ReadPiece& read, const Control& control) {
  for (FrontierCount& count : counts) {
    if (!count.restore(read, control)) control.say(Level::note, "another version saved this count, so it starts again");
    if (!count.complete()) break;
  }
}

double share_done(const Counts& counts) {
  double shares = 0;
  for (const FrontierCount& count : counts) shares += count.share_done();
  return shares / static_cast<double>(counts.size());
}

// Returns whether all are complete.
bool work(Counts& counts, const Control& control, double seconds) {
  Control for_all = control;
  for (FrontierCount& count : counts) {
    for_all.on_progress = [&](const Progress& progress) {
      control.report({share_done(counts), std::nullopt, &count == &counts.front() ? progress.phase : "cross-check"});
    };
    if (!count.work(for_all, seconds)) return false;
  }
  return true;
}

CountResult result_of(const FrontierResult& result) {
  return {result.count,
          result.by_start,
          Method::frontier,
          "the frontier method" + (result.order.empty() ? "" : ", " + result.order),
          {{"states", result.states}, {"peak_states", result.most_states}, {"passes", result.passes}}};
}

CountResult checked_result(const Counts& counts, const Board& board) {
  CountResult result = result_of(counts.front().result());
  if (counts.size() > 1) require_agreement(result, result_of(counts.back().result()), board);
  return result;
}

void announce(const Counts& counts, const CountJob& job, const Control& control) {
  if (counts.back().complete()) return;
  const FrontierForecast forecast = counts.front().forecast(control.memory);
  const bool is_long = forecast.seconds > 1 && forecast.fits && share_done(counts) == 0;
  control.say(Level::note, "counting {} by the frontier method ({}){}", describe(job.problem), resource_words(),
              is_long ? "; it will take " + in_words(forecast) : "");
  if (share_done(counts) > 0) control.say(Level::note, "carrying on from {:.1f}%", 100 * share_done(counts));
  const auto& folder = job.storage.folder;
  if (!folder || forecast.seconds <= 1) return;
  control.say(Level::note, "a checkpoint will take up to about {} in {}", in_bytes(forecast.bytes),
              shell_word(folder->native()));
  if (const auto room = free_bytes_in(*folder); room && *room < 2 * forecast.bytes) {
    control.say(Level::warning, "warning: that may not fit beside the one before it: {} are free there",
                in_bytes(*room));
  }
}

void work_in_folder(Counts& counts, RunFolder& run, const Control& control) {
  constexpr double kWorkPerCommit = 4;  // a checkpoint may be gigabytes, and must not take most of the time
  const auto advance = [&](Checkpoint& next) {
    try {
      next.exhausted =
          work(counts, control, std::max(run.seconds_to_checkpoint(), kWorkPerCommit * run.seconds_of_last_commit()));
    } catch (const Stopped&) {  // what was done is saved all the same
    }
    next.share = share_done(counts);
    if (!next.exhausted) return;
    CountResult result = checked_result(counts, run.spec().problem.board);
    next.tours = result.tours;
    next.by_start = std::move(result.by_start);
  };
  ShardWriter no_shards(run);
  run_with_checkpoints(run, no_shards, control, advance, [&](const WritePiece& write) { save(counts, write); });
}

}  // namespace

FrontierCount plan_frontier(const CountJob& job, const Control& control, bool second_order) {
  return FrontierCount(job.problem, {.by_start = job.by_start, .second_order = second_order, .memory = control.memory});
}

CountResult count_by_frontier(FrontierCount count, const CountJob& job, const Control& control) {
  Counts counts;
  counts.push_back(std::move(count));
  if (job.cross_check) counts.push_back(plan_frontier(job, control, true));
  const std::unique_ptr<RunFolder> run = open_folder(spec_for(job, Method::frontier), job.storage);
  if (run) run->read_work([&](const ReadPiece& read, std::uint64_t /*size*/) { restore(counts, read, control); });
  if (run && run->checkpoint().complete() && !counts.back().complete()) {  // by a version whose tables are unreadable
    run->finish();
    return {run->checkpoint().tours, run->checkpoint().by_start, Method::frontier, "the frontier method"};
  }
  announce(counts, job, control);
  run ? work_in_folder(counts, *run, control) : void(work(counts, control, INFINITY));
  return checked_result(counts, job.problem.board);
}

}  // namespace ktour
