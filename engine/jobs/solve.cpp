#include "jobs/solve.hpp"

#include "construct/construct.hpp"

namespace ktour {

Solution run_job(const SolveJob& job, const Control& control) {
  constexpr int kSquaresWorthANote = 2'000'000;  // from here on the answer is not instant
  control.say(job.problem.length() < kSquaresWorthANote ? Level::detail : Level::note, "looking for one of the {}",
              describe(job.problem));
  try {
    return job.move_order ? solve_in_move_order(job.problem, *job.move_order, control)
                          : solve(job.problem, job.seed, control);
  } catch (const Stopped&) {
    throw Stopped("undecided: no tour was found, and there may still be one");
  }
}

}  // namespace ktour
