// Prints, for the stages of some passes, the seconds that each took on one thread and the work that was forecast for
// it. scripts/fit-costs fits the frontier method's cost model to them.
#include <fmt/ranges.h>

#include "frontier/pass.hpp"
#include "frontier/plan/planner.hpp"
#include "frontier/plan/tree_planner.hpp"

namespace ktour::frontier {
namespace {

constexpr double kBudget = 4e9;

// The splitters take these degrees in turn.
void time_pass(const PassTree& tree, std::string_view degrees, SweepWorkspace& workspace) {
  const Control control;
  const TableRoom room{kBudget};
  Degrees wanted;
  while (wanted.size() < tree.splitters().size()) wanted += degrees;
  Pass pass = Pass::begin(tree, workspace);
  for (StageWork work; !tree.is_at_meeting(pass.node);) {
    while (const auto splitter = branching_at(tree, pass.node, pass.node.bytes(), room).splitter)
      pass.node = tree.narrowed(pass.node, *splitter, wanted);
    const Side side = tree.next_side(pass.node);
    TreeNode next = pass.node;
    const SweepCost cost = tree.advance(next, side);
    const Stopwatch stopwatch;
    pass.advance(tree, side, workspace, work, pause_if_stopped(control));
    fmt::print("{} {}\n", stopwatch.seconds(), fmt::join(cost.work, " "));
  }
  StageWork work;
  const Stopwatch stopwatch;
  workspace.meet(Pass::seam(tree), pass.sifted(tree, kNear), pass.sifted(tree, kFar), tree.is_one_table(pass.node),
                 work, pause_if_stopped(control));
  fmt::print("{} {}\n", stopwatch.seconds(), fmt::join(tree.meeting(pass.node).work, " "));
}

void time_passes(const Problem& problem) {
  const HubGraph graph(problem);
  const PassTree tree(graph, plan_for_tree(graph, one_pass_plans(graph, kBudget), {kBudget}));
  SweepWorkspace workspace(kBudget, kBudget / 4, active_isa());
  for (const std::string_view degrees : {"1012", "1", "110112"}) time_pass(tree, degrees, workspace);
}

}  // namespace
}  // namespace ktour::frontier

int main() {
  using ktour::Board;
  ktour::run_in_pool(1, [] {
    for (const Board& board : {Board(6, 16), Board(7, 10), Board(8, 8), Board(8, 9)})
      ktour::frontier::time_passes({.board = board, .closed = true});
    for (const Board& board : {Board(6, 10), Board(7, 7), Board(8, 8)}) ktour::frontier::time_passes({.board = board});
  });
}
