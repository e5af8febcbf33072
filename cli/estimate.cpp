// `count --estimate`.
#include "jobs/estimate.hpp"

#include <cfloat>
#include <cmath>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"

namespace ktour::cli {
namespace {

void refuse_exact_options(const Options& options) {
  for (const auto& [given, name] :
       {std::pair{options.out.has_value(), "--out"}, std::pair{options.slice.has_value(), "--slice"},
        std::pair{options.checkpoint_seconds.has_value(), "--checkpoint-every"},
        std::pair{options.by_start, "--by-start"}, std::pair{options.cross_check, "--cross-check"},
        std::pair{options.depth.has_value(), "--depth"}, std::pair{options.method != Method::automatic, "--method"}}) {
    if (given) throw InputError(fmt::format("{} is for an exact count; leave out either it or --estimate", name));
  }
}

std::string figure(long double number, int digits) { return fmt::format("{:.{}g}", number, digits); }

std::string size_words(long double bytes) {
  constexpr long double kMostInWords = 1e18L;
  return bytes < kMostInWords ? in_bytes(static_cast<double>(bytes)) : figure(bytes, 2) + " bytes";
}

std::string time_words(long double seconds) {
  constexpr long double kYear = 365.25L * 24 * 3600;
  return seconds < 1e6L * kYear ? in_time(static_cast<double>(seconds)) : figure(seconds / kYear, 2) + " years";
}

std::string as_text(const EstimateResult& result) {
  const Estimate& estimate = result.estimate;
  if (result.has_no_tour) return "0\n";
  if (estimate.successes == 0) {
    return fmt::format("unreliable: {}, so there may be few tours, many or none\n",
                       estimate.probes == 0 ? "no probe ended in time" : "no probe found a tour");
  }
  const std::string time = result.listing_seconds
                               ? fmt::format("about {} ({})", time_words(*result.listing_seconds), resource_words())
                               : "an unknown time (a short trial found no tour)";
  const std::string cost = fmt::format("listing them would take {}, and {} of disk as moves or {} as npy\n", time,
                                       size_words(result.text_bytes), size_words(result.npy_bytes));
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

std::string as_json(const EstimateJob& job, const EstimateResult& result, double seconds) {
  const Estimate& estimate = result.estimate;
  const bool none = result.has_no_tour, found = estimate.successes > 0, known = found || none;
  const Json record{
      {"estimate", number_or_null(known, estimate.tours)},
      {"std_error", number_or_null(known, estimate.std_error)},
      {"log10_estimate", number_or_null(found, std::log10(estimate.tours))},
      {"relative_error", number_or_null(found, estimate.std_error / estimate.tours)},
      {"reliable", none || estimate.reliable()},
      {"verdict", none                  ? "no tour"
                  : estimate.reliable() ? "reliable"
                                        : "unreliable"},
      {"probes", std::to_string(estimate.probes)},
      {"successful_probes", std::to_string(estimate.successes)},
      {"population", std::to_string(estimate.particles)},
      {"listing_seconds", number_or_null(found && result.listing_seconds, result.listing_seconds.value_or(0))},
      {"listing_bytes", number_or_null(known, result.text_bytes)},
      {"listing_npy_bytes", number_or_null(known, result.npy_bytes)},
      {"problem", with_flags(describe(job.problem))},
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
  const EstimateJob job{options.problem.read(control), options.seed, options.time_limit_seconds};
  const EstimateResult result = run_job(job, control);
  write_stdout(options.json ? as_json(job, result, stopwatch.seconds()) : as_text(result));
  return Exit::done;
}

}  // namespace ktour::cli
