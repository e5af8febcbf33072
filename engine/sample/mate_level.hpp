// A sweep's levels, applied to a mate array.
//
// A receiver is live from the first level that touches it to the last, and has a place in the array for that long. Only
// the last edge of all may close a cycle or finish the path, so a row of choices that gets through is one tour.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sample/degree_counters.hpp"

namespace ktour::sampling {

using MateCell = std::int16_t;

// A view of cells that the caller owns: two that count the tour's ends, and then the mate of each place.
class MateCells {
 public:
  static constexpr int kOwnCells = 2;

  explicit MateCells(MateCell* cells) : cells_(cells) {}

  MateCell& chooser_ends() const { return cells_[0]; }
  MateCell& receiver_ends() const { return cells_[1]; }
  int mate(int place) const { return cells_[kOwnCells + place]; }
  void set_mate(int place, int mate) const { cells_[kOwnCells + place] = static_cast<MateCell>(mate); }

 private:
  MateCell* cells_;
};

using MateView = MateArray<MateCells>;

// One level of a sweep, whose choices name places in the mate array instead of nodes.
class MateLevel {
 public:
  // The values of the counters that the level touches: three bits for each counter, of which one is set.
  using ValueBits = std::uint32_t;
  static constexpr std::size_t kMostTouches = 10;

  MateLevel() = default;
  MateLevel(const ColourSweep& sweep, const DegreeCounters& degrees, std::size_t level,
            const std::function<int(Node)>& place_of);

  int choices() const { return static_cast<int>(choices_.size()); }

  int value_of(std::size_t touch, MateView mates) const {
    const int place = touched_[touch];
    return place >= 0 ? mates.degree(place) : place == kChooserEnds ? mates.chooser_ends() : mates.receiver_ends();
  }
  ValueBits values_of(MateView mates) const {
    ValueBits values = 0;
    for (std::size_t touch = 0; touch < touched_.size(); ++touch) values |= 1U << (3 * touch + value_of(touch, mates));
    return values;
  }
  // Whether the choice keeps every counter within its range.
  bool allows(int choice, ValueBits values) const { return (values & ~allowed_[choice]) == 0; }

  // Makes an allowed choice. False if no tour can come of it.
  bool take(int choice, MateView mates) const;

  bool operator==(const MateLevel&) const = default;

 private:
  static constexpr int kChooserEnds = -1, kReceiverEnds = -2;

  std::vector<LevelChoice> choices_;
  std::vector<ValueBits> allowed_;  // by choice
  std::vector<int> touched_;        // by touch: a place, or one of the two counters of ends
  Closure wanted_ = Closure::none;  // what the chooser's own edges must complete
};

// For each counter, the last level that touches it.
std::vector<std::size_t> last_levels(const DegreeCounters& degrees);

}  // namespace ktour::sampling
