// Orders in which to decide the edges. Any order gives the same count; a good one keeps the frontier narrow.
//
// A count sweeps from both ends of its order and joins the two tables where they meet. Where a symmetry of the graph
// maps the first stars onto the last, the table from the far end is a mirror image, and need not be built.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "frontier/step.hpp"

namespace ktour::frontier {

struct Order {
  std::string name;         // "column by column"
  std::vector<Star> stars;  // every edge once
  // If not empty, the first `mirrored` stars map onto the last ones, in reverse, under this map of the vertices.
  std::vector<Vertex> mirror;
  std::size_t mirrored = 0;
};

// The squares in the order in which they become the centres of stars.
struct Route {
  std::string name;
  std::vector<Vertex> squares;
  std::optional<int> passive_colour;  // its squares decide only their edges to the hub
  std::vector<Vertex> mirror;
};

Order order_along(const Graph& graph, const Route& route);

// The most vertices that the order ever has in its frontier.
int width_of(const Graph& graph, const std::vector<Star>& stars);

// The narrowest of a few simple orders. It depends on the graph alone.
Order plain_order(const Graph& graph);

// Those that a count chooses from.
std::vector<Route> candidate_routes(const Graph& graph);

}  // namespace ktour::frontier
