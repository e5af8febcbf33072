// How a branch fits into less memory once splitting it has stopped helping.
//
// A sweep's largest tables come before its last splitters are decided, so those hardly shrink them, and each triples
// the work of both sweeps. Instead one sweep is made several times, once for each degree that some vertex has at its
// largest table. These portions' last tables add up to that of the whole sweep.
#pragma once

#include "frontier/tree.hpp"

namespace ktour::frontier {

// A rough guess for the rest of a node's work within so many bytes, if it is not split again.
struct CostInPortions {
  double seconds = 0;
  double least_bytes = 0;  // to which portions can bring it
};
CostInPortions cost_in_portions(const PassTree& tree, TreeNode node, double bytes);

// The fewest portions that make the side's sweep fit or, if none do, as many as make it smaller. The first to sweep
// comes last. Empty if the sweep is best made whole.
std::vector<Portion> portions_of(const PassTree& tree, TreeNode node, Side side, double bytes);

}  // namespace ktour::frontier
