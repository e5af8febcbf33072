#include "jobs/estimate.hpp"

#include "jobs/deadline.hpp"
#include "jobs/tour_writer.hpp"
#include "jobs/trial.hpp"

namespace ktour {
namespace {

// The tours a second that `enumerate` would list, or 0 if the time or the cap has no room for a trial.
double listing_rate(const RunSpec& spec, double seconds, const Control& control) {
  const Deadline deadline(seconds, control.stop);  // planning, or one question to the oracle, may take longer
  try {
    return Trial(spec, *shallow_search(spec, deadline.imposed_on(control)), TrialTerms::one_leg(seconds), control)
        .tours_per_second();
  } catch (const Stopped&) {
    control.throw_if_stopped();
    return 0;
  } catch (const ResourceError&) {
    return 0;
  }
}

}  // namespace

EstimateResult run_job(const EstimateJob& job, const Control& control) {
  constexpr double kDefaultSeconds = 3, kShareForProof = 0.3, kShareForListing = 0.1, kMostSecondsForListing = 1;
  const Stopwatch stopwatch;
  const Problem& problem = job.problem;
  require_honoured(abilities::kEstimate, problem);
  const RunSpec listing = spec_for("enumerate", problem, 0, Storage());
  const double seconds = job.seconds.value_or(kDefaultSeconds);
  if (is_proved_to_have_no_tour(problem, Deadline(kShareForProof * seconds, control.stop).imposed_on(control))) {
    say_why_no_tour(problem, control);
    return {.has_no_tour = true};
  }

  control.say(Level::note, "estimating {} for {} ({}); {}", describe(problem), in_time(seconds), resource_words(),
              describe_convention(problem));
  const double rate = listing_rate(listing, std::min(kMostSecondsForListing, kShareForListing * seconds), control);
  const Estimate estimate = estimate_tours(problem, job.seed, seconds - stopwatch.seconds(), control);
  control.say(Level::detail, "{} by {}, each with a population of {}; {} found tours",
              counted(estimate.probes, "probe"), estimate.method, with_commas(estimate.particles),
              with_commas(estimate.successes));
  if (!estimate.reliable()) control.say(Level::warning, "the estimate is unreliable; a longer ‹time-limit› may help");
  return {.estimate = estimate,
          .listing_seconds = rate > 0 ? std::optional(estimate.tours / rate) : std::nullopt,
          .text_bytes = estimate.tours * bytes_per_tour(problem.board, Format::moves),
          .npy_bytes = estimate.tours * bytes_per_tour(problem.board, Format::npy)};
}

std::optional<double> rough_count(const Problem& problem, const Control& control) {
  constexpr double kSeconds = 0.01;
  if (control.stop_requested() || !problem.where.empty() || (!control.on_message && !control.on_progress))
    return std::nullopt;
  Control unstoppable = control.quiet();
  unstoppable.stop = nullptr;  // a stop is left to the job, which then says how to go on
  const Estimate estimate = estimate_tours(problem, 0, kSeconds, unstoppable);
  if (!estimate.reliable()) return std::nullopt;
  return as_double(estimate.tours);
}

}  // namespace ktour
