// `ktour draw`: a tour, a sheet of tours or a puzzle, as SVG.
#include "check/check.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/tour_input.hpp"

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

Figure figure_of(const Verifier& verifier, const ReadTour& tour, const std::optional<Fault>& fault) {
  if (fault) {
    return {.path = Tour(tour.squares.begin(), tour.squares.begin() + fault->step),
            .is_wrong = true,
            .marked = fault->squares,
            .marks_move = fault->is_move,
            .caption = fault->why};
  }
  const Board& board = verifier.problem().board;
  const bool closed = verifier.is_closed(tour.squares);
  return {.path = tour.squares,
          .closed = closed,
          .caption = fmt::format("{} tour, {} to {}", closed ? "closed" : "open",
                                 square_name(board, tour.squares.front()), square_name(board, tour.squares.back()))};
}

}  // namespace

Exit run_draw(const Options& options, const Control& control) {
  if (options.operand.empty()) return draw_puzzle(options);
  if (options.limit == 0U) throw InputError("--limit 0 leaves nothing to draw; give 1 or more");
  if (options.board) require_drawable(*options.board, 1);
  TourInput input(options, control);
  const Board& board = input.problem().board;
  require_drawable(board, 1);
  const Verifier verifier(input.problem());
  const std::uint64_t limit =
      options.limit.value_or(std::min<std::uint64_t>(kUsualSheet, kMostCellsDrawn / board.cells()));

  std::vector<Figure> figures;
  Exit status = Exit::done;
  ReadTour tour;
  while (figures.size() < limit && input.next(tour)) {
    require_drawable(board, figures.size() + 1);
    const auto fault = verifier.check_read(tour);
    figures.push_back(figure_of(verifier, tour, fault));
    if (!fault) continue;
    warn("tour {}, {} {}: {}", figures.size(), input.reader().line_noun(), fault->line, fault->why);
    status = Exit::no;
  }
  const bool has_more = !options.limit && figures.size() == limit && input.next(tour);
  if (figures.size() == 1) {
    figures.front().caption = fmt::format("{}: {}", describe(board), figures.front().caption);
  } else {
    for (std::size_t i = 0; i < figures.size(); ++i)
      figures[i].caption = fmt::format("{}. {}", i + 1, figures[i].caption);
  }
  write_stdout(draw_svg(input.problem(), figures));
  note("drew {}{} on {}, {}{}", has_more ? "the first " : "", counted(figures.size(), "tour"), describe(board),
       input.account(), has_more ? "; --limit draws more" : "");
  return status;
}

}  // namespace ktour::cli
