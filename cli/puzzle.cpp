// `ktour puzzle`.
#include "jobs/puzzle.hpp"

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace ktour::cli {

Exit run_puzzle(const Options& options, const Control& control) {
  const auto print = [is_first = true](const Problem& puzzle) mutable {
    write_stdout(fmt::format("{}{}", std::exchange(is_first, false) ? "" : "\n", map_text(puzzle)));
  };
  const PuzzleJob job{
      options.problem.read(control), options.seed, options.limit.value_or(1), options.clues, options.keep_ends, print};
  return run_job(job, control) ? Exit::done : Exit::no;
}

}  // namespace ktour::cli
