#include "jobs/census.hpp"
#include "jobs/count_methods.hpp"
#include "jobs/runs.hpp"
#include "jobs/stored_run.hpp"

namespace ktour {
namespace {

void say_what_to_do(const RunView& run, const MergeResult& result, const Control& control) {
  constexpr int kUsualLastTask = 1000;  // of a Slurm array
  const std::string folder = shell_word(run.paths.folder.native());
  for (const std::string& fault : result.faults) control.say(Level::warning, "{}", fault);
  for (const SliceView& slice : run.slices) {
    if (slice.skipped_work)
      control.say(Level::warning, "{}: {}", shell_word(slice.paths.folder.native()), kSkippedWork);
  }
  if (run.manifest.spec.slices == 0) {
    if (run.state() != RunState::complete && result.damaged.empty()) {
      control.say(Level::warning, "the run is {}, not complete; `ktour resume {}` finishes it", name_of(run.state()),
                  folder);
    }
  } else if (!result.rerun.empty()) {
    std::string folders;
    for (const int slice : result.damaged)
      folders.append(" ").append(shell_word(run.slices[slice - 1].paths.folder.native()));
    if (!folders.empty()) {
      control.say(Level::warning, "a damaged slice starts afresh only once its folder is removed:{}", folders);
    }
    control.say(Level::warning,
                "not every slice is complete. Run these again, with `ktour resume {}` or with {} --array={}", folder,
                result.rerun.back() > kUsualLastTask ? "slurm-submit" : "sbatch", as_ranges(result.rerun));
  }
  if (result.next_limit) {
    control.say(Level::warning,
                "the run has only {} tours: some slices ran out, and others have more. Go on with `ktour resume {} "
                "--limit {}`",
                with_commas(result.tours.get_str()), folder, *result.next_limit);
  }
}

// The longer the count took, the more the recount may try.
CountChecks check_sum(const RunView& run, double seconds, const Control& control) {
  constexpr double kStepsForASecond = 4e5;
  const RunSpec& spec = run.manifest.spec;
  CountResult total{.tours = run.tours(), .method = method_of(spec), .way = "the sum of the slices"};
  check_by_other_code(total, {.problem = spec.problem}, static_cast<std::uint64_t>(seconds * kStepsForASecond),
                      control);
  return total.checks;
}

}  // namespace

MergeResult run_job(const MergeJob& job, const Control& control) {
  const RunView run = audit_run(job.folder);
  const RunSpec& spec = run.manifest.spec;
  const std::optional<Statistic> by = question_of(spec).statistic;
  if (job.cross_check && (spec.writes_tours() || by || !spec.problem.where.empty()))
    throw InputError("‹cross-check› is for a count without statistics; `ktour verify` checks a run's tours");
  double seconds = 0;
  for (const SliceView& slice : run.slices) seconds += slice.checkpoint ? slice.checkpoint->seconds : 0;
  // These come first, so that a wrong total never gets its _SUCCESS.
  const bool is_complete = run.state() == RunState::complete;
  const bool is_checked = by && is_complete && check_total(spec.problem, run.tours(), seconds, control);
  CountChecks checks = job.cross_check && is_complete ? check_sum(run, seconds, control) : CountChecks();
  MergeResult result = merge_run(run, job.shards_moved);
  result.checks = std::move(checks);
  result.by = by;
  result.is_total_checked = is_checked;
  if (result.whole()) {
    control.say(Level::note, "{}, whole and once: {}", counted(run.slices.size(), "slice"),
                describe_count(result.problem, {}, !result.by_start.empty()));
  } else {
    say_what_to_do(run, result, control);
  }
  return result;
}

}  // namespace ktour
