// A second use of symmetry, beside the mirror that swaps the two sides of the cut: a reflection that keeps each side.
//
// This reflection, the fold, pairs the tours. The degrees at the cut tell the two of a pair apart, so one is dropped as
// soon as a sweep has decided a vertex and its image, and the other counts twice (sieve.hpp). That halves the last
// steps.
//
// A mirror that maps some edges to themselves, as on a board with a middle row, does not make the sweeps alike. It
// then pairs the tours in the same way as the fold.
#pragma once

#include <set>
#include <vector>

#include "frontier/plan/plan.hpp"

namespace ktour::frontier {

// The cuts worth trying, each as the edges of its near side: the plan's own; and, if some reflection nearly keeps its
// sides, a cut that is changed to suit that.
std::vector<std::set<Edge>> cuts_like(const HubGraph& graph, const SweepPlan& plan);

// Gives the plan the orbits and pairs that its cut allows.
void find_images(const HubGraph& graph, SweepPlan& plan);

// Puts first the orbits and pairs that are decided first.
void sort_images(SweepPlan& plan);

}  // namespace ktour::frontier
