#include "jobs/draw.hpp"

#include "format/plot.hpp"
#include "import/census_reader.hpp"
#include "jobs/solve.hpp"

namespace ktour {
namespace {

constexpr std::uint64_t kUsualSheet = 24;

void require_drawable(const Board& board, std::uint64_t figures) {
  if (board.is_graph()) throw InputError("a ‹graph› does not say where its vertices lie, so it cannot be drawn");
  if (board.cells() * figures <= kMostCellsDrawn) return;
  if (figures == 1) {
    throw InputError(fmt::format("{} is too large to draw; the most is {} squares, such as 1000x1000", describe(board),
                                 with_commas(kMostCellsDrawn)));
  }
  throw InputError(fmt::format("a sheet has at most {} squares; on {} give ‹limit {}› or less",
                               with_commas(kMostCellsDrawn), describe(board), kMostCellsDrawn / board.cells()));
}

void require_something_to_draw(std::optional<std::uint64_t> limit) {
  if (limit == 0U) throw InputError("‹limit 0› leaves nothing to draw; give 1 or more");
}

Figure figure_of(const TourVerdict& tour) {
  Figure figure{tour.squares,      tour.closed, !tour.valid(), tour.marked, tour.marks_move, with_flags(tour.reason),
                tour.problem->pins};
  if (!tour.valid()) return figure;
  const Board& board = tour.problem->board;
  figure.caption = fmt::format("{} tour, {} to {}", tour.closed ? "closed" : "open",
                               square_name(board, tour.squares.front()), square_name(board, tour.squares.back()));
  return figure;
}

Drawing drawing_of(const Board& board, std::span<const Figure> figures, const DrawingLook& look) {
  return {look.per_page ? draw_pages(board, figures, *look.per_page, look.style) : draw_svg(board, figures, look.style),
          std::ranges::any_of(figures, &Figure::is_wrong)};
}

// A lone figure's caption names the board, and those of a sheet are numbered.
std::vector<Figure> captioned(const Board& board, std::vector<Figure> figures) {
  for (std::size_t i = 0; i < figures.size(); ++i) {
    figures[i].caption = figures.size() == 1 ? fmt::format("{}: {}", describe(board), figures[i].caption)
                                             : fmt::format("{}. {}", i + 1, figures[i].caption);
  }
  return figures;
}

Drawing plot_of(const ReadCensus& table, const DrawToursJob& job) {
  if (job.limit || job.look.per_page || job.has_problem_options) {
    throw InputError(fmt::format("{} is for tours, but this is a census", job.limit           ? "‹limit›"
                                                                          : job.look.per_page ? "‹per-page›"
                                                                                              : "a problem's option"));
  }
  if (table.census.empty()) throw InputError("this census has no tour, so there is nothing to plot");
  return {plot_census(table.census, table.statistic, table.problem, job.look.style)};
}

}  // namespace

Drawing run_job(const DrawToursJob& job, const Control& control) {
  require_something_to_draw(job.limit);
  if (job.request.board) require_drawable(job.request.board->board, 1);
  ByteSource source;
  if (!job.request.board && job.request.format == InputFormat::automatic) {
    source = file_source(job.file, control);
    if (const std::optional<ReadCensus> table = read_census(source)) return plot_of(*table, job);
  }
  std::vector<Figure> figures;
  std::shared_ptr<const Problem> problem;
  std::uint64_t on_other_boards = 0;
  bool has_more = false;
  VerifyRequest request = job.request;
  request.allow_repeats = true;
  request.on_each = [&](const TourVerdict& tour) {
    if (!problem) problem = tour.problem;
    if (tour.problem != problem) return ++on_other_boards < kUsualSheet;
    has_more = !job.limit && !figures.empty() &&
               figures.size() == std::min<std::uint64_t>(kUsualSheet, kMostCellsDrawn / problem->board.cells());
    if (has_more) return false;
    require_drawable(problem->board, figures.size() + 1);
    figures.push_back(figure_of(tour));
    if (!tour.valid()) control.say(Level::warning, "tour {}, {}: {}", tour.number, tour.place, tour.reason);
    return figures.size() != job.limit;
  };
  const VerifyResult result = verify_file(job.file, request, control, source);
  const Board& board = result.problems.front().board;
  control.say(Level::note, "drew {}{} on {}, {}{}", has_more ? "the first " : "", counted(figures.size(), "tour"),
              describe(board), result.reading, has_more ? "; ‹limit› draws more" : "");
  if (on_other_boards > 0) control.say(Level::warning, "the tours on other boards are left out: a sheet has one board");
  return drawing_of(board, captioned(board, std::move(figures)), job.look);
}

Drawing run_job(const DrawPuzzlesJob& job, const Control& control) {
  require_something_to_draw(job.limit);
  const Board& board = job.puzzles.front().board;
  const auto puzzles = std::span(job.puzzles).first(std::min(job.limit.value_or(UINT64_MAX), job.puzzles.size()));
  require_drawable(board, puzzles.size());
  if (const Problem& lone = puzzles.front(); puzzles.size() == 1 && !job.with_answers) {
    const std::string clues = lone.pinned() ? fmt::format(", {}", counted(lone.pins.size(), "clue")) : "";
    const Figure figure{.caption = describe(board) + clues, .clues = lone.pins};
    return drawing_of(board, {&figure, 1}, job.look);
  }
  std::vector<Figure> figures;
  const std::string rules = board.is_plain() ? "" : describe(board) + ", ";  // a solver must know the piece and wrap
  for (const Problem& puzzle : puzzles) {
    Figure& figure =
        figures.emplace_back(Figure{.caption = rules + counted(puzzle.pins.size(), "clue"), .clues = puzzle.pins});
    if (!job.with_answers) continue;
    const Solution answer = run_job(SolveJob{puzzle}, control.quiet());
    figure.path = answer.tour;
    figure.closed = answer.found() && puzzle.closed;
    figure.is_wrong = !answer.found();
    figure.caption = answer.found() ? "the answer" : fmt::format("no answer: {}", with_flags(answer.reason));
    if (!answer.found()) control.say(Level::warning, "puzzle {} has {}", figures.size(), figure.caption);
  }
  return drawing_of(board, captioned(board, std::move(figures)), job.look);
}

std::string draw_tour(const Problem& problem, const Tour& tour) {
  require_drawable(problem.board, 1);
  std::vector<Figure> figures;
  VerifyRequest request{.board = problem, .allow_repeats = true};
  request.on_each = [&](const TourVerdict& verdict) {
    figures.push_back(figure_of(verdict));
    return false;
  };
  const auto next = [&](Tour& squares) {
    squares = tour;
    return true;
  };
  verify_tours(next, request, {});
  return draw_svg(problem.board, captioned(problem.board, std::move(figures)));
}

}  // namespace ktour
