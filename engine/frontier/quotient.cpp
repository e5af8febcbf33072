#include "frontier/quotient.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace ktour::frontier {
namespace {

// A cycle of fewer vertices would be a loop or two parallel edges, which a sweep does not take.
constexpr std::size_t kLeastQuotient = 3;

std::size_t count_orbits(const Group& group, const Graph& graph) {
  const std::vector<Vertex> least = orbits_of(group);
  return std::ranges::count_if(graph.vertices(), [&](Vertex vertex) { return least[vertex] == vertex; });
}

struct EdgeOrbit {
  std::set<Edge> edges;
  bool is_forced = false;
};

// Those whose edges are all in the graph; nothing if another has a forced edge.
std::optional<std::vector<EdgeOrbit>> whole_orbits(const Graph& graph, const Group& group) {
  std::vector<EdgeOrbit> orbits;
  std::set<Edge> seen;
  for (const Vertex a : graph.vertices()) {
    for (const Vertex b : graph.neighbours(a)) {
      if (seen.contains(edge_between(a, b))) continue;
      EdgeOrbit orbit;
      bool is_whole = true;
      for (const Permutation& image : group) {
        orbit.edges.insert(edge_between(image[a], image[b]));
        is_whole = is_whole && graph.has_edge(image[a], image[b]);
        orbit.is_forced = orbit.is_forced || graph.is_forced(image[a], image[b]);
      }
      seen.insert(orbit.edges.begin(), orbit.edges.end());
      if (!is_whole && orbit.is_forced) return std::nullopt;
      if (is_whole) orbits.push_back(std::move(orbit));
    }
  }
  return orbits;
}

// The ways to make `taken` a Hamiltonian cycle with some of the orbits, by trying them all.
int cycles_from(const Graph& taken, std::span<const EdgeOrbit> orbits) {
  if (taken.max_degree() > 2) return 0;
  if (orbits.empty()) {
    const std::vector<int> distances = taken.distances_from(taken.vertices().front());
    const auto is_on_cycle = [&](Vertex vertex) { return taken.degree(vertex) == 2 && distances[vertex] >= 0; };
    return std::ranges::all_of(taken.vertices(), is_on_cycle) ? 1 : 0;
  }
  Graph more = taken;
  for (const auto& [a, b] : orbits.front().edges) more.add_edge(a, b);
  return cycles_from(more, orbits.subspan(1)) + (orbits.front().is_forced ? 0 : cycles_from(taken, orbits.subspan(1)));
}

}  // namespace

class QuotientBuilder {
 public:
  QuotientBuilder(const Problem& problem, const CycleAction& action)
      : whole_(problem, true),
        action_(action),
        hub_(whole_.hub()),
        least_(orbits_of(action.group)),
        is_odd_(least_.size()) {
    if (!rotates()) return;
    for (const Vertex vertex : whole_.vertices()) {
      if (least_[vertex] != vertex) continue;
      for (Vertex at = vertex; action.rotation[at] != vertex; at = action.rotation[at]) {
        is_odd_[action.rotation[at]] = !is_odd_[at];
      }
    }
  }

  HubGraph build() {
    if (whole_.plain_count()) return whole_;
    const auto orbits = whole_orbits(whole_, action_.group);
    if (!orbits) return with_plain_count(0);
    if (count_orbits(action_.group, whole_.without_hub()) < kLeastQuotient) {
      Graph no_edges(whole_.id_limit());
      for (const Vertex vertex : whole_.vertices()) no_edges.add_vertex(vertex);
      return with_plain_count(cycles_from(no_edges, *orbits) * whole_.tours_per_cycle());
    }
    const bool is_possible = std::ranges::all_of(whole_.vertices(), [&](Vertex vertex) { return take(vertex); }) &&
                             std::ranges::all_of(*orbits, [&](const EdgeOrbit& orbit) { return take(orbit); });
    return is_possible ? assemble() : with_plain_count(0);
  }

 private:
  bool rotates() const { return !action_.rotation.empty(); }

  HubGraph with_plain_count(int count) {
    whole_.plain_count_ = count;
    return whole_;
  }

  // The elements but the identity that map the edge to itself. For a vertex, give it twice.
  std::vector<Permutation> stabiliser(Vertex a, Vertex b) const {
    std::vector<Permutation> found;
    std::copy_if(std::next(action_.group.begin()), action_.group.end(), std::back_inserter(found),
                 [&](const Permutation& image) { return std::minmax(image[a], image[b]) == std::minmax(a, b); });
    return found;
  }

  // Each of these returns false if it shows that there is no tour. A forced edge rules out those parallel to it.
  bool add_edge(Vertex a, Vertex b, bool is_odd, bool is_forced) {
    const Edge edge = edge_between(least_[a], least_[b]);
    if (forced_.contains(edge)) return !is_forced;
    if (is_forced) {
      forced_.insert(edge);
      edges_[edge] = {};
    }
    ++edges_[edge][is_odd ? 1 : 0];
    return true;
  }

  // An end of the quotient's path, at a vertex or an edge with this stabiliser.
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
    return least_[vertex] != vertex || keeping.empty() || add_end(vertex, keeping, true);
  }

  bool take(const EdgeOrbit& orbit) {
    const auto [a, b] = *orbit.edges.begin();
    const std::vector<Permutation> keeping = stabiliser(a, b);
    if (keeping.empty() && least_[a] != least_[b]) {
      return add_edge(a, b, b == hub_ || is_odd_[a] != is_odd_[b], orbit.is_forced);
    }
    const bool is_turned_round = !keeping.empty() && stabiliser(a, a).empty();
    return is_turned_round ? add_end(a, keeping, orbit.is_forced) : !orbit.is_forced;
  }

  // The vertices and edges with ids below the limit.
  void copy_into(Graph& graph) const {
    for (const Vertex vertex : whole_.without_hub().vertices()) {
      if (least_[vertex] == vertex) graph.add_vertex(vertex, whole_.colour(vertex));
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
    quotient.orbit_of_ = least_;
    quotient.parallel_edges_ = edges_;
    quotient.has_parity_ = rotates() || whole_.has_vertex(hub_) || action_.reflections[0] != action_.reflections[1];
    quotient.rule_out_by_degrees();
    return quotient;
  }

  HubGraph whole_;
  const CycleAction& action_;
  Vertex hub_;
  std::vector<Vertex> least_;
  std::vector<bool> is_odd_;  // each vertex's exponent
  std::map<Edge, ParallelEdges> edges_;
  std::set<Edge> forced_;
};

std::vector<CycleAction> actions_of(const Group& group, const Graph& graph) {
  assert(std::has_single_bit(group.size()));
  if (group.size() == 1 || count_orbits(group, graph) < kLeastQuotient) return {{group}};  // counted all at once
  std::vector<CycleAction> actions;
  std::set<Group> involutions;  // by conjugacy class
  for (const Permutation& element : group) {
    const std::size_t order = generated_by({element}).size();
    if (order == group.size() && actions.empty()) actions.push_back({group, element});
    if (order != 2) continue;
    Group conjugates;
    for (const Permutation& by : group) conjugates.insert(conjugate(element, by));
    involutions.insert(conjugates);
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
