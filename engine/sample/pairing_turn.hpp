// One turn of a sweep, for states that are packed into a word with all their connections.
//
// A state gives each live receiver four bits: it has no move yet, or both, or one, and then its piece of path leads to
// an end of the tour or to another live receiver, which has the same four bits. Places are counted from the oldest
// live receiver, so turns and states are equal wherever the board repeats itself.
//
// frontier/ numbers its states by slot and rank, so as to sum them in bulk. Its slots need not repeat with the board.
#pragma once

#include <optional>

#include "sample/pieces.hpp"

namespace ktour::sampling {

// The lowest four bits count the ends.
using Pairing = std::uint64_t;

struct PairingChild {
  Pairing state;
  int choice;
};

class PairingTurn {
 public:
  // The sweep's turns, or nothing if too many receivers are live at once. The first state is 0.
  static std::optional<std::vector<PairingTurn>> turns_of(const Sweep& sweep, const Degrees& degrees);

  void append_children(Pairing state, std::vector<PairingChild>& children) const;

  bool operator==(const PairingTurn&) const = default;

 private:
  void unpack(Pairing state, Pieces pieces) const;
  Pairing pack(Pieces pieces) const;

  PlacedTurn turn_;
  int places_before_ = 0;
  std::vector<int> kept_;  // the places that stay live
};

}  // namespace ktour::sampling
