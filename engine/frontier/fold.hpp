// A second use of symmetry, beside the mirror that swaps the two sides of the cut: a reflection that keeps each side.
//
// This reflection, the fold, maps a subproblem onto one with the same count, provided that the fixed vertices are each
// other's images. So the first split fixes four such vertices together, and of each set of images only one is counted.
// With the mirror as well, that leaves 27 subproblems of 81.
#pragma once

#include <set>
#include <vector>

#include "frontier/subproblems.hpp"

namespace ktour::frontier {

// About the time that a fold saves, as a factor. It is below 2 since some subproblems are their own image.
inline constexpr double kFoldGain = 1.75;

struct FoldedCut {
  Permutation fold;  // may be empty
  std::set<Edge> near_edges;
};

// The cuts worth trying: the plan's own, with no fold; and, if some reflection nearly keeps the sides of that cut, a
// cut that is changed to suit it.
std::vector<FoldedCut> cuts_like(const HubGraph& graph, const SweepPlan& plan);

// Gives the plan this fold, and puts first four splitters that it permutes. False, with no change, if there are none.
bool fold_splitters(const HubGraph& graph, const Permutation& fold, SweepPlan& plan);

// The first split of a plan with a fold: one part for each set of images.
std::vector<Subproblem> folded_parts(const SweepPlan& plan, const Subproblem& whole);

// The part of that split that is likely to need most memory. A subproblem that is past the split is returned as it is.
FixedDegrees largest_folded(const SweepPlan& plan, FixedDegrees fixed);

}  // namespace ktour::frontier
