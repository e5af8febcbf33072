#include <algorithm>

#include "import/values.hpp"
#include "jobs/census.hpp"
#include "jobs/listing.hpp"
#include "jobs/runs.hpp"
#include "jobs/sample_source.hpp"
#include "jobs/stored_run.hpp"

namespace ktour {
namespace {

// Makes the typed job again from the manifest, and runs it. The folder refuses it if the manifest has more to it.
ResumeResult resume_slice(const RunSpec& spec, const ResumeJob& job, const Control& control) {
  const auto has = [&](const char* option) { return spec.options.contains(option); };
  if (spec.command == "count") {
    const CountJob count{.problem = spec.problem,
                         .seed = spec.seed,
                         .storage = job.storage,
                         .method = method_of(spec),
                         .depth = spec.depth,
                         .by_start = has(kByStartOption),
                         .cross_check = has(kCrossCheckOption),
                         .by = question_of(spec).statistic};
    return {.count = {{count, run_job(count, control)}}};
  }
  TourOutput output{.limit = job.limit, .format = spec.format, .zstd = spec.zstd, .storage = job.storage};
  output.storage.shard_size = spec.shard_size;
  if (has(kSkipOption)) output.skip = mpz_class(parse_tour_number(spec.options.at(kSkipOption)));
  if (spec.command == "sample") {
    const SampleJob sample{.problem = spec.problem,
                           .seed = spec.seed,
                           .output = output,
                           .distinct = has(kDistinctOption),
                           .any_start = has(kAnyStartOption)};
    return {.has_no_tour_to_sample = !run_job(sample, control)};
  }
  run_job(EnumerateJob{spec.problem, spec.seed, output, method_of(spec), spec.depth}, control);
  return {};
}

ResumeResult resume_all_slices(const RunView& run, ResumeJob job, const Control& control) {
  const RunSpec& spec = run.manifest.spec;
  const std::string folder = shell_word(run.paths.folder.native());
  const std::uint64_t limit = job.limit.value_or(kNoLimit);
  if (limit < run.limit)
    throw InputError(fmt::format("‹limit {}› is lower than the limit of the run in {}", limit, folder));
  // A damaged slice ends the job, so the sound ones come first.
  std::vector<SliceView> slices = run.slices;
  std::stable_partition(slices.begin(), slices.end(), [](const SliceView& slice) { return slice.damage.empty(); });
  std::vector<int> in_use;
  ResumeResult result;
  for (const SliceView& slice : slices) {
    if (slice.state == RunState::complete && limit == run.limit) continue;
    // A short slice may be done before it looks for a stop.
    if (control.stop_requested())
      throw Stopped(fmt::format("the work is saved. Go on with `ktour resume {}{}`", folder,
                                limit > run.limit ? fmt::format(" --limit {}", limit) : ""));
    job.storage.slice = {slice.number, spec.slices};
    try {
      result.has_no_tour_to_sample |= resume_slice(spec, job, control).has_no_tour_to_sample;
    } catch (const RunInUse&) {
      in_use.push_back(slice.number);
    }
  }
  if (!in_use.empty()) {
    throw RunInUse("these slices are in use by live processes, and were left to them: " + as_ranges(in_use));
  }
  control.say(Level::note, "all {} slices are complete; `ktour merge {}` checks them and gives the total", spec.slices,
              folder);
  return result;
}

}  // namespace

ResumeResult run_job(const ResumeJob& job, const Control& control) {
  const RunView run = audit_run(*job.storage.folder);
  const RunSpec& spec = run.manifest.spec;
  const std::string folder = shell_word(run.paths.folder.native());
  if (job.limit && !spec.writes_tours())
    throw InputError(fmt::format("‹limit›: {} holds a count, which has none", folder));
  ResumeJob whole = job;
  if (!job.limit && run.limit != kNoLimit) whole.limit = run.limit;
  if (std::optional<SliceChoice>& slice = whole.storage.slice) {
    chosen_slice(run, slice->number, slice->of);
    slice->of = spec.slices;
  }
  return job.storage.slice || spec.slices == 0 ? resume_slice(spec, whole, control)
                                               : resume_all_slices(run, whole, control);
}

}  // namespace ktour
