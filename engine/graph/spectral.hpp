// Directions in a graph that has no geometry.
//
// Averaging each vertex's value with its neighbours', again and again, leaves the smoothest functions on the graph: the
// first eigenvectors of its Laplacian (Hall, "An r-dimensional quadratic placement algorithm", 1970). On a board they
// are nearly its rows and columns, however the squares are named.
#pragma once

#include <vector>

#include "graph/sweep.hpp"

namespace ktour {

// Routes from one side of the graph to the other. The first runs the longest way.
std::vector<Route> spectral_routes(const Graph& graph);

}  // namespace ktour
