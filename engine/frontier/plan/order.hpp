// Orders in which to decide the edges. Any order gives the same count; a good one keeps the frontier narrow.
//
// A count sweeps from both ends of its order, and the two sweeps meet in the middle. If an automorphism maps the first
// stars onto the last ones, the far sweep's table is a mirror image of the near one's and need not be built.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "frontier/schedule.hpp"

namespace ktour::frontier {

struct EdgeOrder {
  std::string name;         // "column by column"
  std::vector<Star> stars;  // every edge once
  // If not empty, it maps the first `mirrored` stars onto the last ones, in reverse.
  Permutation mirror;
  std::size_t mirrored = 0;

  // Appends those last stars, as the images of the first.
  void append_images();
};

// The squares in the order in which they become the centres of stars.
struct VertexOrder {
  std::string name;
  Route squares;
  std::optional<int> passive_colour;  // if set, squares of this colour decide only their edges to the hub
  Permutation mirror;

  // Whether the edge may be in the centre's star.
  bool decides(const HubGraph& graph, Vertex centre, Vertex tip) const {
    return tip == graph.hub() || passive_colour != graph.colour(centre);
  }
};

// Each square in turn becomes the centre of its edges that no earlier one had, as far as `takes` accepts them.
std::vector<Star> stars_along(const HubGraph& graph, const VertexOrder& route, const std::function<bool(Edge)>& takes);

EdgeOrder order_along(const HubGraph& graph, const VertexOrder& route);

// Appends the star, in pieces if it has more than kMostStarEdges, and not at all if it has none.
void append_star(const HubGraph& graph, const Star& star, std::vector<Star>& stars);

// A step of a local search: moves one of the first `among` squares by a few places.
void shift_one(std::vector<Vertex>& squares, std::size_t among, Random& random);

// The most vertices that the order ever has in its frontier, and whether a sweep has slots for so many.
int width_of(const HubGraph& graph, const std::vector<Star>& stars);
bool fits_slots(const HubGraph& graph, const std::vector<Star>& stars);

// The narrowest of a few simple orders. It depends on the graph alone.
EdgeOrder simple_order(const HubGraph& graph);

// The route itself, a greedy one that starts like it, and one with each colour passive; and all these with mirrors.
std::vector<VertexOrder> variants_of(const HubGraph& graph, const VertexOrder& route);

// The orders that the planner compares.
std::vector<VertexOrder> candidate_routes(const HubGraph& graph);

}  // namespace ktour::frontier
