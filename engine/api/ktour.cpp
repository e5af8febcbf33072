#include "ktour/ktour.hpp"

#include "api/call.hpp"
#include "jobs/count.hpp"
#include "jobs/estimate.hpp"
#include "jobs/solve.hpp"

namespace ktour {

using namespace api;

namespace {

CountResult count_under(const ProblemSpec& problem, bool by_start, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    return run_job(CountJob{problem_of(problem),
                            settings.seed,
                            {},
                            settings.method,
                            settings.depth,
                            by_start,
                            false,
                            settings.memory > 0},
                   control);
  });
}

// Runs an EnumerateJob or a SampleJob, and returns how many tours the callback got.
template <class Job>
std::uint64_t deliver(Job job, const TourCallback& callback, const Control& control) {
  struct Enough {};
  std::uint64_t delivered = 0;
  Tour tour(job.problem.length());
  job.output = as_arrays(job.problem.board, job.output.limit, [&](const TourArray& array) {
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

BoardShape ProblemSpec::shape() const {
  const Board board = board_of(*this).board;
  return {board.rows(), board.cols(), board.squares()};
}

int ProblemSpec::square(std::string_view name) const { return parse_square(board_of(*this).board, name); }

std::string ProblemSpec::name(int square) const {
  const Board board = board_of(*this).board;
  require_square(board, square);
  return square_name(board, square);
}

Answer solve(const ProblemSpec& problem, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    refuse_method_for("solve", settings);
    Solution solution = run_job(SolveJob{problem_of(problem), settings.seed}, control);
    return Answer{std::move(solution.tour), with_fields(solution.reason)};
  });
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
    refuse_method_for("an estimate", settings);
    if (!(seconds > 0)) throw InputError("give an estimate a time above zero");
    const EstimateResult result = run_job(EstimateJob{problem_of(problem), settings.seed, seconds}, control);
    return EstimatedCount{result.estimate.tours, result.estimate.std_error,
                          result.has_no_tour || result.estimate.reliable()};
  });
}

std::uint64_t enumerate(const ProblemSpec& problem, const TourCallback& callback, const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    return deliver(EnumerateJob{problem_of(problem), settings.seed, {}, settings.method, settings.depth}, callback,
                   control);
  });
}

std::uint64_t sample(const ProblemSpec& problem, std::uint64_t draws, const TourCallback& callback,
                     const Settings& settings) {
  return result_under(settings, [&](const Control& control) {
    refuse_method_for("a sample", settings);
    return deliver(SampleJob{problem_of(problem), settings.seed, {draws}}, callback, control);
  });
}

}  // namespace ktour
