// A level of a sweep, for mate arrays that are packed into one word.
//
// Each live receiver has four bits. They say that it has no edge, or two, or one; and in the last case that its path
// leads to an end of the tour, or to the other receiver that has the same four bits. Places are counted from the oldest
// live receiver, so levels and states compare equal wherever the board repeats itself.
#pragma once

#include <optional>

#include "sample/mate_level.hpp"

namespace ktour::sampling {

// The lowest four bits count the ends.
using PackedMates = std::uint64_t;

struct PackedChild {
  PackedMates state;
  int choice;
};

class PackedLevel {
 public:
  // The sweep's levels, or nothing if too many receivers are live at once. The first state is 0.
  static std::optional<std::vector<PackedLevel>> levels_of(const ColourSweep& sweep, const DegreeCounters& degrees);

  void append_children(PackedMates state, std::vector<PackedChild>& children) const;

  bool operator==(const PackedLevel&) const = default;

 private:
  void unpack(PackedMates state, MateView mates) const;
  PackedMates pack(MateView mates) const;

  MateLevel level_;
  int places_before_ = 0;
  std::vector<int> kept_;  // the places that stay live
};

}  // namespace ktour::sampling
