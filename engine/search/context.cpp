#include "search/context.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/features.hpp"
#include "board/symmetric_tours.hpp"

namespace ktour {

constexpr int kMostSquares = 1024;
static_assert(Graph::kMostCells <= search::kMostWords * search::kWordBits);

bool is_searchable(const Board& board) { return board.squares() <= kMostSquares && board.cells() <= Graph::kMostCells; }

void require_searchable(const Board& board) {
  if (board.squares() > kMostSquares) {
    throw InputError(
        fmt::format("{} has {}; listing, counting and sampling take at most {}, such as 32x32. `ktour solve` "
                    "finds one tour of a larger board",
                    describe(board), counted(board.squares(), "square"), with_commas(kMostSquares)));
  }
  Graph::checked_cells(board);
}

int greatest_degree(const Board& board) {
  int degree = 0;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (!board.is_hole(cell)) degree = std::max(degree, board.neighbours(cell).size());
  }
  return degree;
}

bool has_searchable_degree(const Board& board) { return board.is_plain() || greatest_degree(board) <= ArcSet::kMost; }

namespace search {
namespace {

Problem checked(Problem problem) {
  require_searchable(problem.board);
  if (!has_searchable_degree(problem.board)) {
    throw InputError(fmt::format(
        "a square has {} neighbours, and a search takes at most {}; `ktour solve` finds one tour all the same",
        greatest_degree(problem.board), ArcSet::kMost));
  }
  problem.validate();
  require_honoured(abilities::kUnscored, problem);
  return problem;
}

Shifts<WideSet> shifts_of(const Board& board) {
  Shifts<WideSet> shifts;
  if (!board.is_plain()) return shifts;
  const bool has_two_rows = board.rows() > 1, has_three_rows = board.rows() > 2;
  shifts.one_row = has_two_rows ? board.cols() : 0;
  shifts.two_rows = has_three_rows ? 2 * board.cols() : 0;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    const int to_left = board.col(cell), to_right = board.cols() - 1 - to_left;
    if (has_three_rows && to_right >= 1) flip(shifts.left1, cell);
    if (has_three_rows && to_left >= 1) flip(shifts.right1, cell);
    if (has_two_rows && to_right >= 2) flip(shifts.left2, cell);
    if (has_two_rows && to_left >= 2) flip(shifts.right2, cell);
  }
  return shifts;
}

void add_move_conditions(SearchContext& context) {
  const Graph& graph = context.graph;
  context.usable.resize(graph.id_limit());
  context.required.resize(graph.id_limit());
  for (const Square from : graph.vertices()) {
    for (const Square to : graph.neighbours(from)) {
      if (graph.is_usable(from, to)) context.usable[from].flip(context.move_between(from, to));
      if (context.implied.is_required(from, to)) context.required[from].flip(context.move_between(from, to));
    }
  }
}

std::vector<Square> starts_of(const SearchContext& context) {
  const Problem& problem = context.problem;
  const Graph& graph = context.graph;
  std::vector<Square> starts = graph.vertices();
  // The canonical form of a cycle opens with the least square.
  if (problem.counts_cycles()) starts.resize(1);
  std::erase_if(starts, [&](Square start) {
    return context.has_obstacle || context.implied.start().value_or(start) != start ||
           (!problem.closed && context.has_move_conditions() && context.required[start].size() > 1) ||
           (problem.classes && context.has_image_before(start, start)) ||
           (graph.is_bipartite() && graph.vertices_of_colour(graph.colour(start)) != (problem.length() + 1) / 2) ||
           !context.step_domains.allows(0, start);
  });
  return starts;
}

}  // namespace

SearchContext::SearchContext(Problem searched, std::uint64_t tie_seed, Isa instructions, const Oracle* helper)
    : problem(checked(std::move(searched))),
      is_plain(problem.board.is_plain()),
      arcs(is_plain ? static_cast<int>(kKnightMoves.size()) : std::max(1, greatest_degree(problem.board))),
      every_move(ArcSet::first_few(arcs)),
      seed(tie_seed),
      isa(instructions),
      oracle(helper),
      has_obstacle(find_obstacle(problem).has_value()),
      implied(has_obstacle ? problem : with_implied_conditions(problem).value()),
      graph(implied),
      group(problem),
      words((problem.board.cells() + kWordBits - 1) / kWordBits),
      step_domains(implied, graph),
      prefix(problem.prefix()),
      wide_shifts(shifts_of(problem.board)),
      shifts{wide_shifts.left1.words[0],  wide_shifts.right1.words[0], wide_shifts.left2.words[0],
             wide_shifts.right2.words[0], wide_shifts.one_row,         wide_shifts.two_rows} {
  const Board& board = problem.board;
  for (const Square square : graph.vertices()) flip(squares, square);
  for (Square from = 0; from < board.cells(); ++from) {
    destinations.insert(destinations.end(), arcs, from);
    if (board.is_hole(from)) continue;
    Direction place = 0;
    for (const Square to : board.neighbours(from))
      destinations[from * arcs + (is_plain ? direction_between(board, from, to) : place++)] = to;
  }
  if (!is_plain) matrix = AdjacencyMatrix(graph);
  if (board.is_graph()) {
    remoteness = graph.distances_from(problem.end().value_or(problem.closed ? problem.start().value_or(0) : 0));
  }
  if (implied.has_move_conditions()) add_move_conditions(*this);
  if (needs_symmetry(problem) && !has_obstacle) quotient.emplace(implied, graph, group.required);
  starts = starts_of(*this);
}

}  // namespace search
}  // namespace ktour
