// A route for any graph, by simulated annealing on the width of the frontier.
//
// It knows nothing of colours, mirrors or pairings, and so tries a thousand changes in the time of one forecast. It
// serves where rows and columns are a poor guide: on a graph, round a torus, and for a piece that leaps far.
#pragma once

#include "frontier/plan/order.hpp"

namespace ktour::frontier {

// In each round, every square moves to a cheap place nearby.
VertexOrder annealed_route(const HubGraph& graph, VertexOrder route, int rounds, Random& random);

// Roughly what one round takes for each vertex.
inline constexpr double kSecondsToAnnealAVertex = 1.5e-6;

}  // namespace ktour::frontier
