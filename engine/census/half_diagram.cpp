#include "census/half_diagram.hpp"

#include <cmath>

namespace ktour::census {

using namespace join;

constexpr int kBitsOfTriedSlot = 13;

// A level has at most a node for each set of degrees of the squares that both earlier and later choosers reach.
RemainderHalf in_narrowest_order(const Remainder& remainder, int side, std::span<const Route> routes) {
  const auto& choosers = remainder.half(side).choosers;
  std::pair<double, RemainderHalf> best{INFINITY, {}};
  for (const Route& route : routes) {
    RemainderHalf half;
    for (const Vertex vertex : route) {
      const auto found =
          std::ranges::find(choosers, vertex, [&](const auto& one) { return remainder.squares()[one.label]; });
      if (found != choosers.end()) half.put_first(*found);
    }
    double nodes = 0;
    for (LabelSet reached = 0; const auto& chooser : half.choosers)
      nodes += std::pow(3, std::popcount((reached |= chooser.neighbours) & chooser.later.once));
    if (nodes < best.first) best = {nodes, half};
  }
  return best.second;
}

HalfDiagram::Branches HalfDiagram::build(const RemainderHalf& half, HalfDegrees degrees, std::uint64_t& effort) {
  half_ = &half;
  ends_ = half.members & ~degrees.twice;
  arcs_.clear();
  endings_.assign(1, {});  // that of no chooser
  tried_.resize(1 << kBitsOfTriedSlot);
  ++builds_;
  const HalfDegrees wanted = wanted_of(half, degrees);
  const Branches root = exceeds(wanted, half.reach) == 0 ? branches_of(0, wanted) : Branches();
  effort += arcs_.size() + endings_.size();
  return root;
}

// A later node may take the slot, so the table stays in the cache. The earlier one is then tried again if need be.
HalfDiagram::TriedNode& HalfDiagram::slot_for(HalfDegrees wanted) {
  return tried_[(wanted.once * 0x9E3779B97F4A7C15 + wanted.twice * 0xBF58476D1CE4E5B9) >> (64 - kBitsOfTriedSlot)];
}

HalfDiagram::Branches HalfDiagram::branches_of(int level, HalfDegrees wanted) {
  const int left = static_cast<int>(half_->choosers.size()) - level;
  if (left == 0) return {0, 1};
  TriedNode& slot = slot_for(wanted);
  if (slot.build == builds_ && slot.wanted.once == wanted.once && slot.wanted.twice == wanted.twice)
    return slot.branches;

  const RemainderHalf::Chooser& chooser = half_->choosers[level];
  const std::size_t first = pending_.size();
  for_each_choice(chooser, has(ends_, chooser.label), wanted, kIdentity, [&](Label one, Label other) {
    const HalfDegrees rest = after_choice(wanted, one, other);
    if (exceeds(rest, chooser.later) != 0) return false;
    if (const Branches next = branches_of(level + 1, rest); !next.empty()) pending_.push_back({{one, other}, next});
    return false;
  });
  const auto size = [&] { return static_cast<std::uint32_t>(left > kLastChoosers ? arcs_.size() : endings_.size()); };
  const std::uint32_t begin = size();
  for (const ChoiceArc& arc : std::span(pending_).subspan(first)) {
    if (left > kLastChoosers) {
      arcs_.push_back(arc);
      continue;
    }
    for (std::uint32_t i = arc.next.begin; i < arc.next.end; ++i) {
      endings_.push_back(endings_[i]);
      endings_.back().choices[left - 1] = arc.choice;
    }
  }
  pending_.resize(first);
  slot = {wanted, {begin, size()}, builds_};
  return slot.branches;
}

}  // namespace ktour::census
