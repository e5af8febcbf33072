// Which method counts. The frontier method forecasts its own time. Search is timed in a short trial, which gives its
// rate, and an estimate of the tours gives the rest.
#include <algorithm>
#include <cmath>

#include "construct/few_tours.hpp"
#include "estimate/estimate.hpp"
#include "jobs/count_methods.hpp"
#include "jobs/trial.hpp"

namespace ktour {
namespace {

// A frontier count that may not fit is tried if it takes no longer than this to find out.
constexpr double kSecondsToTry = 20;
constexpr double kInstant = 0.02;          // seconds; a frontier count this short is not compared with a search
constexpr double kSecondsWorthAProof = 1;  // before a longer frontier count, the solver is asked if there is a tour
constexpr double kTrialSeconds = 0.1, kRoughSeconds = 0.005;
constexpr std::uint64_t kRoomForTrial = 128 << 20;  // bytes; a trial's scratch space is not given back
constexpr double kEternity = 1e100;      // seconds; a longer time may rest on a figure that as_double has cut
constexpr double kTellingShare = 0.002;  // of a search's prefixes: a trial that did fewer says little
constexpr double kFastestSearch = 1e10;  // tours a second

// A short search on one thread. Whether the search fits under the cap is for the count itself to say.
Trial try_search(const CountJob& job, double seconds, Control control) {
  const RunSpec spec = spec_for(job, Method::search);
  SearchSource source(spec, control);
  control.memory = UINT64_MAX;
  return {spec, source, {.first_leg_seconds = seconds, .most_seconds = seconds, .on_one_thread = true}, control};
}

// For the whole search; nothing if neither the trial nor the estimate tells.
std::optional<double> seconds_to_search(const Trial& trial, const Estimate& estimate) {
  if (trial.finished()) return trial.seconds();
  const bool share_tells = trial.share_done() >= kTellingShare;
  if (!share_tells && estimate.successes == 0) return std::nullopt;
  const double by_tours = as_double(estimate.tours / std::max(1.0, trial.tours()));
  return trial.seconds() * std::max({1.0, by_tours, share_tells ? 1 / trial.share_done() : 0});
}

struct FrontierProspect {
  std::optional<FrontierCount> frontier;
  FrontierForecast forecast;
  std::string why_no_frontier;
};

FrontierProspect frontier_prospect(const CountJob& job, const Control& control) {
  if (const auto reason = why_refused(abilities::kFrontier, job.problem)) return {std::nullopt, {}, *reason};
  try {
    FrontierProspect prospect{plan_frontier(job, control)};
    prospect.forecast = prospect.frontier->forecast(control.memory);
    return prospect;
  } catch (const ResourceError&) {
    return {std::nullopt, {}, "‹method frontier› is no help: the board is too wide for it"};
  }
}

[[noreturn]] void refuse(const CountJob& job, const FrontierProspect& prospect, const Estimate& estimate,
                         std::optional<double> search, const Control& control) {
  std::string message =
      fmt::format("counting the {} exactly is out of easy reach, so it was not begun.", describe(job.problem));
  if (estimate.successes > 0) {
    message += fmt::format("\n  There are {} {:.{}Le} tours; ‹estimate› gives a closer figure.",
                           estimate.reliable() ? "about" : "very roughly", estimate.tours, estimate.reliable() ? 1 : 0);
  } else {
    message += "\n  ‹estimate› gives an estimate of their number.";
  }
  message += fmt::format(
      "\n  ‹method search› goes ahead anyway, and would take {}; ‹out› and ‹slice› share that work out.",
      search && *search < kEternity ? "about " + in_time(on_all_threads(*search)) : "longer than can be told");
  if (!prospect.frontier) {
    message += fmt::format("\n  {}.", prospect.why_no_frontier);
  } else if (prospect.forecast.fits) {
    message += fmt::format("\n  ‹method frontier› goes ahead anyway, and would take {}; ‹slice› shares that out too.",
                           in_words(prospect.forecast));
    message += fmt::format("\n  Unasked, a count is begun only if it needs under {}.", in_time(kMostSecondsUnasked));
  } else {
    message += fmt::format("\n  ‹method frontier› would take {}, but ‹memory› is {}.", in_words(prospect.forecast),
                           in_bytes(static_cast<double>(control.memory)));
  }
  throw ResourceError(message);
}

// The figure for search is the rougher one, so it must win clearly.
bool search_beats(double frontier_seconds, const CountJob& job, const Control& control) {
  if (frontier_seconds < kInstant || control.memory < kRoomForTrial) return false;
  const double look = std::min(kTrialSeconds, 0.02 * frontier_seconds);
  const Estimate rough = estimate_by_paths(job.problem, job.seed, std::min(look, kRoughSeconds), control.quiet());
  if (rough.tours > kFastestSearch * frontier_seconds) return false;
  return seconds_to_search(try_search(job, look, control), rough).value_or(INFINITY) <= frontier_seconds / 4;
}

}  // namespace

void require_countable(const CountJob& job) {
  constexpr int kMostCellsToSweep = 100'000;
  const Problem& problem = job.problem;
  // An open count by start is a count for each square.
  if (job.depth || (job.by_start && !problem.counts_cycles()) || !honours(abilities::kFrontier, problem))
    require_searchable(problem.board);
  if (problem.board.cells() <= kMostCellsToSweep) return;
  throw InputError(fmt::format("{} has {}; a count takes at most {}, and only of a narrow board",
                               describe(problem.board), counted(problem.board.cells(), "cell"),
                               with_commas(kMostCellsToSweep)));
}

void refuse_long_frontier(std::string_view what, const FrontierForecast& forecast, const Control& control) {
  throw ResourceError(fmt::format("counting the {} would take {}, so it was not begun. {}", what, in_words(forecast),
                                  forecast.fits
                                      ? "‹method frontier› goes ahead anyway"
                                      : fmt::format("‹memory› is {}", in_bytes(static_cast<double>(control.memory)))));
}

JobForecast forecast_search(const CountJob& job, const Control& control) {
  constexpr double kSecondsToLook = 0.5, kCheckpointBytes = 16e3;
  CountJob whole = job;
  whole.storage = {};
  const double bytes_before = static_cast<double>(control.memory_in_use());
  const Trial trial = try_search(whole, kSecondsToLook, control);
  JobForecast forecast{
      .method = "search",
      .seconds = trial.seconds(),
      .memory_bytes = trial.memory_bytes() + std::max(0.0, trial.memory_bytes() - bytes_before) * (pool_threads() - 1),
      .bytes = job.storage.folder ? kCheckpointBytes : 0};
  forecast.memory_bytes = std::min(forecast.memory_bytes, static_cast<double>(control.memory));
  if (!trial.finished()) {
    forecast.seconds = seconds_to_search(trial, estimate_tours(job.problem, job.seed, kSecondsToLook, control.quiet()));
  }
  if (forecast.seconds >= kEternity) forecast.seconds.reset();
  if (forecast.seconds) forecast.seconds = on_all_threads(*forecast.seconds) / slice_of(job.storage).of;
  return forecast;
}

std::optional<CountResult> count_if_few(const CountJob& job, const Control& control) {
  constexpr std::uint64_t kFew = 1000;
  constexpr search::Effort kAboutAMinute = 6'000'000'000;
  const Problem& problem = job.problem;
  if (job.method != Method::automatic || job.depth || job.storage.folder || job.storage.slice || job.by_start ||
      !problem.has_inner_clues() || control.memory < kRoomForTrial) {
    return std::nullopt;
  }
  if (estimate_by_paths(problem, job.seed, kRoughSeconds, control.quiet()).tours > 100 * kFew) return std::nullopt;
  const std::optional<std::uint64_t> tours = count_few_tours(problem, kFew, kAboutAMinute, control);
  if (!tours || *tours > kFew) return std::nullopt;
  return CountResult{.tours = *tours, .way = "search, in turn with a SAT solver"};
}

MethodChoice choose_faster_method(const CountJob& job, const Control& control) {
  const Problem& problem = job.problem;
  FrontierProspect prospect = frontier_prospect(job, control);
  const FrontierForecast& forecast = prospect.forecast;
  const auto by_frontier = [&] { return MethodChoice{Method::frontier, std::move(prospect.frontier)}; };
  if (!is_searchable(problem.board)) {
    if (!prospect.frontier) {
      throw InputError(
          fmt::format("{} has {}; beyond 1,024, only a narrow board can be counted. `ktour solve` finds one tour",
                      describe(problem.board), counted(problem.length(), "square")));
    }
    if (!forecast.fits || on_all_threads(forecast.seconds) > kMostSecondsUnasked)
      refuse_long_frontier(describe(problem), forecast, control);
    return by_frontier();
  }
  // A run's folder and a cross-check need a method to do the count, so a proof is no use to them.
  const auto has_no_tour = [&] {
    return !job.storage.folder && !job.cross_check && is_proved_to_have_no_tour(problem, control);
  };
  if (prospect.frontier && forecast.fits && on_all_threads(forecast.seconds) <= kMostSecondsUnasked) {
    if (search_beats(forecast.seconds, job, control)) return {Method::search};
    if (forecast.seconds > kSecondsWorthAProof && has_no_tour()) return {.has_no_tour = true};
    return by_frontier();
  }
  const bool worth_a_try = prospect.frontier && !forecast.fits && forecast.seconds <= kSecondsToTry;

  Estimate estimate = estimate_by_paths(problem, job.seed, kRoughSeconds, control.quiet());
  if (worth_a_try && estimate.tours > kFastestSearch * kSecondsToTry) return by_frontier();
  const Trial trial = try_search(job, kTrialSeconds, control);
  const bool is_clear = trial.finished() || estimate.reliable() || problem.has_inner_clues();
  if (is_clear && seconds_to_search(trial, estimate).value_or(INFINITY) <= kSecondsToTry) return {Method::search};
  if (estimate.successes == 0 && trial.tours() == 0 && has_no_tour()) return {.has_no_tour = true};

  // Where no probe finds a tour, there are either very few, as in a puzzle, or the board is huge.
  estimate = estimate_tours(problem, job.seed, 1, control.quiet());
  const bool is_huge =
      !problem.has_inner_clues() && !problem.strict_warnsdorff && problem.length() - std::ssize(problem.pins) > 100;
  const std::optional<double> search =
      estimate.successes == 0 && is_huge ? std::nullopt : seconds_to_search(trial, estimate);
  if (search ? on_all_threads(*search) <= kMostSecondsUnasked : !is_huge) return {Method::search};
  if (worth_a_try) return by_frontier();
  refuse(job, prospect, estimate, search, control);
}

std::string in_words(const FrontierForecast& forecast) {
  return fmt::format("about {} and {}", in_time(on_all_threads(forecast.seconds)), in_bytes(forecast.bytes));
}

}  // namespace ktour
