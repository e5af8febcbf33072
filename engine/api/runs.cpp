#include "jobs/runs.hpp"

#include "api/call.hpp"

namespace ktour {

using namespace api;

namespace {

Storage storage_of(const RunOptions& run) {
  if (run.out.empty()) throw InputError("‹out›: give a folder");
  if (run.slice < 0 || run.slices < 0 || run.slices > kMostSlices ||
      (run.slices > 0 && (run.slice == 0 || run.slice > run.slices))) {
    throw InputError(fmt::format("‹slice› runs from 1 to ‹slices›, which is at most {}", with_commas(kMostSlices)));
  }
  if (run.shard_size == 0U) throw InputError("‹shard-size› must be at least 1");
  Storage storage{run.out, {}, run.shard_size, run.checkpoint_every};
  if (run.slice > 0) storage.slice = {run.slice, run.slices > 0 ? std::optional(run.slices) : std::nullopt};
  return storage;
}

TourOutput output_of(const RunOptions& run) {
  if (run.limit > kMostTours) throw InputError("‹limit› is at most " + with_commas(kMostTours));
  return {run.limit, run.format.empty() ? Format::moves : parse_format(run.format), run.zstd, storage_of(run)};
}

void refuse_output_options(std::string_view call, const RunOptions& run) {
  refuse_for(call, {{!run.format.empty(), "format"}, {run.zstd, "zstd"}, {run.shard_size.has_value(), "shard-size"}});
}

void refuse_count_options(std::string_view call, const RunOptions& run) {
  refuse_for(call, {{run.by_start, "by-start"}, {!run.by.empty(), "by"}});
}

void refuse_sample_options(std::string_view call, const RunOptions& run) {
  refuse_for(call, {{run.distinct, "distinct"}, {run.any_start, "any-start"}});
}

}  // namespace

void enumerate_into(const ProblemSpec& problem, const RunOptions& run, const Settings& settings) {
  run_under(settings, [&](const Control& control) {
    refuse_sample_options("a listing", run);
    refuse_count_options("a listing", run);
    run_job(enumerate_job(problem_of(problem, control), output_of(run), settings), control);
  });
}

bool sample_into(const ProblemSpec& problem, const RunOptions& run, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    refuse_count_options("a sample", run);
    return run_job(sample_job(problem_of(problem, control), output_of(run), {run.distinct, run.any_start}, settings),
                   control)
        .has_value();
  });
}

void count_into(const ProblemSpec& problem, const RunOptions& run, const Settings& settings) {
  run_under(settings, [&](const Control& control) {
    refuse_for("a count", {{run.limit.has_value(), "limit"}});
    refuse_output_options("a count", run);
    refuse_sample_options("a count", run);
    const auto by = run.by.empty() ? std::nullopt : std::optional(statistic_named("by", run.by));
    CountJob job = count_job(problem_of(problem, control, by), storage_of(run), run.by_start, settings);
    job.by = by;
    run_job(job, control);
  });
}

void resume(const RunOptions& run, const Settings& settings) {
  run_under(settings, [&](const Control& control) {
    refuse_for("resume", {{settings.seed != 0, "seed"}});
    refuse_count_options("resume", run);
    refuse_settings_but("resume", settings, {});
    refuse_output_options("resume", run);
    refuse_sample_options("resume", run);
    run_job(ResumeJob{storage_of(run), output_of(run).limit}, control);
  });
}

RunStatus status(const std::filesystem::path& folder) {
  RunStatus run = spelling_fields([&] { return status_of(folder); });
  run.problem = with_fields(run.problem);
  for (SliceStatus& slice : run.slices) slice.damage = with_fields(slice.damage);
  return run;
}

MergeReport merge(const std::filesystem::path& folder, bool shards_moved, const Settings& settings) {
  const MergeResult result = result_under(settings, [&](const Control& control) {
    refuse_for("merge", {{settings.seed != 0, "seed"}});
    refuse_settings_but("merge", settings, {"cross-check"});
    return run_job(MergeJob{folder, shards_moved, settings.cross_check}, control);
  });
  MergeReport report{.rerun = result.rerun, .next_limit = result.next_limit};
  for (const std::string& fault : result.faults) report.faults.push_back(with_fields(fault));
  if (!result.whole()) return report;
  report.count = result.tours.get_str();
  if (result.by) report.by = result.census.tours_by_value;
  for (const mpz_class& tours : result.by_start) report.by_start.push_back(tours.get_str());
  return report;
}

}  // namespace ktour
