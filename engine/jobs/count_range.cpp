// The counts of a range of boards: from one sweep where that can be and is quicker, and else each alone.
#include "base/headroom.hpp"
#include "frontier/strip.hpp"
#include "jobs/count_methods.hpp"
#include "jobs/series.hpp"

namespace ktour {
namespace {

using frontier::RangeSweep;

// About what the lengths that the sweep counts would take alone. Their times grow as the square of the length, so the
// mean is a third of the longest.
double seconds_alone(const RangeSweep& sweep, const CountRangeJob& job, const Control& control) {
  const BoardRange& range = job.boards.range().value();
  int lengths = 0, longest = 0;
  for (int length = range.first; length <= range.last; ++length) {
    if (sweep.counts(length)) std::tie(lengths, longest) = std::pair(lengths + 1, length);
  }
  const std::optional<Problem> problem = lengths > 1 ? job.boards.at_length(longest, control) : std::nullopt;
  if (!problem) return 0;
  constexpr int kSurelyEnough = 30;  // planning a long strip takes time too
  if (lengths >= kSurelyEnough) return INFINITY;
  return plan_frontier({*problem}, control).forecast(control.memory).seconds * (lengths + 2) / 3;
}

std::optional<RangeSweep> sweep_for(const CountRangeJob& job, const Problem& longest, const Control& control) {
  constexpr double kBriefSweep = 1;  // seconds
  const BoardRange& range = job.boards.range().value();
  const CountJob& each = job.each;
  if (range.rows == range.cols || each.method == Method::search || each.depth || each.cross_check ||
      !longest.where.empty())
    return std::nullopt;
  std::optional<RangeSweep> sweep;
  FrontierForecast forecast;
  try {
    forecast = sweep.emplace(longest, range.rows == 0).forecast();
    if (forecast.seconds == 0 || forecast.bytes > 2 * static_cast<double>(room_under(control))) return std::nullopt;
    if (forecast.seconds > kBriefSweep && forecast.seconds > seconds_alone(*sweep, job, control)) return std::nullopt;
  } catch (const ResourceError&) {
    return std::nullopt;  // too wide; each board says so itself, unless it is short
  }
  if (each.method == Method::automatic && on_all_threads(forecast.seconds) > kMostSecondsUnasked)
    refuse_long_frontier("range up to " + describe(longest.board), forecast, control);
  control.say(Level::note, "one sweep gives the lengths up to {} ({}){}", describe(longest.board), resource_words(),
              forecast.seconds > kBriefSweep ? "; it will take " + in_words(forecast) : "");
  return sweep;
}

}  // namespace

void run_job(const CountRangeJob& job, const Control& control) {
  const Stopwatch stopwatch;
  const BoardRange& range = job.boards.range().value();
  require_fit_for_many(job.each, "a range of boards");
  CountJob one = job.each;
  one.problem = job.boards.at_length(range.last, control).value();
  spec_for(one, one.method);  // refuses a range that ends too large
  const std::string convention = describe_convention(one.problem);
  std::optional<RangeSweep> sweep = sweep_for(job, one.problem, control);
  const Control quiet = control.quiet();
  const int lengths = range.last - range.first + 1;
  for (int length = range.first; length <= range.last; ++length) {
    control.throw_if_stopped();
    const mpz_class tours = prefixing_errors(describe(range.at(length)), [&]() -> mpz_class {
      std::optional<Problem> problem = job.boards.at_length(length, control);
      if (!problem) return 0;
      one.problem = std::move(*problem);
      const std::optional<mpz_class> swept = sweep ? sweep->count(one.problem, control) : std::nullopt;
      return swept ? *swept : run_job(one, quiet).tours;
    });
    job.answer(length, tours);
    control.report({static_cast<double>(length - range.first + 1) / lengths});
  }
  control.say(Level::note, "counted {} in {}{}; {}", counted(lengths, "board"), in_time(stopwatch.seconds()),
              one.cross_check ? ", each cross-checked" : "", convention);
}

}  // namespace ktour
