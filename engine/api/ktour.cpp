#include "ktour/ktour.hpp"

#include "api/call.hpp"
#include "jobs/count.hpp"
#include "jobs/draw.hpp"
#include "jobs/estimate.hpp"
#include "jobs/series.hpp"

namespace ktour {

using namespace api;

namespace {

CountResult count_under(const ProblemSpec& problem, bool by_start, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    return run_job(count_job(problem_of(problem, control), {}, by_start, settings), control);
  });
}

// Calls `answer` with the series.
using WithSeries = std::function<void(const Control&, const std::function<void(ProblemSeries)>& answer)>;

WithSeries of_prefixes(const ProblemSpec& spec, const std::vector<Tour>& prefixes) {
  return [&](const Control& control, const auto& answer) {
    const Problem problem = problem_of(spec, control);
    for (const Tour& prefix : prefixes) {
      for (const Square square : prefix) require_square(problem.board, square);
    }
    answer(prefix_series(problem, prefixes));
  };
}

WithSeries of_graphs(const ProblemSpec& spec, const std::string& graphs) {
  return [&](const Control& control, const auto& answer) {
    answer(graph_series(GivenProblem(spec, true), memory_source(graphs), control));
  };
}

std::vector<Tour> solve_all(const WithSeries& with_series, const Settings& settings) {
  std::vector<Tour> tours;
  const auto keep = [&](const Board& /*board*/, const Tour& tour) { tours.push_back(tour); };
  run_under(settings, [&](const Control& control) {
    with_series(control, [&](ProblemSeries series) {
      run_job(SolveSeriesJob{solve_job({}, settings), std::move(series), keep}, control);
    });
  });
  return tours;
}

std::vector<std::string> count_all(const WithSeries& with_series, const Settings& settings) {
  std::vector<std::string> counts;
  const auto keep = [&](const mpz_class& tours) { counts.push_back(tours.get_str()); };
  run_under(settings, [&](const Control& control) {
    with_series(control, [&](ProblemSeries series) {
      run_job(CountSeriesJob{count_job({}, {}, false, settings), std::move(series), keep}, control);
    });
  });
  return counts;
}

// Runs an EnumerateJob or a SampleJob, and returns how many tours the callback got.
template <class Job>
std::uint64_t deliver(Job job, const TourCallback& callback, const Control& control) {
  struct Enough {};
  std::uint64_t delivered = 0;
  Tour tour(job.problem.length());
  job.output = as_arrays(job.problem.board, job.output, [&](const TourArray& array) {
    for (std::size_t row = 0; row < array.tours; ++row) {
      for (std::size_t step = 0; step < tour.size(); ++step) tour[step] = array.at(row, step);
      ++delivered;
      if (!callback(tour)) throw Enough();
    }
  });
  try {
    run_job(job, control);
  } catch (const Enough&) {  // the callback wants no more
  }
  return delivered;
}

}  // namespace

Answer solve(const ProblemSpec& problem, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    Solution solution = run_job(solve_job(problem_of(problem, control), settings), control);
    return Answer{std::move(solution.tour), with_fields(solution.reason)};
  });
}

std::vector<Tour> solve_each(const ProblemSpec& problem, const std::vector<Tour>& prefixes, const Settings& settings) {
  return solve_all(of_prefixes(problem, prefixes), settings);
}

std::vector<std::string> count_each(const ProblemSpec& problem, const std::vector<Tour>& prefixes,
                                    const Settings& settings) {
  return count_all(of_prefixes(problem, prefixes), settings);
}

std::vector<Tour> solve_graphs(const ProblemSpec& problem, const std::string& graphs, const Settings& settings) {
  return solve_all(of_graphs(problem, graphs), settings);
}

std::vector<std::string> count_graphs(const ProblemSpec& problem, const std::string& graphs, const Settings& settings) {
  return count_all(of_graphs(problem, graphs), settings);
}

std::string count(const ProblemSpec& problem, const Settings& settings) {
  return count_under(problem, false, settings).tours.get_str();
}

std::vector<std::string> count_by_start(const ProblemSpec& problem, const Settings& settings) {
  std::vector<std::string> counts;
  for (const mpz_class& tours : count_under(problem, true, settings).by_start) counts.push_back(tours.get_str());
  return counts;
}

EstimatedCount estimate(const ProblemSpec& problem, double seconds, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    refuse_settings_but("an estimate", settings, {});
    if (!(seconds > 0)) throw InputError("give an estimate a time above zero");
    const EstimateResult result = run_job(EstimateJob{problem_of(problem, control), settings.seed, seconds}, control);
    return EstimatedCount{result.estimate.tours, result.estimate.std_error,
                          result.has_no_tour || result.estimate.reliable()};
  });
}

std::uint64_t enumerate(const ProblemSpec& problem, const TourCallback& callback, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    return deliver(enumerate_job(problem_of(problem, control), {}, settings), callback, control);
  });
}

std::uint64_t sample(const ProblemSpec& problem, std::uint64_t draws, const TourCallback& callback,
                     const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    return deliver(sample_job(problem_of(problem, control), {draws}, {}, settings), callback, control);
  });
}

std::string draw(const ProblemSpec& problem, const std::vector<int>& tour) {
  return spelling_fields([&] { return draw_tour(problem_of(problem, {}), tour); });
}

}  // namespace ktour
