// A node of the tree with its tables, and the stages that take it further.
#pragma once

#include "frontier/tree.hpp"
#include "frontier/workspace.hpp"

namespace ktour::frontier {

struct Pass {
  // At the root. `degrees` are fixed from the start.
  static Pass begin(const PassTree& tree, SweepWorkspace& workspace, const Degrees& degrees = {});

  // A table may also hold the buckets of the node's siblings.
  SiftedTable sifted(const PassTree& tree, Side side) const {
    return {(excerpts[side] ? excerpts : tables)[side].get(), tree.sweep(side).sieve(node.degrees, node.steps[side])};
  }
  // Picks the node's own buckets out of large tables, so that each leaf below it need not go through all of them.
  void make_excerpts(const PassTree& tree, MemoryPool& pool);
  static Seam seam(const PassTree& tree) { return {tree.sweep(kNear).last_slots(), tree.sweep(kFar).last_slots()}; }
  double bytes() const;

  // Starts the side's sweep again, in these portions. Only that side may advance until none is left.
  void begin_portions(const PassTree& tree, Side side, SweepWorkspace& workspace, std::vector<Portion> all);
  Portion portion() const { return portions.empty() ? Portion() : portions.back(); }

  // Works on the side's next stage, and returns whether that is complete. After a portion's last step, the stage is to
  // add its table to the earlier ones.
  bool advance(const PassTree& tree, Side side, SweepWorkspace& workspace, StageWork& work,
               const ShouldPause& should_pause);

  TreeNode node;
  std::array<SharedTable, 2> tables;    // by side
  std::vector<Portion> portions;        // that are left, the current one last
  SharedTable earlier_portions;         // the sum of their last tables
  std::array<SharedTable, 2> excerpts;  // of the tables, if any were made; a checkpoint leaves them out

 private:
  bool add_portion(const PassTree& tree, Side side, SweepWorkspace& workspace, StageWork& work,
                   const ShouldPause& should_pause);
  void set_table(Side side, const SharedTable& table);
};

}  // namespace ktour::frontier
