#include "sample/colour_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "search/context.hpp"

namespace ktour::sampling {
namespace {

// The edges that a tour may and must take at one node. Either list may hold kOutside.
struct NodeEdges {
  std::vector<Node> possible, forced;

  bool may(Node to) const { return std::ranges::count(possible, to) > 0; }
  bool must(Node to) const { return std::ranges::count(forced, to) > 0; }
};

// How many of a tour's ends have this colour. Each edge of a path touches each colour once, and a vertex has two edges
// unless it is an end.
int ends_on(const Problem& problem, const Graph& graph, int colour) {
  return problem.closed ? 0 : 2 * graph.vertices_of_colour(colour) - (graph.size() - 1);
}

std::vector<NodeEdges> edges_of(const Problem& problem, const Graph& graph) {
  std::vector<bool> pinned(graph.id_limit());
  std::array free_ends{ends_on(problem, graph, 0), ends_on(problem, graph, 1)};
  for (const auto& [step, vertex] : problem.pins) {
    pinned[vertex] = true;
    if (graph.is_pinned_end(vertex)) --free_ends[graph.colour(vertex)];
  }
  std::vector<NodeEdges> edges;
  for (const Vertex vertex : graph.vertices()) {
    auto& [possible, forced] = edges.emplace_back();
    for (const Vertex other : graph.neighbours(vertex)) {
      if (graph.is_usable(vertex, other)) possible.push_back(node_of(graph.vertices(), other));
      if (graph.is_forced(vertex, other)) forced.push_back(node_of(graph.vertices(), other));
    }
    if (graph.is_pinned_end(vertex)) forced.push_back(kOutside);
    if (pinned[vertex] ? graph.is_pinned_end(vertex) : free_ends[graph.colour(vertex)] > 0)
      possible.push_back(kOutside);
  }
  return edges;
}

// The pairs from `items` that hold all of `forced`.
std::vector<std::array<Node, 2>> pairs_of(const std::vector<Node>& items, const std::vector<Node>& forced) {
  std::vector<std::array<Node, 2>> pairs;
  for (std::size_t second = 1; second < items.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const std::array pair{items[first], items[second]};
      const auto is_held = [&](Node node) { return node == pair[0] || node == pair[1]; };
      if (std::ranges::all_of(forced, is_held) && std::ranges::count(pairs, pair) == 0) pairs.push_back(pair);
    }
  }
  return pairs;
}

// For each level, the receivers that decide there whether they are ends. A receiver decides when half of its neighbours
// have chosen: its degree is then least certain anyway, so the decision adds the fewest patterns.
std::vector<std::vector<Node>> deciders_of(const ColourSweep& sweep, const std::vector<NodeEdges>& edges) {
  std::vector<std::vector<int>> levels_of(sweep.nodes());
  for (int level = 0; level < std::ssize(sweep.levels); ++level) {
    for (const Node to : edges[sweep.levels[level].chooser].possible) {
      if (to != kOutside) levels_of[to].push_back(level);
    }
  }
  std::vector<std::vector<Node>> deciders(sweep.levels.size());
  for (const Node receiver : sweep.receivers) {
    const std::vector<int>& levels = levels_of[receiver];
    if (edges[receiver].may(kOutside) && !levels.empty()) deciders[levels[levels.size() / 2]].push_back(receiver);
  }
  return deciders;
}

void add_choices(ColourSweep& sweep, const std::vector<NodeEdges>& edges) {
  std::vector<std::vector<Node>> deciders = deciders_of(sweep, edges);
  for (std::size_t level = 0; level < sweep.levels.size(); ++level) {
    std::vector<Node> pinned_ends = deciders[level];
    std::erase_if(pinned_ends, [&](Node node) { return !edges[node].must(kOutside); });
    deciders[level].insert(deciders[level].end(), 2, kOutside);
    const NodeEdges& own = edges[sweep.levels[level].chooser];
    const auto neighbour_pairs = pairs_of(own.possible, own.forced);
    for (const auto& ends : pairs_of(deciders[level], pinned_ends)) {
      if (2 - std::ranges::count(ends, kOutside) > sweep.receiver_ends) continue;
      for (const auto& to : neighbour_pairs) sweep.levels[level].choices.push_back({to, ends});
    }
  }
}

}  // namespace

Tour ColourSweep::trace(ChoiceRow choices) const {
  // Each node gets the sum of its two neighbours. Subtracting the previous node then gives the next.
  thread_local std::vector<Node> beside;
  beside.assign(nodes() + 1, 0);
  Node* const sum = beside.data() - kOutside;
  Node previous = closed ? levels[0].choices[choices[0]].to[0] : kOutside, node = levels[0].chooser;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const Node chooser = levels[level].chooser;
    const LevelChoice& choice = levels[level].choices[choices[level]];
    sum[chooser] = choice.to[0] + choice.to[1];
    for (const Node to : choice.to) sum[to] += chooser;
    for (const Node end : choice.ends) sum[end] += kOutside;
    if (choice.to[1] == kOutside) node = chooser;
    if (choice.ends[0] != kOutside) node = choice.ends[0];
  }
  Tour tour(nodes());
  for (Square& visit : tour) {
    visit = squares[node];
    previous = std::exchange(node, sum[node] - previous);
  }
  return tour;
}

std::optional<std::string> why_no_sweep(const Board& board) {
  constexpr int kMostNeighbours = 8;  // MateLevel::kMostTouches, less the two counters of ends
  if (!board.has_colours()) return "the squares have no two colours that every move changes";
  if (board.is_plain() || greatest_degree(board) <= kMostNeighbours) return std::nullopt;
  return fmt::format("a square has more than {} neighbours", kMostNeighbours);
}

std::vector<ColourSweep> sweeps_of(const Problem& problem) {
  const Board& board = problem.board;
  const Graph graph(problem);
  assert(graph.is_bipartite());
  const std::vector<Vertex>& squares = graph.vertices();
  const std::vector<NodeEdges> edges = edges_of(problem, graph);
  std::vector<ColourSweep> sweeps;
  for (const Route& route : routes_across(board, graph)) {
    for (const int colour : {0, 1}) {
      ColourSweep sweep{
          squares, problem.closed, {}, ends_on(problem, graph, colour), ends_on(problem, graph, 1 - colour)};
      for (const Vertex chooser : choosers_on(graph, route, colour))
        sweep.levels.push_back({node_of(squares, chooser)});
      for (Node node = 0; node < sweep.nodes(); ++node) {
        if (graph.colour(squares[node]) != colour) sweep.receivers.push_back(node);
      }
      add_choices(sweep, edges);
      sweeps.push_back(std::move(sweep));
    }
  }
  return sweeps;
}

}  // namespace ktour::sampling
