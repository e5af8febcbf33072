// The tours that a group of symmetries keeps, as the cycles of its quotient (graph/quotient.hpp).
//
// The group acts on such a tour's cycle in one of two ways.
//
// It may only rotate the cycle. Then one element g generates it, and the tour is a cycle of the quotient. Write each
// vertex as g^k of the least in its orbit, and call an edge odd if its two exponents differ in parity. A cycle of the
// quotient lifts to a single cycle exactly if it has an odd number of odd edges. With a half turn, a path from a to b
// and on to g(a) closes with its own image, while one that returns to a makes two cycles. These are voltage graphs
// (Gross and Tucker, Topological Graph Theory, chapter 2).
//
// Or it also reflects the cycle. Then the tour is a path of the quotient. Each end of that is a vertex that a
// reflection fixes, or an edge that it turns round, and the lift is a single cycle exactly if the two ends' reflections
// generate the group. The quotient's hub joins the ends. If they must be of two kinds, one kind has the odd edges. An
// open tour's own hub is a fixed vertex, and makes one kind.
//
// The order of the group must be a power of two, as a board's is. Only then do parity and conjugacy classes tell
// whether elements generate it.
#pragma once

#include "frontier/hub_graph.hpp"
#include "graph/group.hpp"

namespace ktour::frontier {

// One way in which a group can act on a tour's cycle. Each tour that the group keeps has exactly one.
struct CycleAction {
  Group group;                       // of the ids of a HubGraph; only the identity fixes every vertex
  Permutation rotation;              // the generator, if the group only rotates the cycle
  std::array<Group, 2> reflections;  // else the conjugacy classes of the two ends' reflections
};

// `graph` is the problem's own, without a hub.
std::vector<CycleAction> actions_of(const Group& group, const Graph& graph);

// The graph whose cycles are the problem's tours with this action. The group need not keep its required moves,
// forbidden moves or pins, but it must keep its vertices.
HubGraph quotient_of(const Problem& problem, const CycleAction& action);

}  // namespace ktour::frontier
