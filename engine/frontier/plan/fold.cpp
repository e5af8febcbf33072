#include "frontier/plan/fold.hpp"

#include <algorithm>
#include <cmath>

#include "graph/group.hpp"

namespace ktour::frontier {
namespace {

// The edges that the near sweep decides, in its order.
std::vector<Edge> near_edges_of(const SweepPlan& plan) {
  std::vector<Edge> edges;
  for (const Star& star : std::span(plan.order.stars).first(plan.cut)) {
    for (const Vertex tip : star.tips) edges.push_back(edge_between(star.centre, tip));
  }
  return edges;
}

// A fold and a mirror make a group of four if they commute. The mirror may be empty.
bool commute(const Permutation& mirror, const Permutation& fold) {
  return std::ranges::all_of(mirror, [&](Vertex vertex) { return fold[mirror[vertex]] == mirror[fold[vertex]]; });
}

}  // namespace

// In the changed cut, each edge in turn takes its image under the fold to the near side with it, unless the mirror
// has put it on the far side already.
std::vector<std::set<Edge>> cuts_like(const HubGraph& graph, const SweepPlan& plan) {
  const std::vector<Edge> edges = near_edges_of(plan);
  const std::set<Edge> near(edges.begin(), edges.end());
  for (const Permutation& fold : graph.mirrors()) {
    const auto stays_near = [&](Edge edge) { return near.contains(image_under(edge, fold)); };
    if (3 * std::ranges::count_if(edges, stays_near) < 2 * std::ssize(edges) || !commute(plan.order.mirror, fold))
      continue;
    std::set<Edge> cut;
    const auto take = [&](Edge edge) {
      if (!plan.has_mirrored_cut() || !cut.contains(image_under(edge, plan.order.mirror))) cut.insert(edge);
    };
    for (const Edge& edge : edges) {
      take(edge);
      if (cut.contains(edge)) take(image_under(edge, fold));
    }
    if (cut != near) return {cut, near};
  }
  return {near};
}

// A symmetry need keep or swap the sides only at the vertices whose degrees are compared.
void find_images(const HubGraph& graph, SweepPlan& plan) {
  // Sweeps that share only their first steps would not drop the same buckets.
  if (plan.order.mirrored > 0 && !plan.has_mirrored_cut()) return;
  const std::vector<Edge> edges = near_edges_of(plan);
  const std::set<Edge> near(edges.begin(), edges.end());
  const auto suits = [&](const Permutation& symmetry, bool keeps_sides, Vertex vertex) {
    return plan.index_of(vertex) < plan.splitters.size() &&
           std::ranges::all_of(graph.neighbours(vertex), [&](Vertex other) {
             const Edge edge = edge_between(vertex, other);
             return (near.contains(edge) == near.contains(image_under(edge, symmetry))) == keeps_sides;
           });
  };
  const std::vector<Permutation> symmetries = graph.mirrors();
  Permutation mirror = plan.has_mirrored_cut() ? plan.order.mirror : Permutation();
  // The closer a pair lies together, the sooner both are decided.
  double most_closeness = plan.has_mirrored_cut() ? INFINITY : 0;
  for (const Permutation& symmetry : symmetries) {
    std::vector<MirrorPair> pairs;
    double closeness = 0;
    for (const Vertex vertex : graph.vertices()) {
      const Vertex image = symmetry[vertex];
      if (vertex > image || vertex == graph.hub() || !suits(symmetry, false, vertex) || !suits(symmetry, false, image))
        continue;
      const Board& board = graph.board();
      pairs.push_back({vertex, image});
      closeness += 1 / (1 + std::hypot(board.row(vertex) - board.row(image), board.col(vertex) - board.col(image)));
    }
    if (closeness > most_closeness) std::tie(plan.pairs, mirror, most_closeness) = std::tie(pairs, symmetry, closeness);
  }
  for (const Permutation& fold : symmetries) {
    const auto is_folded = [&](Vertex vertex) {
      return fold[vertex] != vertex && suits(fold, true, vertex) && (mirror.empty() || suits(mirror, false, vertex));
    };
    std::vector<FoldOrbit> orbits;
    for (const Vertex vertex : graph.vertices()) {
      const Vertex image = mirror.empty() ? vertex : mirror[vertex];
      const FoldOrbit orbit{vertex, image, fold[vertex], fold[image]};
      if (vertex == std::ranges::min(orbit) && std::ranges::all_of(orbit, is_folded)) orbits.push_back(orbit);
    }
    if (orbits.size() > plan.orbits.size() && commute(mirror, fold)) plan.orbits = std::move(orbits);
  }
}

void sort_images(SweepPlan& plan) {
  const auto last_decided = [&](const auto& vertices) {
    return plan.index_of(std::ranges::max(vertices, {}, [&](Vertex vertex) { return plan.index_of(vertex); }));
  };
  std::ranges::sort(plan.orbits, {}, last_decided);
  std::ranges::sort(plan.pairs, {}, last_decided);
}

}  // namespace ktour::frontier
