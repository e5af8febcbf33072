// A second count that shares as little as it can with the first.
#include "board/problem_options.hpp"
#include "jobs/count_methods.hpp"

namespace ktour {
namespace {

Square quarter_turn(const Board& board, Square cell) {
  return (board.cols() - 1 - board.col(cell)) * board.rows() + board.row(cell);
}

// A graph is one row, so its vertices come in the opposite order.
Board quarter_turn(const Board& board) {
  if (board.is_graph()) {
    std::vector<Edge> edges;
    for (const auto& [a, b] : board.edges()) edges.emplace_back(quarter_turn(board, a), quarter_turn(board, b));
    return Board::of_graph({board.vertex_names().rbegin(), board.vertex_names().rend()}, edges);
  }
  std::vector<Square> holes;
  for (const Square hole : board.holes()) holes.push_back(quarter_turn(board, hole));
  const Wrap wrap = board.wrap() == Wrap::cols ? Wrap::rows : board.wrap() == Wrap::rows ? Wrap::cols : board.wrap();
  return {board.cols(), board.rows(), holes, board.piece(), wrap};
}

// The same tours on the board turned a quarter, and walked backwards where that is allowed: another search tree.
CountJob quarter_turn(CountJob job) {
  const Problem before = job.problem;
  const Board& board = before.board;
  job.problem = relabelled(before, quarter_turn(board), [&](Square square) { return quarter_turn(board, square); });
  // Backwards, a prefix would come last and prune nothing.
  const bool backwards = before.has_inner_clues() && before.end() && !before.strict_warnsdorff && !job.by_start;
  if (backwards) {
    for (const auto& [step, square] : std::exchange(job.problem.pins, {}))
      job.problem.pin(before.length() - 1 - step, square);
  }
  // The turn swaps the two axes, and the two diagonals.
  for (const auto& [one, other] : {std::pair(kLeftRight, kTopBottom), std::pair(kDiagonal, kAntidiagonal)}) {
    if (before.symmetry == one || before.symmetry == other) job.problem.symmetry = before.symmetry == one ? other : one;
  }
  job.depth.reset();
  ++job.seed;
  return job;
}

std::optional<FrontierCount> frontier_if_it_fits(const CountJob& job, const Control& control) {
  if (!honours(abilities::kFrontier, job.problem)) return std::nullopt;
  try {
    FrontierCount count = plan_frontier(job, control);
    constexpr double kMostSeconds = 60;
    const FrontierForecast forecast = count.forecast(control.memory);
    if (forecast.fits && forecast.seconds <= kMostSeconds) return count;
  } catch (const ResourceError& error) {
    control.say(Level::detail, "{}", marked_text(error));
  }
  return std::nullopt;
}

}  // namespace

JobForecast forecast_again(CountJob job, const Control& control) {
  job.storage = {};
  const auto count = frontier_if_it_fits(job, control);
  return count ? forecast_frontier(*count, job, control) : forecast_search(quarter_turn(job), control);
}

CountResult count_again(CountJob job, const Control& control) {
  job.storage = {};
  job.cross_check = false;
  if (auto count = frontier_if_it_fits(job, control)) return count_by_frontier(std::move(count), job, control);
  CountResult result = count_by_search(quarter_turn(job), control);
  result.way = "search on the turned board";
  const std::vector<mpz_class> turned = result.by_start;
  for (Square cell = 0; cell < std::ssize(turned); ++cell)
    result.by_start[cell] = turned[quarter_turn(job.problem.board, cell)];
  return result;
}

void require_agreement(CountResult& first, const CountResult& second, const Board& board) {
  const auto fail = [&](const std::string& what, const mpz_class& one, const mpz_class& other) {
    throw ResourceError(fmt::format(
        "CROSS-CHECK FAILED: {} are {} by {}, but {} by {}. Trust neither: this is a fault in ktour or in the machine",
        what, one.get_str(), first.way, other.get_str(), second.way));
  };
  if (first.tours != second.tours) fail("the tours", first.tours, second.tours);
  for (Square cell = 0; cell < std::ssize(first.by_start); ++cell) {
    if (board.is_hole(cell) || first.by_start[cell] == second.by_start.at(cell)) continue;
    fail("the tours from " + shown_name(board, cell), first.by_start[cell], second.by_start[cell]);
  }
  first.checked_by = second.way;
}

}  // namespace ktour
