// Which method counts. The frontier method forecasts its own time. Search is timed in a short trial, which gives its
// rate, and an estimate of the tours gives the rest.
#include "jobs/count_choice.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "estimate/estimate.hpp"
#include "jobs/search_source.hpp"

namespace ktour {
namespace {

// What is begun without being asked for by name.
constexpr double kMostSeconds = 3600, kMostBytes = 6e9;
// A frontier count that may not fit is tried if it takes no longer than this to find out.
constexpr double kSecondsToTry = 20;
constexpr double kInstant = 0.02;  // not worth a look at the other method
constexpr double kTrialSeconds = 0.1, kRoughSeconds = 0.005;
constexpr std::uint64_t kRoomForTrial = 128 << 20;  // its scratch space is not given back
constexpr double kEternity = 1e100;      // seconds; a figure near the end of a double's range may have been cut
constexpr double kTellingShare = 0.002;  // of a search's prefixes
constexpr double kFastestSearch = 1e10;  // tours a second

double on_all_threads(double seconds) { return seconds / tbb::this_task_arena::max_concurrency(); }

// A short search on one thread.
struct Trial {
  Trial(const RunSpec& job, double budget, const Control& control) {
    SearchSource source(job, control);
    const Stopwatch stopwatch;
    while (!source.exhausted() && stopwatch.seconds() < budget) {
      control.throw_if_stopped();
      const auto turn = source.begin_quantum();
      turn->run();
      source.finish_quantum(*turn);
    }
    seconds = stopwatch.seconds();
    share = source.exhausted() ? 1 : source.share_done();
    tours = std::max<std::uint64_t>(1, source.tours_counted());
  }

  // For the whole search; nothing if neither the trial nor the estimate tells.
  std::optional<double> seconds_for(const Estimate& estimate) const {
    if (share == 1) return seconds;
    if (share < kTellingShare && estimate.successes == 0) return std::nullopt;
    const auto by_tours = static_cast<double>(std::min(1e300L, estimate.tours / static_cast<long double>(tours)));
    return seconds * std::max({1.0, by_tours, share < kTellingShare ? 0 : 1 / share});
  }

