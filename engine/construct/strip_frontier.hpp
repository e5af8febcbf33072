// The state of a sweep along a narrow board, in one word.
//
// The sweep takes the cells one by one, across the board and then along it. The moves chosen so far reach only the
// next few cells, so a mate array of those cells is all that the rest of the sweep needs to know.
#pragma once

#include <cstdint>

#include "graph/mates.hpp"

namespace ktour::construct {

// Fields of four bits: the mate of each place, and then three counters.
class StripFields {
 public:
  static constexpr int kMostLines = 4;
  // The current cell is at place 0, and its moves reach no further than the last place.
  static constexpr int kPlaces = 2 * kMostLines + 2;

  int mate(int place) const { return recode(get(place)); }
  void set_mate(int place, int mate) { set(place, recode(mate)); }

 protected:
  static constexpr int kFreeEnds = kPlaces, kInnerMoves = kPlaces + 1, kFinished = kPlaces + 2;

  int get(int field) const { return static_cast<int>(fields_ >> (4 * field) & 15); }
  void set(int field, int value) {
    assert(value >= 0 && value < 16);
    fields_ ^= static_cast<std::uint64_t>(get(field) ^ value) << (4 * field);
  }

 private:
  // Swaps kOutside and kInterior with the two codes after the places, in either direction.
  static int recode(int value) { return value >= 0 && value < kPlaces ? value : kPlaces - 1 - value; }

  std::uint64_t fields_ = 0;
};

class StripFrontier : public MateArray<StripFields> {
 public:
  StripFrontier() {
    for (int place = 0; place < kPlaces; ++place) set_mate(place, place);
  }

  bool is_finished() const { return get(kFinished) != 0; }

  // Adds a move from the current cell to a place, or to kOutside. False if no tour can come of that.
  bool link(int place, bool closed) {
    if (is_finished() || degree(0) == 2 || (place != kOutside && degree(place) == 2)) return false;
    const Closure closure = add_edge(0, place);
    if (closure != Closure::none) set(kFinished, 1);
    return closed || closure != Closure::cycle;
  }

  // Each adds one to its counter, and returns false if that passes `most`.
  bool count_free_end(int most) { return count(kFreeEnds, most); }
  bool count_inner_move(int most) { return count(kInnerMoves, most); }

  // Moves on to the next cell, so that every place goes down by one.
  void advance() {
    for (int place = 1; place < kPlaces; ++place) set_mate(place - 1, mate(place) > 0 ? mate(place) - 1 : mate(place));
    set_mate(kPlaces - 1, kPlaces - 1);
  }

 private:
  bool count(int field, int most) {
    set(field, get(field) + 1);
    return get(field) <= most;
  }
};

}  // namespace ktour::construct
