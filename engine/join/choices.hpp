// The one rule by which a half's choosers choose their neighbours.
#pragma once

#include <numeric>

#include "join/remainder.hpp"

namespace ktour::join {

using ByLabel = std::array<Label, kMostLabels>;

inline constexpr ByLabel kIdentity = [] {
  ByLabel labels{};
  std::iota(labels.begin(), labels.end(), 0);
  return labels;
}();

// The squares that want more than they are offered.
constexpr LabelSet exceeds(HalfDegrees wanted, HalfDegrees offered) {
  return (wanted.once & ~offered.once) | (wanted.twice & ~offered.twice);
}

// What the squares that are no choosers want at first.
inline HalfDegrees wanted_of(const RemainderHalf& half, HalfDegrees degrees) {
  return {degrees.once & ~half.members, degrees.twice & ~half.members};
}

// What they still want after a choice.
constexpr HalfDegrees after_choice(HalfDegrees wanted, Label one, Label other) {
  const LabelSet both = only(one) | only(other);
  return {wanted.once & ~(both & ~wanted.twice), wanted.twice & ~both};
}

// Calls `visit(one, other)` with each choice in order, until it returns true. Returns whether it did. A chooser that
// ends the path has itself for `other`. `mates` pairs the squares that must not be chosen together.
template <class Visit>
KTOUR_INLINE bool for_each_choice(const RemainderHalf::Chooser& chooser, bool is_end, HalfDegrees wanted,
                                  const ByLabel& mates, const Visit& visit) {
  // It must choose each square that wants more than the later choosers can give.
  const LabelSet needy = exceeds(wanted, chooser.later) | chooser.required, open = chooser.neighbours & wanted.once;
  if (is_end) {
    for (LabelSet rest = open; rest != 0; rest = without_least(rest)) {
      if ((needy & ~only(least(rest))) == 0 && visit(least(rest), chooser.label)) return true;
    }
    return false;
  }
  for (LabelSet rest = open; rest != 0; rest = without_least(rest)) {
    const Label one = least(rest);
    const LabelSet still_needy = needy & ~only(one);
    LabelSet others = without_least(rest) & ~only(mates[one]);
    if (still_needy != 0) others &= without_least(still_needy) == 0 ? still_needy : 0;
    for (; others != 0; others = without_least(others)) {
      if (visit(one, least(others))) return true;
    }
    if (still_needy != needy) break;
  }
  return false;
}

}  // namespace ktour::join
