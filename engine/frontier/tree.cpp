#include "frontier/tree.hpp"

#include <algorithm>

namespace ktour::frontier {
namespace {

// The share of the tours that these sets of splitters keep, if all the degrees that are open are equally likely.
template <std::size_t kSize, class OrderOf>
double share_kept_by(std::span<const std::array<int, kSize>> sets, const Degrees& degrees, const OrderOf& order_of) {
  constexpr double kRareTie = 0.05;
  constexpr int kWays = kSize == 2 ? 9 : 81;
  double kept = 0, tied = 1;
  for (const std::array<int, kSize>& set : sets) {
    double ways = 0, keeping = 0, tying = 0;
    for (int way = 0; way < kWays; ++way) {
      std::array<int, kSize> tried{};
      bool is_possible = true;
      for (std::size_t i = 0, rest = way; i < kSize; ++i, rest /= 3) {
        tried[i] = i > 0 && set[i] == set[i - 1] ? tried[i - 1] : static_cast<int>(rest % 3);
        is_possible &= degrees[set[i]] == kOpen || degrees[set[i]] == '0' + tried[i];
      }
      if (!is_possible) continue;
      ++ways;
      if (const int order = order_of(tried); order <= 0) ++(order < 0 ? keeping : tying);
    }
    kept += tied * keeping / ways;
    tied *= tying / ways;
    if (tied < kRareTie) break;
  }
  return kept + tied;
}

// What a splitter's partner has in the mirror image of a tour.
char image_digit(char digit) { return static_cast<char>('0' + '2' - digit); }

}  // namespace

bool TreeNode::leads_to(const Degrees& wanted) const {
  return std::ranges::equal(degrees, wanted, [](char fixed, char other) { return fixed == kOpen || fixed == other; });
}

PassTree::PassTree(const HubGraph& graph, const SweepPlan& plan)
    : near_(graph, plan, kNear),
      far_(graph, plan, kFar, &near_),
      splitters_(plan.splitters),
      orbits_(plan.orbits),
      pairs_(plan.pairs),
      mirrored_(plan.order.mirrored),
      has_mirrored_cut_(plan.has_mirrored_cut()) {
  for (const Splitter& splitter : splitters_) partners_.push_back(plan.index_of(plan.image_of(splitter.vertex)));
  const auto to_splitters = [&](auto& vertices) {
    for (int& vertex : vertices) vertex = static_cast<int>(plan.index_of(vertex));
  };
  std::ranges::for_each(orbits_, to_splitters);
  std::ranges::for_each(pairs_, to_splitters);
}

TreeNode PassTree::root(Degrees degrees) const {
  degrees.resize(splitters_.size(), kOpen);
  return {.degrees = std::move(degrees), .is_shared = mirrored_ > 0};
}

TreeNode PassTree::narrowed(TreeNode node, const Degrees& degrees) const {
  if (degrees == node.degrees) return node;
  node.degrees = degrees;
  node.is_settled = false;
  for (const Side side : kSides) node.sides[side].sift(sweep(side).sieve(degrees, node.steps[side]));
  return node;
}

TreeNode PassTree::narrowed(const TreeNode& node, std::size_t splitter, const Degrees& wanted) const {
  Degrees degrees = node.degrees;
  for (const std::size_t i : {splitter, partner_in(node.degrees, splitter)}) {
    if (degrees[i] == kOpen) degrees[i] = wanted[i];
  }
  return narrowed(node, degrees);
}

void PassTree::restart(TreeNode& node, Side side) const {
  node.is_shared &= is_symmetric(node.degrees) && (has_mirrored_cut_ || side == kFar);
  for (const Side each : kSides) {
    if (each == side || node.is_shared) std::tie(node.steps[each], node.sides[each]) = std::pair(0, Forecaster());
  }
}

Side PassTree::next_side(const TreeNode& node) const {
  if (is_swept(node, kFar)) return kNear;
  if (is_swept(node, kNear)) return kFar;
  return node.sides[kNear].level().bytes() < node.sides[kFar].level().bytes() ? kNear : kFar;
}

bool PassTree::is_one_table(const TreeNode& node) const {
  return node.is_shared && (has_mirrored_cut_ || node.steps[kNear] < mirrored_) && is_symmetric(node.degrees);
}

SweepCost PassTree::advance(TreeNode& node, Side side, const Portion& portion) const {
  const Side other = side == kNear ? kFar : kNear;
  const HalfSweep& half = sweep(side);
  node.is_shared = is_one_table(node);
  const std::size_t step = node.steps[side]++;
  const LevelForecast from = node.sides[side].level();
  const Sieve sieve = half.sieve(node.degrees, step + 1, portion);
  SweepCost cost;
  const double kept = share_kept(node.degrees, sieve);
  cost.add(step_cost(from, node.sides[side].after(half.steps()[step], sieve)), kept);
  cost.states *= kept;
  if (node.is_shared) {
    node.steps[other] = node.steps[side];
    node.sides[other] = node.sides[side];
  } else {
    cost.bytes += node.sides[other].level().bytes();
  }
  node.seconds += cost.seconds();
  return cost;
}

SweepCost PassTree::meeting(const TreeNode& node) const {
  SweepCost cost;
  cost.add(meeting_cost(node.sides[kNear].level(), node.sides[kFar].level(), is_one_table(node)),
           share_kept(node.degrees, near_.sieve({}, node.steps[kNear])));
  return cost;
}

double PassTree::share_kept(const Degrees& degrees, const Sieve& sieve) const {
  return share_kept_by(std::span(orbits_).first(sieve.orbits.size()), degrees, fold_order) *
         share_kept_by(std::span(pairs_).first(sieve.pairs.size()), degrees, mirror_order);
}

bool PassTree::is_ripe(const TreeNode& node, std::size_t splitter) const {
  return near_.is_ripe(splitter, node.steps[kNear]) && far_.is_ripe(splitter, node.steps[kFar]);
}

std::optional<std::size_t> PassTree::free_splitter(const TreeNode& node) const {
  for (std::size_t i = 0; i < splitters_.size(); ++i) {
    if (node.degrees[i] == kOpen && is_ripe(node, i)) return i;
  }
  return std::nullopt;
}

bool PassTree::is_symmetric(const Degrees& degrees) const {
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    if (degrees[i] != kOpen && (!has_mirrored_cut_ || degrees[partners_[i]] != image_digit(degrees[i]))) return false;
  }
  return mirrored_ > 0;
}

