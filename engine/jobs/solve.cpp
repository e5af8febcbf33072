#include "jobs/solve.hpp"

#include "construct/construct.hpp"
#include "import/values.hpp"
#include "jobs/census.hpp"
#include "jobs/frontier_prover.hpp"

namespace ktour {
namespace {

Solution find_tour(const SolveJob& job, const Control& control) {
  const Problem& problem = job.problem;
  if (job.extreme || !problem.where.empty()) return solve_by_scores(job, control);
  if (job.method == Method::automatic) {
    if (job.move_order) return solve_in_move_order(problem, *job.move_order, control);
    FrontierProver frontier(problem, UINT64_MAX, control);
    return solve(problem, job.seed, control, std::ref(frontier));
  }
  require_honoured(job.method == Method::warnsdorff ? abilities::kWarnsdorff : abilities::kBacktrack, problem);
  const std::optional<std::string> obstacle = find_obstacle(problem);
  if (obstacle && problem.symmetry) return Solution::none(*obstacle);  // the symmetry may not even fit the board
  if (obstacle) {
    control.say(Level::warning, "there is no tour: {}. ‹method {}› cannot see that, and will try every path", *obstacle,
                name_of(job.method));
  }
  const bool warnsdorff = job.method == Method::warnsdorff;
  const auto order = warnsdorff || job.move_order ? job.move_order : parse_move_order("classic");
  return solve_by_textbook(problem, warnsdorff, order, job.seed, control);
}

}  // namespace

Solution run_job(const SolveJob& job, const Control& control) {
  constexpr int kSquaresWorthANote = 2'000'000;  // from here on the answer is not instant
  require_method(job.method, {Method::backtrack, Method::warnsdorff}, "solve");
  control.say(job.problem.length() < kSquaresWorthANote ? Level::detail : Level::note, "looking for one of the {}",
              describe(job.problem));
  Solution solution;
  try {
    solution = find_tour(job, control);
  } catch (const Stopped&) {
    throw Stopped("undecided: no tour was found, and there may still be one");
  }
  if (const auto& walk = solution.walk) {
    control.say(job.method == Method::automatic ? Level::detail : Level::note, "stepped on {}, with {}",
                counted(walk->nodes, "square"), counted(walk->backtracks, "backtrack"));
    control.say(Level::detail, "{}",
                walk->backtracks == 0 ? "there was no dead end"
                                      : fmt::format("the first dead end was at step {}", walk->first_dead_end));
  }
  return solution;
}

}  // namespace ktour
