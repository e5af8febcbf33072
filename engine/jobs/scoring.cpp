#include "jobs/scoring.hpp"

#include <tbb/parallel_for.h>

#include "census/tour_scorer.hpp"
#include "check/properties.hpp"
#include "check/verifier.hpp"
#include "search/search.hpp"

namespace ktour {

std::vector<Score> run_job(const ScoringJob& job, const Control& control) {
  const TourArray& array = job.tours;
  require_defined(job.statistic, job.problem);
  const Problem problem{.board = job.problem.board, .closed = job.problem.closed, .weights = job.problem.weights};
  const Verifier verifier(problem);
  // A board that is too large for the scorer's tables is left to the verifier, as is a row with a fault to name.
  std::optional<census::TourScorer> scorer;
  if (is_searchable(problem.board) && std::cmp_equal(array.squares, problem.length()))
    scorer.emplace(problem, job.statistic);
  const std::size_t rows_in_task = scorer ? census::kLanes : 1;
  std::vector<Score> values(array.tours);
  tbb::parallel_for(std::size_t{0}, array.tours, rows_in_task, [&](std::size_t first) {
    control.throw_if_stopped();
    const std::span<Score> part = std::span(values).subspan(first, std::min(rows_in_task, array.tours - first));
    const std::vector<Square> squares = census::squares_of(array, first, part.size());
    if (scorer && scorer->check_and_score(squares, part)) return;
    for (std::size_t i = 0; i < part.size(); ++i) {
      const auto tour = std::span(squares).subspan(i * array.squares, array.squares);
      if (const std::optional<Fault> fault = verifier.check(tour))
        throw InputError(fmt::format("row {} is no tour of {}: {}", first + i, describe(problem.board), fault->why));
      part[i] = statistic_of(problem, job.statistic, tour);
    }
  });
  return values;
}

}  // namespace ktour
