// The choices of one half within one cut, as a decision diagram.
//
// What the later choosers can do depends only on the degrees that are still wanted, and most beginnings come to
// nothing. So each set of degrees is tried once, and only choices that lead to the end are kept. The last few choices
// are written out in full as *endings*, which saves the walk most of its branches. Loops are left to whoever walks it.
#pragma once

#include "join/choices.hpp"

namespace ktour::census {

// The half with its choosers in the order of the route along which its diagrams are likely to be smallest.
join::RemainderHalf in_narrowest_order(const join::Remainder& remainder, int side, std::span<const Route> routes);

class HalfDiagram {
 public:
  static constexpr int kLastChoosers = 6;

  struct Choice {
    join::Label one, other;
  };
  // Arcs, or from ending_level() on, endings.
  struct Branches {
    std::uint32_t begin = 0, end = 0;

    bool empty() const { return begin == end; }
  };
  struct ChoiceArc {
    Choice choice;
    Branches next;
  };
  // Its last chooser comes first.
  struct alignas(16) LastChoices {
    std::array<Choice, kLastChoosers> choices;
  };

  // Returns the root's branches, and adds the nodes that it tries to `effort`. It keeps its memory for the next call.
  Branches build(const join::RemainderHalf& half, join::HalfDegrees degrees, std::uint64_t& effort);

  int ending_level() const { return std::max(0, static_cast<int>(half_->choosers.size()) - kLastChoosers); }
  const ChoiceArc& arc(std::uint32_t number) const { return arcs_[number]; }
  const LastChoices& ending(std::uint32_t number) const { return endings_[number]; }

 private:
  struct TriedNode {
    join::HalfDegrees wanted;
    Branches branches;
    std::uint64_t build = 0;  // the slot is empty unless this is the present one
  };

  TriedNode& slot_for(join::HalfDegrees wanted);
  Branches branches_of(int level, join::HalfDegrees wanted);

  const join::RemainderHalf* half_ = nullptr;
  join::LabelSet ends_ = 0;  // the choosers that end the path
  std::vector<ChoiceArc> arcs_, pending_;
  std::vector<LastChoices> endings_;
  std::vector<TriedNode> tried_;
  std::uint64_t builds_ = 0;
};

}  // namespace ktour::census
