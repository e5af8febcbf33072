// What all sweeps share. A sweep goes across the graph along a route, and at each vertex decides some of its edges.
//
// At a cut between two steps, the frontier is the vertices that have both decided and undecided edges. The rest of the
// sweep needs to know only their degrees, and how paths connect them (mates.hpp). So a good route keeps the frontier
// narrow. How the states are stored is each method's own affair; diagram.hpp serves those that fit into a word.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace ktour {

// Vertices in the order in which a sweep comes to them.
using Route = std::vector<Vertex>;

// Squares with the same drow * row + dcol * column form a line.
inline constexpr Move kByRows{1, 0}, kByColumns{0, 1};

// The squares line by line, with those of `late_colour` held back by `lag` half lines.
Route straight_route(const Board& board, Move lines, int late_colour = 0, int lag = 0);

// The routes worth comparing: by rows, by columns and by the two diagonals, or a graph's spectral_routes. Seeded
// samples and the join's order depend on them and on their order, so neither may change.
std::vector<Route> routes_across(const Board& board, const Graph& graph);

// The route's vertices of one colour. In a bipartite graph, they decide every edge between them and no edge twice.
Route choosers_on(const Graph& graph, Route route, int colour);

// The edges that one step decides: from one vertex to some of its neighbours.
struct Star {
  Vertex centre = 0;
  std::vector<Vertex> tips;

  bool operator==(const Star&) const = default;
};

// The degrees that a vertex may have, or may still gain.
struct DegreeRange {
  int least = 0, most = 0;

  int values() const { return most - least + 1; }
  bool holds(int value) const { return value >= least && value <= most; }
  // Those of its values from which a gain within `to_come` can reach the goal.
  DegreeRange towards(int goal, DegreeRange to_come) const {
    return {std::max(least, goal - to_come.most), std::min(most, goal - to_come.least)};
  }
};

// What some steps decide at one vertex.
struct EdgeTally {
  DegreeRange gain;  // from only its forced edges to all of them
  int last_step = 0;
};

// By id.
std::vector<EdgeTally> tally_of(const Graph& graph, std::span<const Star> stars);

}  // namespace ktour
