// Where the tree of passes branches, and what a subtree is likely to cost.
#pragma once

#include <algorithm>

#include "frontier/portions.hpp"

namespace ktour::frontier {

// From 0 to 1 even if a forecast gave NaN, which a checkpoint could not keep.
inline double as_share(double forecast) { return forecast > 0 ? std::min(forecast, 1.0) : 0; }

// What the tables of a subtree may take, in forecast bytes.
struct TableRoom {
  double bytes = INFINITY;
  int workers = 2;

  // Tables of this size stay in the caches, and still give each worker enough to do.
  double small_bytes() const;
  // What the parents' tables may take beside a stage. They give way, as that costs less than another split.
  double for_parents(double stage_bytes) const { return std::max(bytes - stage_bytes, bytes / 16); }
};

// The rest of the work from a node on, if it is not split. The time is the same in a tree that repeats nothing. With
// `slices`, each of so many does the steps above its own subtrees.
SweepCost whole_cost(const PassTree& tree, TreeNode node, double slices = 1);

// The branch on which each splitter has degree 1, and is split only where that is free. It has the largest tables.
SweepCost heaviest_branch(const PassTree& tree, TreeNode node, TableRoom room);

// The least memory to which splits and portions can bring the heaviest branch.
double least_bytes(const PassTree& tree, const Degrees& degrees);

// What is due before a node's next stage.
struct Branching {
  std::optional<std::size_t> splitter;
  bool needs_portions = false;
};
// Its tables have `bytes`.
Branching branching_at(const PassTree& tree, TreeNode& node, double bytes, TableRoom room);

// The parts of a subtree that lies under the node, with their shares.
std::vector<PassSubtree> split(const PassTree& tree, const TreeNode& node, const PassSubtree& whole,
                               std::size_t splitter);

// The time from a node on, with the steps that are repeated for want of room.
double seconds_within(const PassTree& tree, const TreeNode& node, TableRoom room);

}  // namespace ktour::frontier
