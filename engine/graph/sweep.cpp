#include "graph/sweep.hpp"

#include <tuple>

#include "graph/spectral.hpp"

namespace ktour {

Route straight_route(const Board& board, Move lines, int late_colour, int lag) {
  Route route;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (!board.is_hole(cell)) route.push_back(cell);
  }
  std::ranges::sort(route, {}, [&](Square square) {
    const int row = board.row(square), col = board.col(square), line = lines.drow * row + lines.dcol * col;
    return std::tuple(2 * line + (board.colour(square) == late_colour ? lag : 0), lines == kByRows ? col : row, line);
  });
  return route;
}

std::vector<Route> routes_across(const Board& board, const Graph& graph) {
  if (board.is_graph()) return spectral_routes(graph);
  return {straight_route(board, kByRows), straight_route(board, kByColumns), straight_route(board, {1, 1}),
          straight_route(board, {1, -1})};
}

Route choosers_on(const Graph& graph, Route route, int colour) {
  std::erase_if(route, [&](Vertex vertex) { return graph.colour(vertex) != colour; });
  return route;
}

std::vector<EdgeTally> tally_of(const Graph& graph, std::span<const Star> stars) {
  std::vector<EdgeTally> tally(graph.id_limit());
  for (int step = 0; step < std::ssize(stars); ++step) {
    for (const Vertex tip : stars[step].tips) {
      const int forced = graph.is_forced(stars[step].centre, tip) ? 1 : 0;
      for (EdgeTally* const at : {&tally[stars[step].centre], &tally[tip]}) {
        *at = {{at->gain.least + forced, at->gain.most + 1}, step};
      }
    }
  }
  return tally;
}

}  // namespace ktour
