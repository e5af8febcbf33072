// ktour solve: one tour, or the reason why there is none.
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "construct/construct.hpp"

namespace ktour::cli {
namespace {

// From this size on the answer is not instant, so the program first says what it is doing.
constexpr int kSquaresWorthANote = 2'000'000;

Solution solve_or_give_up(const Problem& problem, const Options& options, const Control& control) {
  try {
    return options.move_order ? solve_in_move_order(problem, *options.move_order, control)
                              : solve(problem, options.seed, control);
  } catch (const Stopped&) {
    throw Stopped("undecided: no tour was found, and there may still be one");
  }
}

}  // namespace

Exit run_solve(const Options& options, const Control& control) {
  const Format format = options.format.value_or(Format::grid);
  if (format == Format::npy) {
    throw InputError("--format npy needs --out, which solve does not have; --format csv gives the same numbers");
  }
  const Problem problem = problem_from(options);
  log(problem.length() < kSquaresWorthANote ? Level::detail : Level::note,
      fmt::format("looking for one of the {}", describe(problem)));

  const Solution solution = solve_or_give_up(problem, options, control);
  if (!solution.found()) {
    warn("there are no {}: {}", describe(problem), solution.reason);
    return Exit::no;
  }
  write_tour(problem.board, solution.tour, format, write_stdout);
  return Exit::done;
}

}  // namespace ktour::cli
