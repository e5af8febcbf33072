// The pieces of path that a sweep has laid so far, and the turns that extend them.
//
// A receiver is live from the first turn that touches it to the last, and has a place for that long. No choice may
// close a cycle or finish the path before the very last move, so a row of choices that gets through is one tour.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sample/degrees.hpp"

namespace ktour::sampling {

// A view of cells that its user keeps: two that count the tour's ends, then one for each place.
class Pieces {
 public:
  using Cell = std::int16_t;
  static constexpr int kOwnCells = 2;
  static constexpr int kInside = -2;
  enum class Joined : std::uint8_t { pieces, cycle, path };

  explicit Pieces(Cell* cells) : cells_(cells) {}

  Cell& chooser_ends() const { return cells_[0]; }
  Cell& receiver_ends() const { return cells_[1]; }
  // The place itself if it has no move, kInside if it has both, else the other end of its piece, perhaps kOutside.
  Cell& far_end(int place) const { return cells_[kOwnCells + place]; }

  int degree(int place) const {
    return static_cast<int>(far_end(place) != place) + static_cast<int>(far_end(place) == kInside);
  }

  // Makes the two, of which either may be kOutside, the ends of one piece.
  void tie(int one, int other) const {
    if (one != kOutside) far_end(one) = static_cast<Cell>(other);
    if (other != kOutside) far_end(other) = static_cast<Cell>(one);
  }

  // Gives each of the two one more move, which they have room for. Only `other` may be kOutside.
  Joined join(int one, int other) const {
    const int one_end = far_end(one), other_end = other == kOutside ? kOutside : far_end(other);
    far_end(one) = kInside;
    if (other != kOutside) far_end(other) = kInside;
    if (one_end == kOutside && other_end == kOutside) return Joined::path;
    if (one_end == other) return Joined::cycle;
    tie(one_end, other_end);
    return Joined::pieces;
  }

 private:
  Cell* cells_;
};

// A turn that speaks of places, not of nodes.
class PlacedTurn {
 public:
  // Three bits for each of the turn's touches, by how far its counter has come.
  using Values = std::uint32_t;

  PlacedTurn() = default;
  PlacedTurn(const Sweep& sweep, const Degrees& degrees, std::size_t turn, const std::function<int(Node)>& place_of);

  int choices() const { return static_cast<int>(choices_.size()); }

  int value_of(std::size_t touch, Pieces pieces) const {
    const int place = touched_[touch];
    return place >= 0 ? pieces.degree(place) : place == kChooserEnds ? pieces.chooser_ends() : pieces.receiver_ends();
  }
  Values values_of(Pieces pieces) const {
    Values values = 0;
    for (std::size_t touch = 0; touch < touched_.size(); ++touch) values |= 1U << (3 * touch + value_of(touch, pieces));
    return values;
  }
  // Whether the choice keeps every counter within its span.
  bool allows(int choice, Values values) const { return (values & ~allowed_[choice]) == 0; }

  // Makes an allowed choice. False if no tour can come of it.
  bool take(int choice, Pieces pieces) const;

  bool operator==(const PlacedTurn&) const = default;

 private:
  static constexpr int kChooserEnds = -1, kReceiverEnds = -2;

  std::vector<Choice> choices_;
  std::vector<Values> allowed_;
  std::vector<int> touched_;
  Pieces::Joined wanted_ = Pieces::Joined::pieces;  // of the chooser's own move
};

// For each counter, the last turn that touches it.
std::vector<std::size_t> last_turns(const Degrees& degrees);

}  // namespace ktour::sampling
