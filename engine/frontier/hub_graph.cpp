#include "frontier/hub_graph.hpp"

#include <algorithm>

#include "board/features.hpp"
#include "graph/conventions.hpp"
#include "graph/group.hpp"
#include "graph/planarity.hpp"

namespace ktour::frontier {
namespace {

// Whether every move that must be made can be, and no square has more of them than a tour has room for.
bool forced_edges_fit(const Problem& problem, const Graph& graph) {
  const auto exists = [&](const Edge& edge) { return graph.has_edge(edge.first, edge.second); };
  return std::ranges::all_of(forced_edges(problem), exists) &&
         std::ranges::all_of(graph.vertices(), [&](Vertex vertex) {
           return std::ssize(graph.forced_neighbours(vertex)) <= (graph.is_pinned_end(vertex) ? 1 : 2);
         });
}

// The test recurses as deep as the graph is large, and only forecasts need it. So it looks at a part of a large graph.
bool looks_planar(const Graph& graph) {
  if (graph.size() <= Graph::kMostCells) return is_planar(graph);
  std::vector<Vertex> nearest = graph.vertices();
  const std::vector<int> distances = graph.distances_from(nearest.front());
  std::ranges::stable_sort(nearest, {}, [&](Vertex vertex) { return distances[vertex]; });
  Graph part(graph.id_limit());
  for (const Vertex vertex : std::set(nearest.begin(), nearest.begin() + Graph::kMostCells)) {
    part.add_vertex(vertex);
    for (const Vertex other : graph.neighbours(vertex)) {
      if (part.has_vertex(other)) part.add_edge(other, vertex);
    }
  }
  return is_planar(part);
}

}  // namespace

HubGraph::HubGraph(Board board, Graph without_hub)
    : Graph(without_hub.id_limit() + 1),
      board_(std::move(board)),
      without_hub_(std::move(without_hub)),
      is_planar_(looks_planar(without_hub_)) {}

HubGraph::HubGraph(const Problem& problem, bool keeps_prefix) : HubGraph(problem.board, Graph::of_any_size(problem)) {
  require_honoured(abilities::kFrontier, problem);
  Tour prefix = problem.prefix();
  if (keeps_prefix && !prefix.empty()) prefix = Tour{prefix.front()};
  const bool has_obstacle = find_obstacle(problem).has_value() || !forced_edges_fit(problem, without_hub_);
  if (has_obstacle || std::ssize(prefix) == problem.length() || problem.length() == 1) {
    plain_count_ = has_obstacle ? 0 : 1;
    return;
  }

  // A single pin on a closed tour only says where the cycle is cut open for writing.
  const bool is_cycle = problem.closed && (problem.pins.size() <= 1 || keeps_prefix);
  tours_per_cycle_ = directions_counted(problem);
  for (const Vertex vertex : without_hub_.vertices()) {
    if (std::ranges::count(prefix, vertex) != 0 && vertex != prefix.back()) continue;
    add_vertex(vertex, without_hub_.colour(vertex));
    for (const Vertex other : without_hub_.neighbours(vertex)) {
      if (!has_vertex(other)) continue;
      add_edge(other, vertex);
      // Where a closed tour has a hub, the hub makes its closing move.
      const bool closes = problem.closed && !is_cycle && problem.end() &&
                          edge_between(other, vertex) == edge_between(prefix.front(), *problem.end());
      if (without_hub_.is_forced(other, vertex) && !closes) force_edge(other, vertex);
    }
  }
  if (!is_cycle) add_hub(problem, prefix);
  rule_out_by_degrees();
}

void HubGraph::add_hub(const Problem& problem, const Tour& prefix) {
  std::vector<Vertex> pinned_ends;
  if (!prefix.empty()) pinned_ends.push_back(prefix.back());
  std::optional<Vertex> end = problem.end();
  if (problem.closed && prefix.size() > 1) {  // a required move from the first square can only be the closing one
    for (const Vertex other : without_hub_.forced_neighbours(prefix.front())) {
      if (other != prefix[1]) end = other;
    }
  }
  if (end && std::ranges::count(prefix, *end) != 0) {
    plain_count_ = 0;
    return;
  }
  if (end) pinned_ends.push_back(*end);

  // A path alternates colours, so the signs of its two ends add up to twice the sum of all signs.
  int free_ends_sign = 2 * (vertices_of_colour(0) - vertices_of_colour(1));
  add_vertex(hub());
  for (const Vertex pinned : pinned_ends) {
    free_ends_sign -= sign(pinned);
    add_edge(pinned, hub());
    force_edge(pinned, hub());
  }
  for (const Vertex vertex : vertices()) {
    if (pinned_ends.size() == 2 || vertex == hub() || free_ends_sign * sign(vertex) < 0) continue;
    if (!problem.closed || without_hub_.has_edge(vertex, prefix.front())) add_edge(vertex, hub());
  }
}

void HubGraph::rule_out_by_degrees() {
  const auto is_stuck = [&](Vertex vertex) { return degree(vertex) < 2 || forced_neighbours(vertex).size() > 2; };
  if (std::ranges::any_of(vertices(), is_stuck)) plain_count_ = 0;
}

std::optional<Vertex> HubGraph::vertex_of(Square cell) const {
  const Vertex vertex = orbit_of_.empty() ? cell : orbit_of_[cell];
  return has_vertex(vertex) ? std::optional(vertex) : std::nullopt;
}

ParallelEdges HubGraph::edges_between(Vertex a, Vertex b) const {
  return parallel_edges_.empty() ? ParallelEdges{1, 0} : parallel_edges_.at(edge_between(a, b));
}

std::vector<Permutation> HubGraph::mirrors() const {
  std::vector<Permutation> found;
  if (!orbit_of_.empty()) return found;
  for (const Symmetry symmetry : symmetries_of(board_)) {
    Permutation image = permutation_of(board_, symmetry);
    if (symmetry != Symmetry{} && !symmetry.is_quarter_turn() && is_automorphism(image))
      found.push_back(std::move(image));
  }
  return found;
}

}  // namespace ktour::frontier
