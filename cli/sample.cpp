#include "cli/console.hpp"
#include "cli/jobs.hpp"

namespace ktour::cli {
namespace {

RunSpec sample_job(const Options& options) {
  RunSpec job = job_from("sample", options);
  if (!options.limit) throw InputError("say how many tours to draw, such as --limit 1000");
  if (options.distinct && options.slice) {
    throw InputError(
        "--distinct cannot be used with --slice, since no slice knows the tours of another. Leave one out, or use "
        "`ktour enumerate --seed S`, whose tours are distinct and varied, but not uniform");
  }
  Sampler::validate(job.problem, {options.any_start});
  if (options.distinct) job.options[kDistinctOption] = "";
  if (options.any_start) job.options[kAnyStartOption] = "";
  return job;
}

const Sampler& prepare(SampleSource& source, const std::optional<RunFolder>& run) {
  try {
    return source.prepare();
  } catch (const Stopped&) {
    if (run) run->finish();  // which says how to go on
    throw;
  }
}

void announce(const Sampler& sampler, const RunSpec& job, const Options& options, const RunFolder* run,
              std::uint64_t quota) {
  constexpr double kSlowAttempts = 1e4;
  note("drawing by {}", sampler.describe());
  if (sampler.attempts_per_tour() > kSlowAttempts) note("few attempts are tours here, so drawing is slow");
  const auto tours = static_cast<double>(quota);
  const bool ends_sooner = options.distinct && sampler.rough_tours() < tours;
  announce_bytes(job, options, run, ends_sooner ? sampler.rough_tours() : tours, ends_sooner);
}

// A check on the table that anyone can hold against a known count.
void report_acceptance(const Sampler& sampler) {
  if (sampler.attempts() == 0) return;
  const long double share = static_cast<long double>(sampler.tours_drawn()) / sampler.attempts();
  detail("{} of {} were tours; times the table's total of {:.12g}, that makes about {:.6g} in all",
         with_commas(sampler.tours_drawn()), counted(sampler.attempts(), "attempt"), sampler.tours_if_none_failed(),
         share * sampler.tours_if_none_failed());
}

Exit no_tour(const Problem& problem) {
  explain_no_tours(problem);
  return Exit::no;
}

}  // namespace

Exit run_sample(const Options& options, const Control& control) {
  if (answers_at_once(options)) return Exit::no;
  const RunSpec job = sample_job(options);
  if (find_obstacle(job.problem)) return no_tour(job.problem);

  std::optional<RunFolder> run;
  if (options.out) run.emplace(request_for(job, options));
  RunFolder* const folder = run ? &*run : nullptr;
  const std::uint64_t quota = run ? run->checkpoint().quota : options.limit.value_or(0);
  SampleSource source(job, run ? run->checkpoint().slice : 1, quota, control);
  const Sampler* sampler = nullptr;
  if (quota > 0 && !(run && run->checkpoint().complete())) {
    note("sampling {}{} uniformly, seed {} ({})", slice_words(options), describe(job.problem), job.seed,
         resource_words());
    sampler = &prepare(source, run);
    if (sampler->why_no_tour()) return no_tour(job.problem);
    announce(*sampler, job, options, folder, quota);
  }
  if (const std::uint64_t tours = write_tours(job, options, folder, source, control); tours < quota) {
    warn("the problem has only {}, so those are all that --distinct can give", counted(tours, "tour"));
  }
  if (sampler != nullptr) report_acceptance(*sampler);
  return Exit::done;
}

}  // namespace ktour::cli
