// From the public types to the engine's, for one call of the library.
#pragma once

#include <initializer_list>

#include "jobs/count.hpp"
#include "jobs/given_problem.hpp"
#include "jobs/listing.hpp"
#include "jobs/solve.hpp"
#include "ktour/batches.hpp"

namespace ktour::api {

inline Problem problem_of(const ProblemSpec& spec, const Control& control,
                          const std::optional<Statistic>& measured = {}) {
  return GivenProblem(spec).measuring(measured).read(control);
}

// An option spelt as the library's field: `strict_warnsdorff`, `method = search`.
std::string field_name(const Error::Option& option);
std::string with_fields(const std::string& marked);

// Calls `work`, and respells the options in any error that it throws.
template <class Work>
auto spelling_fields(const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    error.respell(field_name);
    throw;
  }
}

// Runs a job in a pool, under the settings.
void run_under(const Settings& settings, const std::function<void(const Control&)>& work);

template <class Work>
auto result_under(const Settings& settings, const Work& work) {
  decltype(work(Control())) result{};
  run_under(settings, [&](const Control& control) { result = work(control); });
  return result;
}

// Throws InputError for the first of the options that is given.
void refuse_for(std::string_view call, GivenOptions options);
// The same for the settings that only some calls take, but for those that this one does.
void refuse_settings_but(std::string_view call, const Settings& settings,
                         std::initializer_list<std::string_view> taken);

// The settings of an object for one of its calls, which may have a `cancel` of its own.
Settings cancelled_by(const std::atomic<bool>* cancel, Settings settings);
// Blames the name for a bad number.
mpz_class tour_number(std::string_view name, std::string_view text);

Statistic statistic_named(std::string_view option, std::string_view name);
SolveJob solve_job(Problem problem, const Settings& settings);
EnumerateJob enumerate_job(Problem problem, TourOutput output, const Settings& settings);
SampleJob sample_job(Problem problem, TourOutput output, SampleKind kind, const Settings& settings);
CountJob count_job(Problem problem, Storage storage, bool by_start, const Settings& settings);

// Hands each block of a listing to `take` as an array.
TourOutput as_arrays(const Board& board, const TourOutput& wanted, std::function<void(TourArray)> take);

}  // namespace ktour::api
