#include "jobs/estimate.hpp"

#include "jobs/deadline.hpp"
#include "jobs/stored_run.hpp"

namespace ktour {
namespace {

double bytes_per_tour(const Problem& problem, Format format) {
  return static_cast<double>(Encoder(problem.board, format).bytes_per_tour());
}

// A search starts slowly in each of its subtrees, so a short trial gets just enough of them for the threads.
std::unique_ptr<SearchSource> shallow_search(RunSpec spec, const Control& control) {
  constexpr int kDeepest = 12;
  for (spec.depth = 0;; ++*spec.depth) {
    auto source = std::make_unique<SearchSource>(spec, control);
    if (source->plan().size >= std::size_t{4} * pool_threads() || spec.depth == kDeepest) return source;
  }
}

// Lists tours as `enumerate` does, to nowhere. Returns the tours a second, or 0 if the cap has no room for a listing.
double listing_rate(const RunSpec& spec, double seconds, const Control& control) {
  const Deadline deadline(seconds, control.stop);
  Control trial = control.quiet();
  trial.stop = deadline.flag();
  double bytes = 0;
  Stopwatch stopwatch;
  try {
    const auto source = shallow_search(spec, trial);
    stopwatch = {};
    run_to_stream(
        spec, kNoLimit, *source, [&](std::string_view block) { bytes += static_cast<double>(block.size()); }, trial);
  } catch (const Stopped&) {
    control.throw_if_stopped();
  } catch (const ResourceError&) {
    return 0;
  }
  return bytes / bytes_per_tour(spec.problem, spec.format) / stopwatch.seconds();
}

}  // namespace

EstimateResult run_job(const EstimateJob& job, const Control& control) {
  constexpr double kDefaultSeconds = 3, kShareForListing = 0.1, kMostSecondsForListing = 1;
  const Stopwatch stopwatch;
  const Problem& problem = job.problem;
  require_honoured(abilities::kEstimate, problem);
  const RunSpec listing = spec_for("enumerate", problem, 0, Storage());
  if (find_obstacle(problem)) {
    say_why_no_tour(problem, control);
    return {.has_no_tour = true};
  }

  const double seconds = job.seconds.value_or(kDefaultSeconds);
  control.say(Level::note, "estimating {} for {} ({}); {}", describe(problem), in_time(seconds), resource_words(),
              describe_convention(problem));
  const double rate = listing_rate(listing, std::min(kMostSecondsForListing, kShareForListing * seconds), control);
  const Estimate estimate = estimate_tours(problem, job.seed, seconds - stopwatch.seconds(), control);
  control.say(Level::detail, "{} by {}, each with a population of {}; {} found tours",
              counted(estimate.probes, "probe"), estimate.method, with_commas(estimate.members),
              with_commas(estimate.successes));
  if (!estimate.reliable()) control.say(Level::warning, "the estimate is unreliable; a longer ‹time-limit› may help");
  return {estimate, false, rate > 0 ? std::optional(estimate.tours / rate) : std::nullopt,
          estimate.tours * bytes_per_tour(problem, Format::moves),
          estimate.tours * bytes_per_tour(problem, Format::npy)};
}

std::optional<double> rough_count(const Problem& problem, const Control& control) {
  constexpr double kSeconds = 0.01;
  if (control.stop_requested() || (!control.on_message && !control.on_progress)) return std::nullopt;
  Control unstoppable = control.quiet();
  unstoppable.stop = nullptr;  // a stop is left to the job, which then says how to go on
  const Estimate estimate = estimate_tours(problem, 0, kSeconds, unstoppable);
  if (!estimate.reliable()) return std::nullopt;
  return static_cast<double>(std::min(estimate.tours, 1e300L));
}

}  // namespace ktour
