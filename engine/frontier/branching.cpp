#include "frontier/branching.hpp"

#include <cmath>

namespace ktour::frontier {
namespace {

Degrees ones_for(const PassTree& tree, Degrees given = {}) {
  given.resize(tree.splitters().size(), kOpen);
  std::ranges::replace(given, kOpen, '1');
  return given;
}

// The time of a node that is split only where that is free. It is penalised if even portions do not fit.
double unsplit_price(const PassTree& tree, const TreeNode& node, TableRoom room) {
  if (heaviest_branch(tree, node, room).bytes <= room.bytes) return whole_cost(tree, node).seconds();
  const CostInPortions cost = cost_in_portions(tree, node, room.bytes);
  return cost.seconds * std::max(1.0, cost.least_bytes / room.bytes);
}

// The cheapest of the next few open splitters and the last, which is the hub if there is one. Nothing if the parts
// would cost more than `most`.
std::optional<std::size_t> early_splitter(const PassTree& tree, const TreeNode& node, TableRoom room, double most) {
  constexpr std::size_t kFew = 6;
  std::optional<std::size_t> best;
  for (std::size_t splitter = 0, tried = 0; splitter < node.degrees.size(); ++splitter) {
    if (node.degrees[splitter] != kOpen || (++tried > kFew && splitter + 1 < node.degrees.size())) continue;
    double price = 0;
    for (const PassSubtree& part : tree.parts_of({node.degrees}, splitter)) {
      if (price < most) price += unsplit_price(tree, tree.narrowed(node, part.degrees), room);
    }
    if (price < most) std::tie(best, most) = std::tie(splitter, price);
  }
  return best;
}

// The last parent that a node keeps, and the bytes of all that it keeps.
struct KeptParents {
  const TreeNode& last;
  double bytes;
};

// Systematic sampling: the subtrees tile a range, each as wide as its share, and one that is narrower than 1 is looked
// at only if its tile holds a whole number. `position` is where the node's tile begins.
double sampled_seconds(const PassTree& tree, TreeNode node, TableRoom room, KeptParents kept, double position,
                       double width) {
  if (heaviest_branch(tree, node, room).bytes <= room.bytes - kept.bytes) return whole_cost(tree, node).seconds();
  double seconds = 0;
  std::optional<std::size_t> splitter;
  for (;;) {
    const Branching due = branching_at(tree, node, node.bytes(), room);
    if ((splitter = due.splitter)) break;
    if (due.needs_portions) return seconds + cost_in_portions(tree, node, room.bytes).seconds;
    if (tree.is_at_meeting(node)) return seconds + tree.meeting(node).seconds();
    seconds += tree.advance(node, tree.next_side(node)).seconds();
  }
  const KeptParents with_node{node, kept.bytes + (seconds > 0 ? node.bytes() : 0)};
  const auto keeps_node = [&](const PassSubtree& part) {
    return with_node.bytes <= room.for_parents(heaviest_branch(tree, tree.narrowed(node, part.degrees), room).bytes);
  };
  const std::vector<PassSubtree> parts = split(tree, node, {node.degrees, 1, width}, *splitter);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const double begin = std::exchange(position, position + part->share), chance = std::min(1.0, part->share);
    if (std::floor(position) == std::floor(begin)) continue;
    const bool has_node = part == parts.begin() || keeps_node(part[-1]);
    const bool leaves_node = has_node && part + 1 != parts.end() && keeps_node(*part);
    const double child_begin = chance < 1 ? (begin - std::floor(position)) / chance : begin;
    seconds += sampled_seconds(tree, tree.narrowed(has_node ? node : kept.last, part->degrees), room,
                               leaves_node ? with_node : kept, child_begin, part->share / chance) /
               chance;
  }
  return seconds;
}

}  // namespace

double TableRoom::small_bytes() const {
  constexpr double kBytesEach = 4e6, kTablesInRoom = 32;
  return std::min(kBytesEach * workers, bytes / kTablesInRoom);
}

SweepCost whole_cost(const PassTree& tree, TreeNode node, double slices) {
  SweepCost cost;
  while (!tree.is_at_meeting(node)) {
    double repeats = slices;
    for (std::size_t i = 0; i < node.degrees.size() && repeats > 1; ++i) repeats /= tree.is_ripe(node, i) ? 3 : 1;
    cost.add(tree.advance(node, tree.next_side(node)), std::max(1.0, repeats));
  }
  cost.add(tree.meeting(node));
  return cost;
}

// The branch's own parents are freed. But its siblings are nearly as heavy, and hold the last parent.
SweepCost heaviest_branch(const PassTree& tree, TreeNode node, TableRoom room) {
  const Degrees ones = ones_for(tree);
  SweepCost cost;
  for (double held = 0; !tree.is_at_meeting(node);) {
    const double unsplit = node.bytes();
    for (std::optional<std::size_t> splitter;
         node.bytes() > room.small_bytes() && (splitter = tree.free_splitter(node)); held = unsplit) {
      node = tree.narrowed(node, *splitter, ones);
    }
    SweepCost stage = tree.advance(node, tree.next_side(node));
    stage.bytes += held;
    cost.add(stage);
  }
  cost.add(tree.meeting(node));
  return cost;
}

double least_bytes(const PassTree& tree, const Degrees& degrees) {
  return cost_in_portions(tree, tree.root(ones_for(tree, degrees)), INFINITY).least_bytes;
}

// An early split waits while the tables are small, since the steps before it are not repeated.
Branching branching_at(const PassTree& tree, TreeNode& node, double bytes, TableRoom room) {
  constexpr double kSmallShare = 0.15, kClearlyLighter = 0.9;
  if (tree.is_at_meeting(node)) return {};
  const std::optional<std::size_t> free = bytes > room.small_bytes() ? tree.free_splitter(node) : std::nullopt;
  if (free || node.is_settled) return {free};
  if (TreeNode next = node; tree.advance(next, tree.next_side(node)).bytes <= kSmallShare * room.bytes) return {};
  node.is_settled = heaviest_branch(tree, node, room).bytes <= room.bytes;
  if (node.is_settled) return {};
  const CostInPortions cost = cost_in_portions(tree, node, room.bytes);
  const bool must_split =
      cost.least_bytes > room.bytes && least_bytes(tree, node.degrees) < kClearlyLighter * cost.least_bytes;
  const std::optional<std::size_t> early = early_splitter(tree, node, room, must_split ? INFINITY : cost.seconds);
  return {early, !early};
}

std::vector<PassSubtree> split(const PassTree& tree, const TreeNode& node, const PassSubtree& whole,
                               std::size_t splitter) {
  constexpr double kLeastSeconds = 1e-9;
  std::vector<PassSubtree> parts = tree.parts_of(whole, splitter);
  double seconds = 0;
  for (PassSubtree& part : parts) {
    seconds += part.share = whole_cost(tree, tree.narrowed(node, part.degrees)).seconds() + kLeastSeconds;
  }
  for (PassSubtree& part : parts) part.share = whole.share * as_share(part.share / seconds);
  return parts;
}

double seconds_within(const PassTree& tree, const TreeNode& node, TableRoom room) {
  constexpr double kSecondsForASample = 0.5, kMostSamples = 64;
  const double seconds = whole_cost(tree, node).seconds();
  if (least_bytes(tree, node.degrees) > room.bytes) return seconds;
  const double samples = std::clamp(seconds / kSecondsForASample, 2.0, kMostSamples);
  return std::max(seconds, sampled_seconds(tree, node, room, {node, 0}, 0.5, samples));
}

}  // namespace ktour::frontier
