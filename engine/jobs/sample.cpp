#include "jobs/sample_source.hpp"
#include "jobs/tour_writer.hpp"

namespace ktour {
namespace {

RunSpec spec_for(const SampleJob& job) {
  RunSpec spec = spec_for("sample", job.problem, job.seed, job.output);
  if (!job.output.limit) throw InputError("say how many tours to draw, such as ‹limit 1000›");
  if (job.distinct && job.output.storage.slice) {
    throw InputError(
        "‹distinct› cannot be used with ‹slice›, since no slice knows the tours of another. Leave one out, or use "
        "`ktour enumerate --seed S`, whose tours are distinct and varied, but not uniform");
  }
  Sampler::validate(job.problem, {job.any_start});
  if (job.distinct) spec.options[kDistinctOption] = "";
  if (job.any_start) spec.options[kAnyStartOption] = "";
  return spec;
}

const Sampler& prepare(SampleSource& source, RunFolder* run) {
  try {
    return source.prepare();
  } catch (const Stopped&) {
    if (run != nullptr) run->finish();  // which says how to go on
    throw;
  }
}

// A check on the table that anyone can hold against a known count.
void report_acceptance(const Sampler& sampler, const Control& control) {
  if (sampler.attempts() == 0) return;
  const long double share = static_cast<long double>(sampler.tours_drawn()) / sampler.attempts();
  control.say(Level::detail, "{} of {} were tours; times the table's total of {:.12g}, that makes about {:.6g} in all",
              with_commas(sampler.tours_drawn()), counted(sampler.attempts(), "attempt"),
              sampler.tours_if_none_failed(), share * sampler.tours_if_none_failed());
}

std::optional<std::uint64_t> draw_tours(const SampleJob& job, const RunSpec& spec, const Control& control) {
  constexpr double kSlowAttempts = 1e4;
  const std::unique_ptr<RunFolder> run = open_folder(spec, job.output.storage, *job.output.limit);
  const TourWriter writer{spec, job.output, run.get(), control};
  SampleSource source(spec, run ? run->checkpoint().slice : 1, writer.quota(), control);
  if (!writer.has_work()) return writer.write(source);

  control.say(Level::note, "sampling {} uniformly, seed {} ({})", describe(job.problem, job.output.storage), job.seed,
              resource_words());
  const Sampler& sampler = prepare(source, run.get());
  if (sampler.why_no_tour()) return std::nullopt;
  control.say(Level::note, "drawing by {}", sampler.describe());
  if (sampler.attempts_per_tour() > kSlowAttempts) {
    control.say(Level::note, "few attempts are tours here, so drawing is slow");
  }
  writer.announce_bytes(job.distinct ? std::optional(sampler.rough_tours()) : std::nullopt);
  const std::uint64_t tours = writer.write(source);
  report_acceptance(sampler, control);
  return tours;
}

}  // namespace

std::optional<std::uint64_t> run_job(const SampleJob& job, const Control& control) {
  if (!job.output.zstd && is_ruled_out_at_once(job.problem, job.output.storage, control)) return std::nullopt;
  const RunSpec spec = spec_for(job);
  const auto tours = find_obstacle(job.problem) ? std::nullopt : draw_tours(job, spec, control);
  if (!tours) {
    say_why_no_tour(job.problem, control);
  } else if (job.distinct && tours < job.output.limit) {
    control.say(Level::warning, "the problem has only {}, so those are all that ‹distinct› can give",
                counted(*tours, "tour"));
  }
  return tours;
}

}  // namespace ktour