  double seconds, share;
  std::uint64_t tours;
};

struct Outlook {
  std::optional<FrontierCount> frontier;
  FrontierForecast forecast;
  std::string why_no_frontier;
};

Outlook frontier_outlook(const RunSpec& job, const Control& control) {
  if (const auto reason = why_no_frontier(job.problem)) return {std::nullopt, {}, *reason};
  try {
    Outlook outlook{plan_frontier(job, control)};
    outlook.forecast = outlook.frontier->forecast(control.memory);
    return outlook;
  } catch (const ResourceError&) {
    return {std::nullopt, {}, "the board is too wide for the frontier method"};
  }
}

bool is_in_reach(const FrontierForecast& forecast, bool memory_was_given) {
  return forecast.fits && on_all_threads(forecast.seconds) <= kMostSeconds &&
         (memory_was_given || forecast.bytes_in_one_pass <= kMostBytes);
}

[[noreturn]] void refuse(const RunSpec& job, const Outlook& outlook, const Estimate& estimate,
                         std::optional<double> search, const Control& control) {
  std::string message =
      fmt::format("counting the {} exactly is out of easy reach, so it was not begun.", describe(job.problem));
  if (estimate.successes > 0) {
    message += fmt::format("\n  There are {} {:.{}Le} tours; --estimate gives a closer figure.",
                           estimate.reliable() ? "about" : "very roughly", estimate.tours, estimate.reliable() ? 1 : 0);
  } else {
    message += "\n  --estimate gives an estimate of their number.";
  }
  message += fmt::format(
      "\n  --method search goes ahead anyway, and would take {}; --out and --slice share that work out.",
      search && *search < kEternity ? "about " + in_time(on_all_threads(*search)) : "longer than can be told");
  if (!outlook.frontier) {
    message += fmt::format("\n  --method frontier is no help: {}.", outlook.why_no_frontier);
  } else if (outlook.forecast.fits) {
    message += fmt::format("\n  --method frontier goes ahead anyway, and would take {}.", in_words(outlook.forecast));
    message += fmt::format("\n  Unasked, a count is begun only if it needs under {} and {}.", in_time(kMostSeconds),
                           in_bytes(kMostBytes));
  } else {
    message += fmt::format("\n  --method frontier would take {}, but --memory is {}.", in_words(outlook.forecast),
                           in_bytes(static_cast<double>(control.memory)));
  }
  throw ResourceError(message);
}

// The figure for search is the rougher one, so it must win clearly.
bool search_beats(double frontier_seconds, const RunSpec& job, const Control& control) {
  if (frontier_seconds < kInstant || control.memory < kRoomForTrial) return false;
  const double look = std::min(kTrialSeconds, 0.02 * frontier_seconds);
  const Estimate rough = estimate_count(job.problem, job.seed, std::min(look, kRoughSeconds), control);
  if (rough.tours > kFastestSearch * frontier_seconds) return false;
  return Trial(job, look, control).seconds_for(rough).value_or(INFINITY) <= frontier_seconds / 4;
}

}  // namespace

std::optional<FrontierCount> choose_faster_method(const RunSpec& job, bool memory_was_given, const Control& control) {
  Outlook outlook = frontier_outlook(job, control);
  const FrontierForecast& forecast = outlook.forecast;
  if (outlook.frontier && is_in_reach(forecast, memory_was_given)) {
    return search_beats(forecast.seconds, job, control) ? std::nullopt : std::move(outlook.frontier);
  }
  const bool worth_a_try = outlook.frontier && !forecast.fits && forecast.seconds <= kSecondsToTry;

  const Problem& problem = job.problem;
  Estimate estimate = estimate_count(problem, job.seed, kRoughSeconds, control);
  if (worth_a_try && estimate.tours > kFastestSearch * kSecondsToTry) return std::move(outlook.frontier);
  const Trial trial(job, kTrialSeconds, control);
  const bool is_clear = trial.share == 1 || estimate.reliable() || problem.has_inner_clues();
  if (is_clear && trial.seconds_for(estimate).value_or(INFINITY) <= kSecondsToTry) return std::nullopt;

  // Where no probe finds a tour, there are either very few, as in a puzzle, or the board is huge.
  estimate = estimate_tours(problem, job.seed, 1, {control.stop, {}, control.memory});
  const bool is_huge =
      !problem.has_inner_clues() && !problem.strict_warnsdorff && problem.length() - std::ssize(problem.pins) > 100;
  const std::optional<double> search = estimate.successes == 0 && is_huge ? std::nullopt : trial.seconds_for(estimate);
  if (search ? on_all_threads(*search) <= kMostSeconds : !is_huge) return std::nullopt;
  if (worth_a_try) return std::move(outlook.frontier);
  refuse(job, outlook, estimate, search, control);
}

std::string in_words(const FrontierForecast& forecast) {
  return fmt::format("about {} and {}{}", in_time(forecast.seconds / tbb::this_task_arena::max_concurrency()),
                     in_bytes(forecast.bytes), forecast.passes > 1 ? ", in passes" : "");
}

FrontierCount plan_frontier(const RunSpec& job, const Control& control, bool second_order) {
  return FrontierCount(job.problem,
                       {.by_start = is_by_start(job), .second_order = second_order, .memory = control.memory});
}

std::optional<double> rough_count(const Problem& problem, const Control& control) {
  constexpr double kSeconds = 0.01;
  if (control.stop_requested()) return std::nullopt;
  const Estimate estimate = estimate_tours(problem, 0, kSeconds, {});
  if (!estimate.reliable()) return std::nullopt;
  return static_cast<double>(std::min(estimate.tours, 1e300L));
}

}  // namespace ktour
