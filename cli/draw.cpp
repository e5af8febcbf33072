// `ktour draw`: a tour, a sheet of tours, or puzzles, as SVG or as pages to print.
#include "jobs/draw.hpp"

#include "board/problem_options.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/verify.hpp"

namespace ktour::cli {
namespace {

Drawing draw_puzzles(const Options& options, const Control& control) {
  const BoardOptions& given = options.problem.board_options();
  if (!given.gives_board()) {
    throw InputError("draw needs a FILE of tours, '-' for standard input, or a --map. See `ktour draw --help`");
  }
  if (options.input_format) warn("--input-format has no effect here: it is for a FILE of tours");
  std::vector<Problem> puzzles = read_boards(given, control);
  for (Problem& puzzle : puzzles) puzzle = options.problem.imposed_on(puzzle);
  return run_job(DrawPuzzlesJob{std::move(puzzles), options.answers, options.limit, {options.style, options.per_page}},
                 control);
}

Drawing draw_tours(const Options& options, const Control& control) {
  if (options.answers) throw InputError("--answers solves the puzzles of a --map, so leave out the FILE of tours");
  const auto is_given = [&](const ProblemOption& option) { return options.problem.has(option.name); };
  const DrawToursJob job{.file = options.operand(),
                         .request = verify_request(options, control),
                         .limit = options.limit,
                         .look = {options.style, options.per_page},
                         .has_problem_options = std::ranges::any_of(problem_options(), is_given)};
  return run_job(job, control);
}

}  // namespace

Exit run_draw(const Options& options, const Control& control) {
  const Drawing drawing = options.operands.empty() ? draw_puzzles(options, control) : draw_tours(options, control);
  write_stdout(drawing.text);
  return drawing.has_fault ? Exit::no : Exit::done;
}

}  // namespace ktour::cli
