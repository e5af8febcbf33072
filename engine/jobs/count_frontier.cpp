// A frontier count, with or without a folder.
#include <algorithm>
#include <cmath>

#include "jobs/count_methods.hpp"
#include "jobs/runs.hpp"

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

using Restored = FrontierCount::Restored;

Restored restore(Counts& counts, const RunFolder& run, const Control& control) {
  Restored restored = Restored::all;
  run.read_work([&](const ReadPiece& read, std::uint64_t /*size*/) {
    for (FrontierCount& count : counts) {
      restored = count.restore(read, control);
      if (restored != Restored::all || !count.complete()) break;
    }
  });
  return restored;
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
          {{"states", result.states}, {"peak_states", result.most_states}, {"passes", result.passes}},
          {},
          mpq_class(result.remainder) / result.divisor};
}

CountResult checked_result(const Counts& counts, const Board& board) {
  CountResult result = result_of(counts.front().result());
  if (counts.size() > 1) require_agreement(result, result_of(counts.back().result()), board);
  return result;
}

void announce(const Counts& counts, bool has_begun, const CountJob& job, const Control& control) {
  if (counts.back().complete()) return;
  const FrontierForecast forecast = counts.front().forecast(control.memory);
  const bool is_long = forecast.seconds > 1 && forecast.fits && !has_begun;
  control.say(Level::note, "counting {} by the frontier method ({}){}", describe(job.problem, job.storage),
              resource_words(), is_long ? "; it will take " + in_words(forecast) : "");
  if (has_begun) control.say(Level::note, "carrying on from {:.1f}%", 100 * share_done(counts));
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
    if (result.fraction != 0) next.facts[kFractionFact] = result.fraction.get_str();
    next.by_start = std::move(result.by_start);
  };
  ShardWriter no_shards(run);
  run_with_checkpoints(run, no_shards, control, advance, [&](const WritePiece& write) { save(counts, write); });
}

}  // namespace

RunView audit_run(const std::filesystem::path& folder) {
  RunView run = inspect_run(folder);
  const RunSpec& spec = run.manifest.spec;
  if (spec.writes_tours() || method_of(spec) != Method::frontier) return run;
  std::optional<FrontierLedger> ledger;
  for (SliceView& slice : run.slices) {
    if (!slice.checkpoint || !slice.checkpoint->complete()) continue;
    if (!ledger) {
      ledger.emplace(frontier::terms_of(spec.problem, spec.options.contains(kByStartOption)).terms,
                     spec.slices > 0 ? read_plan(run.paths, run.manifest) : "");
    }
    try {
      read_work(slice.paths.checkpoint(), [&](const ReadPiece& read, std::uint64_t /*size*/) {
        slice.skipped_work = ledger->has_skipped(slice.number, read);
      });
    } catch (const Damaged& error) {
      slice.damage = marked_text(error);
    }
    if (!slice.skipped_work && slice.damage.empty()) continue;
    slice.checkpoint.reset();
    if (slice.state == RunState::complete) slice.state = RunState::stopped;
  }
  return run;
}

FrontierCount plan_frontier(const CountJob& job, const Control& control, FrontierOptions options) {
  options.by_start = job.by_start;
  options.memory = control.memory;
  options.host_bytes = control.host_bytes;
  if (const auto& slice = job.storage.slice)
    std::tie(options.slice, options.slices) = std::pair(slice->number, *slice->of);
  return FrontierCount(job.problem, std::move(options));
}

JobForecast forecast_frontier(const FrontierCount& count, const CountJob& job, const Control& control) {
  constexpr double kBytesWithoutTables = 16e3, kShareInCheckpoint = 0.7;
  const FrontierForecast forecast = count.forecast(control.memory);
  JobForecast result{.method = "frontier",
                     .seconds = on_all_threads(forecast.seconds),
                     .memory_bytes = static_cast<double>(control.memory_in_use()) + forecast.bytes};
  if (!forecast.fits) {
    control.say(Level::warning, "warning: this count is not likely to fit in {}; raise ‹memory›",
                in_bytes(static_cast<double>(control.memory)));
  }
  if (job.storage.folder) {
    const bool saves_tables = result.seconds > job.storage.checkpoint_seconds.value_or(kUsualCheckpointSeconds);
    result.bytes = kBytesWithoutTables + (saves_tables ? kShareInCheckpoint * forecast.bytes : 0);
  }
  return result;
}

CountResult count_by_frontier(std::optional<FrontierCount> count, const CountJob& job, const Control& control) {
  const auto planned = [&]() -> FrontierCount& { return count ? *count : count.emplace(plan_frontier(job, control)); };
  // A problem that cannot be planned is refused before it has a folder. A slice follows the deal of the first to come.
  std::function<RunFolder::SavedPlan()> make_deal = [&] { return RunFolder::SavedPlan{planned().deal()}; };
  if (!job.storage.slice) {
    planned();
    make_deal = nullptr;
  }
  const std::unique_ptr<RunFolder> run = open_folder(spec_for(job, Method::frontier), job.storage, kNoLimit, make_deal);
  if (job.storage.slice) {
    if (std::string deal = run->plan(); !count || count->deal() != deal) {
      count = plan_frontier(job, control, {.deal = std::move(deal)});
    }
  }
  Counts counts;
  counts.push_back(std::move(planned()));
  if (job.cross_check) counts.push_back(plan_frontier(job, control, {.second_order = true}));
  if (const Restored restored = run ? restore(counts, *run, control) : Restored::all; restored != Restored::all) {
    if (const Checkpoint& last = run->checkpoint(); restored == Restored::other_layout && last.complete()) {
      run->finish();
      return {last.tours, last.by_start, Method::frontier, "the frontier method", {}, {}, fraction_of(last)};
    }
    control.say(Level::warning, "{}, so it is counted again",
                restored == Restored::other_layout ? "another version saved this count" : kSkippedWork);
    run->start_again();
  }
  announce(counts, run && run->checkpoint().share > 0, job, control);
  run ? work_in_folder(counts, *run, control) : void(work(counts, control, INFINITY));
  return checked_result(counts, job.problem.board);
}

}  // namespace ktour
