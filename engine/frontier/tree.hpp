// The tree of passes: how a count fits into little memory, and is shared out, with no work repeated.
//
// The two sweeps go on in step. Once both have decided a splitter's edges, each table falls into parts by its degree,
// and a near part meets only one far part. So the count goes on depth first, with one pair of parts at a time. A pass
// is the way to one leaf. The tables of one branch are all the memory, a slice is a set of subtrees, and the work that
// is left is a list of them.
//
//                            - - - -                 A node is named by the degrees that it has fixed.
//                 0 - - -    2 - - -    1 - - -      Degree 1 leaves a loose end, which makes later tables larger.
//                                     /    |    \    So it comes last, when its parent's tables can be freed.
//                              1 0 - -  1 2 - -  1 1 - -
//
// If a branch would still not fit, it is split by a splitter that is not yet decided, or a sweep is made in portions
// (portions.hpp). Some steps are then repeated.
//
// This file has the tree's shape and each node's forecast. The run, the forecast and the deal all walk it.
#pragma once

#include <optional>

#include "frontier/half_sweep.hpp"
#include "frontier/plan/cost_model.hpp"

namespace ktour::frontier {

// The tours in which the splitters have these degrees.
struct PassSubtree {
  Degrees degrees;
  int copies = 1;          // how often it counts: more than once if it stands for its mirror image
  double share = 1;        // of the term's time, by the forecast
  bool is_orphan = false;  // its parent was dropped for want of room, and is not to be made again
};

struct TreeNode {
  Degrees degrees;
  std::array<std::size_t, 2> steps{};  // that each side has done
  bool is_shared = false;              // both sides have one table, as one is the other's mirror image
  bool is_settled = false;             // it needs no early split until it fixes more degrees
  std::array<Forecaster, 2> sides;
  double seconds = 0;  // the forecast for the way from the root

  // Whether its tables hold all the tours with these degrees.
  bool leads_to(const Degrees& wanted) const;
  double bytes() const { return sides[kNear].level().bytes() + (is_shared ? 0 : sides[kFar].level().bytes()); }
};

class PassTree {
 public:
  PassTree(const HubGraph& graph, const SweepPlan& plan);

  const HalfSweep& sweep(Side side) const { return side == kNear ? near_ : far_; }
  const std::vector<Splitter>& splitters() const { return splitters_; }

  // The node before any step. Degrees that are not given are open.
  TreeNode root(Degrees degrees = {}) const;
  // Fixes more degrees.
  TreeNode narrowed(TreeNode node, const Degrees& degrees) const;
  // Fixes a splitter and its partner, as far as they are open, to their degrees in `wanted`.
  TreeNode narrowed(const TreeNode& node, std::size_t splitter, const Degrees& wanted) const;

  // Takes the side back to before its first step, and the other too if its whole sweep is the same.
  void restart(TreeNode& node, Side side) const;

  bool is_swept(const TreeNode& node, Side side) const { return node.steps[side] == sweep(side).steps().size(); }
  bool is_at_meeting(const TreeNode& node) const { return is_swept(node, kNear) && is_swept(node, kFar); }
  // The side with the smaller table.
  Side next_side(const TreeNode& node) const;
  // Whether the next stage serves both sides.
  bool is_one_table(const TreeNode& node) const;
  SweepCost advance(TreeNode& node, Side side, const Portion& portion = {}) const;
  SweepCost meeting(const TreeNode& node) const;

  // Whether it is ripe in both sweeps. A split by it then repeats next to nothing.
  bool is_ripe(const TreeNode& node, std::size_t splitter) const;
  // An open splitter that is ripe.
  std::optional<std::size_t> free_splitter(const TreeNode& node) const;

  // Whether the tours with these degrees are each other's mirror images.
  bool is_symmetric(const Degrees& degrees) const;
  // The parts by a splitter and its partner, in the order in which to count them. Their shares are not set.
  std::vector<PassSubtree> parts_of(const PassSubtree& whole, std::size_t splitter) const;

 private:
  // A symmetric subtree is split by a splitter and its image together. In any other, this is the splitter itself.
  std::size_t partner_in(const Degrees& degrees, std::size_t splitter) const;
  // The share of a table that the fold and the mirror leave.
  double share_kept(const Degrees& degrees, const Sieve& sieve) const;

  HalfSweep near_, far_;
  std::vector<Splitter> splitters_;
  std::vector<std::size_t> partners_;  // the mirror image of each
  std::vector<FoldOrbit> orbits_;      // as splitters
  std::vector<MirrorPair> pairs_;
  std::size_t mirrored_;
  bool has_mirrored_cut_;
};

}  // namespace ktour::frontier
