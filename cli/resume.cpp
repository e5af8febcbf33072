// A run is resumed by rebuilding its command line from its manifest.
#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/jobs.hpp"

namespace ktour::cli {
namespace {

Options options_of(const RunView& run, Options options) {
  const RunSpec& job = run.manifest.job;
  if (options.limit && !job.writes_tours())
    throw InputError(fmt::format("--limit: {} holds a count, which has none", options.operand));
  if (options.json && job.writes_tours())
    throw InputError("--json is for a count; `ktour status --json` describes any run");
  options.problem = job.problem;
  options.out = options.operand;
  options.seed = job.seed;
  options.format = job.format;
  options.zstd = job.zstd;
  options.shard_size = job.shard_size;
  options.depth = job.depth;
  if (!options.limit && run.limit != kNoLimit) options.limit = run.limit;
  for (const auto& [name, value] : job.options) {
    const auto row = std::ranges::find(option_table(), name, &OptionRow::long_name);
    if (row == option_table().end()) throw_damaged(run.paths.manifest(), "it has an unknown option " + quote(name));
    row->apply(options, value);
  }
  return options;
}

void require_slice_of(const SliceChoice& choice, const RunView& run) {
  const int slices = run.manifest.job.slices;
  if (slices == 0) throw InputError(fmt::format("--slice: the run in {} is not sliced", run.paths.folder.string()));
  if (choice.number > slices || choice.of.value_or(slices) != slices) {
    throw InputError(
        fmt::format("--slice: the run in {0} has {1} slices; give K/{1}", run.paths.folder.string(), slices));
  }
}

}  // namespace

Exit run_resume(const Options& given, const Control& control) {
  const RunView run = inspect_run(given.operand);
  const RunSpec& job = run.manifest.job;
  const Command& command = find_command(job.command);
  Options options = options_of(run, given);
  if (options.slice) {
    require_slice_of(*options.slice, run);
    options.slice->of = job.slices;
  }
  if (options.slice || job.slices == 0) return command.run(options, control);

  if (options.limit.value_or(kNoLimit) < run.limit) {
    throw InputError(fmt::format("--limit {} is lower than the limit of the run in {}", *options.limit, given.operand));
  }
  options.json = false;
  // A damaged slice ends the process, so the sound ones come first.
  std::vector<SliceView> slices = run.slices;
  std::stable_partition(slices.begin(), slices.end(), [](const SliceView& slice) { return slice.damage.empty(); });
  std::vector<int> in_use;
  for (const SliceView& slice : slices) {
    if (slice.state == RunState::complete && options.limit.value_or(kNoLimit) == run.limit) continue;
    options.slice = {slice.number, job.slices};
    try {
      if (const Exit status = command.run(options, control); status != Exit::done) return status;
    } catch (const RunInUse&) {
      in_use.push_back(slice.number);
    }
  }
  if (!in_use.empty()) {
    throw RunInUse(
        fmt::format("these slices are in use by live processes, and were left to them: {}", as_ranges(in_use)));
  }
  note("all {} slices are complete; `ktour merge {}` checks them and gives the total", job.slices, given.operand);
  return Exit::done;
}

}  // namespace ktour::cli
