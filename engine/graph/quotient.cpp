#include "graph/quotient.hpp"

#include <algorithm>

namespace ktour {

Quotient::Quotient(const Graph& graph, const Group& group) : least(*group.begin()), orbit_of(least.size(), -1) {
  for (const Vertex vertex : graph.vertices()) {
    for (const Permutation& image : group) least[vertex] = std::min(least[vertex], image[vertex]);
    orbit_of[vertex] = least[vertex] == vertex ? orbits++ : orbit_of[least[vertex]];
  }
  for (const Edge& edge : graph.edges()) {
    EdgeOrbit orbit{edge};
    bool is_whole = true;
    for (const Permutation& by : group) {
      const auto [a, b] = image_under(edge, by);
      orbit = {std::min(orbit.least, Edge{a, b}), orbit.is_forced || graph.is_forced(a, b)};
      is_whole = is_whole && graph.has_edge(a, b);
    }
    if (is_whole && orbit.least == edge) edges.push_back(orbit);
    if (!is_whole && orbit.is_forced) loses_forced_edge = true;
  }
}

}  // namespace ktour
