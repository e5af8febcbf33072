// De Fraysseix and Rosenstiehl's left-right test. In a depth-first tree, each edge that returns to an ancestor must be
// drawn to the left or to the right of the tree's path. The graph is planar if the sides can be chosen without
// conflict.
#include "graph/planarity.hpp"

#include <optional>
#include <set>

namespace ktour {
namespace {

// The depths at which some returning edges end. Those of one set share a side, and the two sets are on opposite sides.
struct ConflictPair {
  std::set<int> left, right;
};

// The edges that return from one branch of the tree. Those that end at the `lowest` depth may take either side.
struct Fringe {
  int lowest = 0;
  std::vector<ConflictPair> others;  // the last ends farthest from the root
};

bool ends_above(const std::set<int>& depths, int depth) { return !depths.empty() && *depths.rbegin() > depth; }

// Adds a branch's returning edges to `fringe`, drawn inside those that it holds. False if some would have to cross.
bool nest(Fringe& fringe, Fringe branch) {
  ConflictPair merged;
  if (branch.lowest > fringe.lowest) merged.right.insert(branch.lowest);
  for (ConflictPair& pair : branch.others) {
    if (!pair.left.empty() && !pair.right.empty()) return false;
    merged.right.merge(pair.left);
    merged.right.merge(pair.right);
  }
  for (; !fringe.others.empty(); fringe.others.pop_back()) {
    ConflictPair& pair = fringe.others.back();
    if (ends_above(pair.right, branch.lowest)) pair.left.swap(pair.right);
    if (ends_above(pair.right, branch.lowest)) return false;
    if (!ends_above(pair.left, branch.lowest)) break;
    merged.left.merge(pair.left);
    merged.right.merge(pair.right);
  }
  if (!merged.left.empty() || !merged.right.empty()) fringe.others.push_back(std::move(merged));
  return true;
}

class LeftRightTest {
 public:
  explicit LeftRightTest(const Graph& graph) : graph_(graph), depth_(graph.id_limit(), kUnseen) {}

  bool passes() {
    for (const Vertex root : graph_.vertices()) {
      if (depth_[root] == kUnseen) fringe_of(root, 0);
    }
    return !has_conflict_;
  }

 private:
  static constexpr int kUnseen = -1;

  // The edges from the vertex's subtree to ancestors beyond its parent, if there are any.
  std::optional<Fringe> fringe_of(Vertex vertex, int depth) {
    depth_[vertex] = depth;
    std::vector<Fringe> branches;
    for (const Vertex next : graph_.neighbours(vertex)) {
      if (depth_[next] == kUnseen) {
        if (std::optional<Fringe> branch = fringe_of(next, depth + 1)) branches.push_back(std::move(*branch));
      } else if (depth_[next] < depth - 1) {
        branches.push_back({depth_[next]});
      }
    }
    if (branches.empty() || has_conflict_) return std::nullopt;
    std::ranges::sort(branches, {}, [](const Fringe& one) { return std::pair(one.lowest, !one.others.empty()); });
    Fringe fringe = std::move(branches.front());
    for (Fringe& branch : std::span(branches).subspan(1)) has_conflict_ |= !nest(fringe, std::move(branch));

    for (ConflictPair& pair : fringe.others) {
      pair.left.erase(depth - 1);
      pair.right.erase(depth - 1);
    }
    std::erase_if(fringe.others, [](const ConflictPair& pair) { return pair.left.empty() && pair.right.empty(); });
    return fringe.lowest < depth - 1 ? std::optional(std::move(fringe)) : std::nullopt;
  }

  const Graph& graph_;
  std::vector<int> depth_;
  bool has_conflict_ = false;
};

}  // namespace

bool is_planar(const Graph& graph) { return LeftRightTest(graph).passes(); }

}  // namespace ktour
