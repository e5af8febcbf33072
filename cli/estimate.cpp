// `count --estimate`.
#include <tbb/task_arena.h>

#include <cfloat>
#include <cmath>
#include <thread>

#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

constexpr double kDefaultSeconds = 3;
constexpr double kShareForListing = 0.1, kMostSecondsForListing = 1;
constexpr long double kMostInWords = 1e18L;

struct Listing {
  std::optional<long double> seconds;  // unknown if the trial found no tour
  long double text_bytes = 0, npy_bytes = 0;
};

void refuse_exact_options(const Options& options) {
  for (const auto& [given, name] :
       {std::pair{options.out.has_value(), "--out"}, std::pair{options.by_start, "--by-start"},
        std::pair{options.cross_check, "--cross-check"}, std::pair{options.depth.has_value(), "--depth"},
        std::pair{options.method != Method::automatic, "--method"}}) {
    if (given) throw InputError(fmt::format("{} is for an exact count; leave out either it or --estimate", name));
  }
}

double bytes_per_tour(const Problem& problem, Format format) {
  return static_cast<double>(Encoder(problem.board, format).bytes_per_tour());
}

// A search starts slowly in each of its subtrees, so a short trial gets just enough of them for the threads.
std::unique_ptr<SearchSource> shallow_search(RunSpec job, const Control& control) {
  constexpr int kDeepest = 12;
  const std::size_t wanted = std::size_t{4} * tbb::this_task_arena::max_concurrency();
  for (int depth = 0;; ++depth) {
    job.depth = depth;
    auto source = std::make_unique<SearchSource>(job, control);
    if (source->plan().size >= wanted || depth == kDeepest) return source;
  }
}

// Lists tours as `enumerate` does, to nowhere. Returns the tours a second.
double listing_rate(const Problem& problem, double seconds, const Control& control) {
  std::atomic<bool> stop = false;
  const std::jthread timer([&, stopwatch = Stopwatch()](const std::stop_token& finished) {
    while (!finished.stop_requested() && !control.stop_requested() && stopwatch.seconds() < seconds) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    stop = true;
  });
  const Control trial{&stop, {}, control.memory};
  const RunSpec job{"enumerate", problem};
  double bytes = 0;
  Stopwatch stopwatch;
  try {
    const auto source = shallow_search(job, trial);
    stopwatch = {};
    run_to_stream(
        job, kNoLimit, *source, [&](std::string_view block) { bytes += static_cast<double>(block.size()); }, trial);
  } catch (const Stopped&) {
    control.throw_if_stopped();
  }
  return bytes / bytes_per_tour(problem, job.format) / stopwatch.seconds();
}

Listing cost_of_listing(const Problem& problem, long double tours, double rate) {
  return {rate > 0 ? std::optional(tours / rate) : std::nullopt, tours * bytes_per_tour(problem, Format::moves),
          tours * bytes_per_tour(problem, Format::npy)};
}

std::string figure(long double number, int digits) { return fmt::format("{:.{}g}", number, digits); }

std::string size_words(long double bytes) {
  return bytes < kMostInWords ? in_bytes(static_cast<double>(bytes)) : figure(bytes, 2) + " bytes";
}

std::string time_words(long double seconds) {
  constexpr long double kYear = 365.25L * 24 * 3600;
  return seconds < 1e6L * kYear ? in_time(static_cast<double>(seconds)) : figure(seconds / kYear, 2) + " years";
}

std::string as_text(const Estimate& estimate, const Listing& listing) {
  if (estimate.successes == 0) {
    return fmt::format("unreliable: {}, so there may be few tours, many or none\n",
                       estimate.probes == 0 ? "no probe ended in time" : "no probe found a tour");
  }
  const std::string time = listing.seconds
                               ? fmt::format("about {} ({})", time_words(*listing.seconds), resource_words())
                               : "an unknown time (a short trial found no tour)";
  const std::string cost = fmt::format("listing them would take {}, and {} of disk as moves or {} as npy\n", time,
                                       size_words(listing.text_bytes), size_words(listing.npy_bytes));
  if (!estimate.reliable()) {
    return fmt::format("unreliable: perhaps {} tours, but that rests on too few successful probes\n{}",
                       figure(estimate.tours, 1), cost);
  }
  return fmt::format("about {} tours, standard error {} ({}%)\n{}", figure(estimate.tours, 5),
                     figure(estimate.std_error, 2), figure(100 * estimate.std_error / estimate.tours, 2), cost);
}

Json number_or_null(bool known, long double number) {
  return known && std::abs(number) <= DBL_MAX ? Json(static_cast<double>(number)) : nullptr;
}

// `none` is a proof that there is no tour.
std::string as_json(const RunSpec& job, const Estimate& estimate, const Listing& listing, bool none, double seconds) {
  const bool found = estimate.successes > 0, known = found || none;
  const Json record{{"estimate", number_or_null(known, estimate.tours)},
                    {"std_error", number_or_null(known, estimate.std_error)},
                    {"log10_estimate", number_or_null(found, std::log10(estimate.tours))},
                    {"relative_error", number_or_null(found, estimate.std_error / estimate.tours)},
                    {"reliable", none || estimate.reliable()},
                    {"verdict", none                  ? "no tour"
                                : estimate.reliable() ? "reliable"
                                                      : "unreliable"},
                    {"probes", std::to_string(estimate.probes)},
                    {"successful_probes", std::to_string(estimate.successes)},
                    {"population", std::to_string(estimate.members)},
                    {"listing_seconds", number_or_null(found && listing.seconds, listing.seconds.value_or(0))},
                    {"listing_bytes", number_or_null(known, listing.text_bytes)},
                    {"listing_npy_bytes", number_or_null(known, listing.npy_bytes)},
                    {"problem", describe(job.problem)},
                    {"convention", convention_name(job.problem)},
                    {"method", "estimate"},
                    {"seed", std::to_string(job.seed)},
                    {"seconds", seconds},
                    {"version", version()}};
  return text_of(record) + "\n";
}

}  // namespace

Exit run_estimate(const Options& options, const Control& control) {
  const Stopwatch stopwatch;
  refuse_exact_options(options);
  const RunSpec job = job_from("count", options);
  const Problem& problem = job.problem;
  if (find_obstacle(problem)) {
    write_stdout(options.json ? as_json(job, {}, {}, true, stopwatch.seconds()) : "0\n");
    explain_no_tours(problem);
    return Exit::done;
  }

  const double seconds = options.time_limit_seconds.value_or(kDefaultSeconds);
  note("estimating {} for {} ({}); {}", describe(problem), in_time(seconds), resource_words(),
       describe_convention(problem));
  const double rate = listing_rate(problem, std::min(kMostSecondsForListing, kShareForListing * seconds), control);
  const Estimate estimate = estimate_tours(problem, job.seed, seconds - stopwatch.seconds(), control);
  detail("{} by {}, each with a population of {}; {} found tours", counted(estimate.probes, "probe"), estimate.method,
         with_commas(estimate.members), with_commas(estimate.successes));
  const Listing listing = cost_of_listing(problem, estimate.tours, rate);
  write_stdout(options.json ? as_json(job, estimate, listing, false, stopwatch.seconds()) : as_text(estimate, listing));
  if (!estimate.reliable()) warn("the estimate is unreliable; a longer --time-limit may help");
  return Exit::done;
}

}  // namespace ktour::cli
