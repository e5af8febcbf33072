// `ktour draw`: a tour, a sheet of tours or a puzzle, as SVG.
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/verify.hpp"
#include "format/format.hpp"

namespace ktour::cli {
namespace {

constexpr std::uint64_t kUsualSheet = 24;

void require_drawable(const Board& board, std::uint64_t figures) {
  if (board.cells() * figures <= kMostCellsDrawn) return;
  if (figures == 1) {
    throw InputError(fmt::format("{} is too large to draw; the most is {} squares, such as 1000x1000", describe(board),
                                 with_commas(kMostCellsDrawn)));
  }
  throw InputError(fmt::format("a sheet has at most {} squares; on {} give --limit {} or less",
                               with_commas(kMostCellsDrawn), describe(board), kMostCellsDrawn / board.cells()));
}

Exit draw_puzzle(const Options& options) {
  if (!options.map && !options.board) {
    throw InputError("draw needs a FILE of tours, '-' for standard input, or a --map. See `ktour draw --help`");
  }
  const Problem problem = problem_from(options);
  require_drawable(problem.board, 1);
  const Figure figure{.caption = describe(problem.board) +
                                 (problem.pinned() ? ", " + counted(problem.pins.size(), "clue") : "")};
  write_stdout(draw_svg(problem, {&figure, 1}));
  return Exit::done;
}

Figure figure_of(const TourVerdict& tour) {
  Figure figure{tour.squares, tour.closed, !tour.valid(), tour.marked, tour.marks_move, tour.reason};
  if (!tour.valid()) return figure;
  const Board& board = tour.problem->board;
  figure.caption = fmt::format("{} tour, {} to {}", tour.closed ? "closed" : "open",
                               square_name(board, tour.squares.front()), square_name(board, tour.squares.back()));
  return figure;
}

}  // namespace

Exit run_draw(const Options& options, const Control& control) {
  if (options.operand().empty()) return draw_puzzle(options);
  if (options.limit == 0U) throw InputError("--limit 0 leaves nothing to draw; give 1 or more");
  if (options.board) require_drawable(*options.board, 1);
  std::vector<Figure> figures;
  std::shared_ptr<const Problem> problem;
  std::uint64_t on_other_boards = 0;
  bool has_more = false;
  VerifyRequest request = verify_request(options);
  request.allow_repeats = true;
  request.on_each = [&](const TourVerdict& tour) {
    if (!problem) problem = tour.problem;
    if (tour.problem != problem) return ++on_other_boards < kUsualSheet;
    has_more = !options.limit && !figures.empty() &&
               figures.size() == std::min<std::uint64_t>(kUsualSheet, kMostCellsDrawn / problem->board.cells());
    if (has_more) return false;
    require_drawable(problem->board, figures.size() + 1);
    figures.push_back(figure_of(tour));
    if (!tour.valid()) warn("tour {}, {}: {}", tour.number, tour.place, tour.reason);
    return figures.size() != options.limit;
  };
  const VerifyResult result = verify_file(options.operand(), request, control);
  const Board& board = result.problems.front().board;
  if (figures.size() == 1) {
    figures.front().caption = fmt::format("{}: {}", describe(board), figures.front().caption);
  } else {
    for (std::size_t i = 0; i < figures.size(); ++i)
      figures[i].caption = fmt::format("{}. {}", i + 1, figures[i].caption);
  }
  write_stdout(draw_svg(result.problems.front(), figures));
  note("drew {}{} on {}, {}{}", has_more ? "the first " : "", counted(figures.size(), "tour"), describe(board),
       with_flags(result.reading), has_more ? "; --limit draws more" : "");
  if (on_other_boards > 0) warn("the tours on other boards are left out: a sheet has one board");
  return std::ranges::any_of(figures, &Figure::is_wrong) ? Exit::no : Exit::done;
}

}  // namespace ktour::cli
