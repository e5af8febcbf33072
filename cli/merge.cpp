#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

void explain(const RunView& run, const MergeResult& result) {
  const std::string folder = run.paths.folder.string();
  for (const std::string& fault : result.faults) warn("{}", fault);
  if (!result.rerun.empty() && run.manifest.job.slices == 0) {
    if (result.faults.empty())
      warn("the run is {}, not complete; `ktour resume {}` finishes it", name_of(run.state()), folder);
  } else if (!result.rerun.empty()) {
    std::string folders;
    for (const int slice : result.damaged) folders += " " + run.slices[slice - 1].paths.folder.string();
    if (!folders.empty()) warn("a damaged slice starts afresh only once its folder is removed:{}", folders);
    warn("not every slice is complete. Run these again, with `ktour resume {}` or with sbatch --array={}", folder,
         as_ranges(result.rerun));
  }
  if (result.next_limit) {
    warn(
        "the run has only {} tours: some slices ran out, and others have more. Go on with `ktour resume {} --limit {}`",
        with_commas(result.tours.get_str()), folder, *result.next_limit);
  }
}

std::string as_json(const RunView& run, const MergeResult& result) {
  const Problem& problem = run.manifest.job.problem;
  Json record{{"complete", result.whole()},
              {"problem", describe(problem)},
              {"convention", convention_name(problem)},
              {"slices", run.slices.size()}};
  if (result.whole()) {
    record["count"] = result.tours.get_str();
    add_by_start(record, problem.board, result.by_start);
  } else {
    record["rerun"] = as_ranges(result.rerun);
    record["faults"] = result.faults;
    if (result.next_limit) record["next_limit"] = std::to_string(*result.next_limit);
  }
  return text_of(record) + "\n";
}

}  // namespace

Exit run_merge(const Options& options, const Control& /*control*/) {
  const RunView run = inspect_run(options.operand);
  const Problem& problem = run.manifest.job.problem;
  const MergeResult result = merge_run(run, options.shards_moved);
  if (options.json) write_stdout(as_json(run, result));
  if (!result.whole()) {
    explain(run, result);
    return Exit::no;
  }
  if (!options.json) {
    write_stdout(result.by_start.empty() ? result.tours.get_str() + "\n"
                                         : grid_of_counts(problem.board, result.by_start));
  }
  note("{}, whole and once: {}; {}", counted(run.slices.size(), "slice"), describe(problem),
       describe_convention(problem));
  return Exit::done;
}

}  // namespace ktour::cli
