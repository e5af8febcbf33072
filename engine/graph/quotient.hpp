// A graph folded by a group: a vertex for each orbit of vertices, and an edge for each orbit of edges.
//
// A tour that the group keeps is a union of orbits of edges, so it is known from a path or cycle of the quotient
// (board/symmetric_tours.hpp). The quotient may have loops and parallel edges.
#pragma once

#include <vector>

#include "graph/group.hpp"

namespace ktour {

struct EdgeOrbit {
  Edge least;
  bool is_forced = false;  // whether any of its edges is
};

struct Quotient {
  // The group must keep the graph's vertices, but need not keep its edges.
  Quotient(const Graph& graph, const Group& group);

  std::vector<Vertex> least;  // by id: the least of its orbit
  std::vector<int> orbit_of;  // by vertex; orbits are numbered in the order of their least vertices
  int orbits = 0;
  std::vector<EdgeOrbit> edges;    // those that lie wholly in the graph, in rising order
  bool loses_forced_edge = false;  // some image of a forced edge is missing, so the group keeps no tour
};

}  // namespace ktour
