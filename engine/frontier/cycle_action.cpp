#include "frontier/cycle_action.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "graph/quotient.hpp"

namespace ktour::frontier {
namespace {

// A cycle of fewer vertices would be a loop or two parallel edges, which a sweep does not take.
constexpr int kLeastQuotient = 3;

// The ways to make `taken` a Hamiltonian cycle with some of the orbits, by trying them all.
int cycles_from(const Graph& taken, const Group& group, std::span<const EdgeOrbit> orbits) {
  if (taken.max_degree() > 2) return 0;
  if (orbits.empty()) {
    const std::vector<int> distances = taken.distances_from(taken.vertices().front());
    const auto is_on_cycle = [&](Vertex vertex) { return taken.degree(vertex) == 2 && distances[vertex] >= 0; };
    return std::ranges::all_of(taken.vertices(), is_on_cycle) ? 1 : 0;
  }
  Graph more = taken;
  const auto [a, b] = orbits.front().least;
  for (const Permutation& image : group) more.add_edge(image[a], image[b]);
  const int without = orbits.front().is_forced ? 0 : cycles_from(taken, group, orbits.subspan(1));
  return without + cycles_from(more, group, orbits.subspan(1));
}

}  // namespace

class QuotientBuilder {
 public:
  QuotientBuilder(const Problem& problem, const CycleAction& action)
      : whole_(problem, true),
        action_(action),
        hub_(whole_.hub()),
        folded_(whole_, action.group),
        is_odd_(whole_.id_limit()) {
    if (!rotates()) return;
    for (const Vertex vertex : whole_.vertices()) {
      if (folded_.least[vertex] != vertex) continue;
      for (Vertex at = vertex; action.rotation[at] != vertex; at = action.rotation[at]) {
        is_odd_[action.rotation[at]] = !is_odd_[at];
      }
    }
  }

  HubGraph build() {
    if (whole_.plain_count()) return whole_;
    if (folded_.loses_forced_edge) return with_plain_count(0);
    if (folded_.orbits - (whole_.has_vertex(hub_) ? 1 : 0) < kLeastQuotient) {
      Graph no_edges(whole_.id_limit());
      for (const Vertex vertex : whole_.vertices()) no_edges.add_vertex(vertex);
      return with_plain_count(cycles_from(no_edges, action_.group, folded_.edges) * whole_.tours_per_cycle());
    }
    const bool is_possible = std::ranges::all_of(whole_.vertices(), [&](Vertex vertex) { return take(vertex); }) &&
                             std::ranges::all_of(folded_.edges, [&](const EdgeOrbit& orbit) { return take(orbit); });
    return is_possible ? assemble() : with_plain_count(0);
  }

 private:
  bool rotates() const { return !action_.rotation.empty(); }

  HubGraph with_plain_count(int count) {
    whole_.plain_count_ = count;
    return whole_;
  }

  // The elements, other than the identity, that map the edge a-b to itself; with a == b, those that fix the vertex.
  std::vector<Permutation> stabiliser(Vertex a, Vertex b) const {
    std::vector<Permutation> found;
    std::copy_if(std::next(action_.group.begin()), action_.group.end(), std::back_inserter(found),
                 [&](const Permutation& image) { return std::minmax(image[a], image[b]) == std::minmax(a, b); });
    return found;
  }

  // This and the next three return false if they show that there is no tour. A forced edge displaces parallel ones.
  bool add_edge(Vertex a, Vertex b, bool is_odd, bool is_forced) {
    const Edge edge = edge_between(folded_.least[a], folded_.least[b]);
    if (forced_.contains(edge)) return !is_forced;
    if (is_forced) {
      forced_.insert(edge);
      edges_[edge] = {};
    }
    ++edges_[edge][is_odd ? 1 : 0];
    return true;
  }

  // Lets the quotient's path end at a vertex, or at one of its edges, whose stabiliser is `keeping`.
  bool add_end(Vertex vertex, const std::vector<Permutation>& keeping, bool is_forced) {
    for (const int kind : {0, 1}) {
      if (keeping.size() == 1 && action_.reflections[kind].contains(keeping.front())) {
        return add_edge(vertex, hub_, kind == 1, is_forced);
      }
    }
    return !is_forced;
  }

  bool take(Vertex vertex) {
    if (vertex == hub_) return !rotates() && action_.group.size() == 2;
    const std::vector<Permutation> keeping = stabiliser(vertex, vertex);
    return folded_.least[vertex] != vertex || keeping.empty() || add_end(vertex, keeping, true);
  }

  bool take(const EdgeOrbit& orbit) {
    const auto [a, b] = orbit.least;
    const std::vector<Permutation> keeping = stabiliser(a, b);
    if (keeping.empty() && folded_.least[a] != folded_.least[b]) {
      return add_edge(a, b, b == hub_ || is_odd_[a] != is_odd_[b], orbit.is_forced);
    }
    const bool is_turned_round = !keeping.empty() && stabiliser(a, a).empty();
    return is_turned_round ? add_end(a, keeping, orbit.is_forced) : !orbit.is_forced;
  }

  // Adds the quotient's vertices and edges to an empty graph, without the hub if the graph has no id for it.
  void copy_into(Graph& graph) const {
    for (const Vertex vertex : whole_.without_hub().vertices()) {
      if (folded_.least[vertex] == vertex) graph.add_vertex(vertex, whole_.colour(vertex));
    }
    if (!rotates() && hub_ < graph.id_limit()) graph.add_vertex(hub_);
    for (const auto& [edge, parallel] : edges_) {
      if (edge.second >= graph.id_limit()) continue;
      graph.add_edge(edge.first, edge.second);
      if (forced_.contains(edge)) graph.force_edge(edge.first, edge.second);
    }
  }

  HubGraph assemble() const {
    Graph without_hub(hub_);
    copy_into(without_hub);
    HubGraph quotient(whole_.board(), std::move(without_hub));
    copy_into(quotient);
    quotient.tours_per_cycle_ = whole_.tours_per_cycle();
    quotient.orbit_of_ = folded_.least;
    quotient.parallel_edges_ = edges_;
    quotient.has_parity_ = rotates() || whole_.has_vertex(hub_) || action_.reflections[0] != action_.reflections[1];
    quotient.rule_out_by_degrees();
    return quotient;
  }

  HubGraph whole_;
  const CycleAction& action_;
  Vertex hub_;
  Quotient folded_;
  std::vector<bool> is_odd_;  // by vertex: the parity of its exponent
  std::map<Edge, ParallelEdges> edges_;
  std::set<Edge> forced_;
};

std::vector<CycleAction> actions_of(const Group& group, const Graph& graph) {
  assert(std::has_single_bit(group.size()));
  if (group.size() == 1 || Quotient(graph, group).orbits < kLeastQuotient) return {{group}};  // counted all at once
  std::vector<CycleAction> actions;
  std::set<Group> involutions;  // by conjugacy class
  for (const Permutation& element : group) {
    const std::size_t order = generated_by({element}).size();
    if (order == group.size() && actions.empty()) actions.push_back({group, element});
    if (order == 2) involutions.insert(conjugates_of(element, group));
  }
  for (auto one = involutions.begin(); one != involutions.end(); ++one) {
    for (auto other = one; other != involutions.end(); ++other) {
      if (generated_by({*one->begin(), *other->begin()}) == group) actions.push_back({group, {}, {*one, *other}});
    }
  }
  return actions;
}

HubGraph quotient_of(const Problem& problem, const CycleAction& action) {
  return action.group.size() == 1 ? HubGraph(problem) : QuotientBuilder(problem, action).build();
}

}  // namespace ktour::frontier