std::size_t PassTree::partner_in(const Degrees& degrees, std::size_t splitter) const {
  return has_mirrored_cut_ && is_symmetric(degrees) ? partners_[splitter] : splitter;
}

// Each part of a symmetric subtree is symmetric again, or is one of two images with the same count.
std::vector<PassSubtree> PassTree::parts_of(const PassSubtree& whole, std::size_t splitter) const {
  const std::size_t partner = partner_in(whole.degrees, splitter);
  std::vector<PassSubtree> parts{whole};
  for (const std::size_t i : {splitter, partner}) {
    if (parts.front().degrees[i] != kOpen) continue;
    for (const PassSubtree& part : std::exchange(parts, {})) {
      for (const int degree : {0, 2, 1}) {
        if (degree >= splitters_[i].least && degree <= splitters_[i].most)
          parts.emplace_back(part).degrees[i] = static_cast<char>('0' + degree);
      }
    }
  }
  if (!has_mirrored_cut_ || !is_symmetric(whole.degrees)) return parts;
  const auto excess = [&](const PassSubtree& part) {
    return part.degrees[splitter] - image_digit(part.degrees[partner]);
  };
  std::erase_if(parts, [&](const PassSubtree& part) { return excess(part) > 0; });
  for (PassSubtree& part : parts) part.copies *= excess(part) < 0 ? 2 : 1;
  return parts;
}

}  // namespace ktour::frontier
