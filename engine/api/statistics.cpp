#include "ktour/statistics.hpp"

#include "api/call.hpp"
#include "jobs/scoring.hpp"
#include "jobs/solve.hpp"

namespace ktour {

using namespace api;

namespace {

BestAnswer best_tour(const ProblemSpec& problem, const std::string& name, bool is_greatest, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    const Statistic statistic = statistic_named(is_greatest ? "maximize" : "minimize", name);
    SolveJob job = solve_job(problem_of(problem, control, statistic), settings);
    job.extreme = {statistic, is_greatest};
    Solution best = run_job(job, control);
    return BestAnswer{{std::move(best.tour), with_fields(best.reason)}, best.value.value_or(0), best.is_proved};
  });
}

}  // namespace

CountsByValue count_by(const ProblemSpec& problem, const std::string& statistic, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    const Statistic by = statistic_named("by", statistic);
    CountJob job = count_job(problem_of(problem, control, by), {}, false, settings);
    job.by = by;
    Census census = run_job(job, control).census.value();
    return CountsByValue{std::move(census.tours_by_value), census.least, census.greatest};
  });
}

BestAnswer minimize(const ProblemSpec& problem, const std::string& statistic, const Settings& settings) {
  return best_tour(problem, statistic, false, settings);
}

BestAnswer maximize(const ProblemSpec& problem, const std::string& statistic, const Settings& settings) {
  return best_tour(problem, statistic, true, settings);
}

std::vector<std::int64_t> statistic_of(const TourArray& tours, const ProblemSpec& problem, const std::string& statistic,
                                       const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    refuse_settings_but("a statistic", settings, {});
    const Statistic measured = statistic_named("statistic", statistic);
    return run_job(ScoringJob{tours, problem_of(problem, control, measured), measured}, control);
  });
}

}  // namespace ktour
