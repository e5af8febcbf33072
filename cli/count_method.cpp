// Which method counts. The frontier method forecasts its own time. Search is timed in a short trial, which gives its
// rate, and an estimate of the tours gives the rest.
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/counting.hpp"

namespace ktour::cli {
namespace {

// What is begun without being asked for by name.
constexpr double kMostSeconds = 3600, kMostBytes = 6e9;
// A frontier count that may not fit is tried if it takes no longer than this to find out.
constexpr double kSecondsToTry = 20;
constexpr double kInstant = 0.02;        // not worth a look at the other method
constexpr double kTellingShare = 0.002;  // of a search's prefixes
constexpr double kFastestSearch = 1e10;  // tours a second

double on_all_threads(double seconds) { return seconds / tbb::this_task_arena::max_concurrency(); }

// On one thread; nothing if the trial tells too little.
std::optional<double> seconds_to_search(const Job& job, const Estimate& estimate, double trial_seconds,
                                        const Control& control) {
  SearchSource source(job, control);
  const Stopwatch trial;
  while (!source.exhausted() && trial.seconds() < trial_seconds) {
    control.throw_if_stopped();
    const auto turn = source.begin_turn();
    turn->take();
    source.finish_turn(*turn);
  }
  if (source.exhausted()) return trial.seconds();
  if (const double share = source.share_done(); share > kTellingShare) return trial.seconds() / share;
  const auto found = static_cast<long double>(source.tours_counted());
  if (estimate.successes == 0) return std::nullopt;
  return static_cast<double>(
      std::min(1e300L, trial.seconds() * std::max(1.0L, estimate.tours / std::max(1.0L, found))));
}

struct Outlook {
  std::optional<FrontierCount> frontier;
  FrontierForecast forecast;
  std::string why_no_frontier;
};

Outlook frontier_outlook(const Job& job, const Control& control) {
  if (const auto reason = why_no_frontier(job.problem)) return {std::nullopt, {}, *reason};
  try {
    Outlook outlook{plan_frontier(job, control)};
    outlook.forecast = outlook.frontier->forecast(control.memory);
    return outlook;
  } catch (const ResourceError&) {
    return {std::nullopt, {}, "the board is too wide for the frontier method"};
  }
}

bool is_in_reach(const FrontierForecast& forecast, const Options& options) {
  return forecast.fits && on_all_threads(forecast.seconds) <= kMostSeconds &&
         (options.memory || forecast.bytes_in_one_pass <= kMostBytes);
}

[[noreturn]] void refuse(const Job& job, const Outlook& outlook, const Estimate& estimate, std::optional<double> search,
                         const Control& control) {
  std::string message =
      fmt::format("counting the {} exactly is out of easy reach, so it was not begun.", describe(job.problem));
  if (estimate.successes > 0) {
    message += fmt::format("\n  There are {} {:.{}Le} tours; --estimate gives a closer figure.",
                           estimate.reliable() ? "about" : "very roughly", estimate.tours, estimate.reliable() ? 1 : 0);
  } else {
    message += "\n  --estimate gives an estimate of their number.";
  }
  message +=
      fmt::format("\n  --method search goes ahead anyway, and would take {}; --out and --slice share that work out.",
                  search ? "about " + in_time(on_all_threads(*search)) : "longer than can be told");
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

std::optional<FrontierCount> choose_freely(const Job& job, const Options& options, const Control& control) {
  Outlook outlook = frontier_outlook(job, control);
  const bool frontier_will_do = outlook.frontier && is_in_reach(outlook.forecast, options);
  const double frontier = frontier_will_do ? outlook.forecast.seconds : INFINITY;
  if (frontier < kInstant) return std::move(outlook.frontier);

  const double look = std::min(0.1, 0.02 * frontier);
  Estimate estimate = estimate_count(job.problem, job.seed, std::min(look, 0.005), control);
  if (estimate.tours > kFastestSearch * frontier) return std::move(outlook.frontier);
  std::optional<double> search = seconds_to_search(job, estimate, look, control);
  // A rough figure for search is not trusted against a frontier count that is known to be in reach.
  if (search && *search <= (frontier_will_do ? frontier / 4 : kSecondsToTry)) return std::nullopt;
  if (!frontier_will_do && !estimate.reliable()) {
    estimate = estimate_count(job.problem, job.seed, 1, control);
    search = seconds_to_search(job, estimate, look, control);
  }
  detail("on one thread, search would take {} and the frontier method {}",
         search ? in_time(*search) : "an unknown time", frontier_will_do ? in_time(frontier) : "is out of reach");
  if (frontier_will_do && !(search && estimate.reliable() && *search < frontier)) return std::move(outlook.frontier);

  // Where no probe finds a tour, there are either very few, as in a puzzle, or the board is huge.
  const Problem& problem = job.problem;
  const bool is_huge =
      !problem.has_inner_clues() && !problem.strict_warnsdorff && problem.length() - std::ssize(problem.pins) > 100;
  if (search ? on_all_threads(*search) <= kMostSeconds : !is_huge) return std::nullopt;
  if (outlook.frontier && !outlook.forecast.fits && outlook.forecast.seconds <= kSecondsToTry)
    return std::move(outlook.frontier);
  refuse(job, outlook, estimate, search, control);
}

}  // namespace

std::optional<FrontierCount> choose_method(const Job& job, const Options& options, const Control& control) {
  Method method = options.method;
  if (const char* const option = options.depth ? "--depth" : options.slice ? "--slice" : nullptr) {
    if (method == Method::frontier) {
      throw InputError(fmt::format("{} splits a search, so it cannot be used with --method frontier", option));
    }
    method = Method::search;
  }
  if (method == Method::automatic && options.out && holds_run(*options.out)) {
    const auto before = read_manifest(*options.out).job.options;
    const bool was_frontier = before.contains("method") && before.at("method") == "frontier";
    method = was_frontier && !why_no_frontier(job.problem) ? Method::frontier : Method::search;
  }
  if (method == Method::automatic) return choose_freely(job, options, control);
  if (method == Method::search) return std::nullopt;
  return plan_frontier(job, control);
}

}  // namespace ktour::cli
