// All that the rest of a narrow board needs to know of the moves chosen so far.
//
// The cells are taken one by one, across the board and then along it. Moves from those behind reach only the next
// few, and of each of these it matters only how many moves it has and where its path leads.
#pragma once

#include <cstdint>

namespace ktour::construct {

class StripFrontier {
 public:
  static constexpr int kMostLines = 4;
  // The current cell is at place 0, and its moves reach at most this far.
  static constexpr int kPlaces = 2 * kMostLines + 2;
  // Stands for what lies beyond an end of the tour.
  static constexpr int kOutside = kPlaces;

  StripFrontier() {
    for (int place = 0; place < kPlaces; ++place) set(place, place);
  }

  bool is_full(int place) const { return far_end(place) == kFull; }
  int moves_at_current() const { return is_full(0) ? 2 : far_end(0) == 0 ? 0 : 1; }
  bool is_finished() const { return get(kFinished) != 0; }

  // Adds a move from the current cell to a place, or to kOutside. False if no tour can come of that.
  bool link(int place, bool closed) {
    if (is_finished() || is_full(0) || (place != kOutside && is_full(place))) return false;
    const int one = far_end(0), other = place == kOutside ? kOutside : far_end(place);
    const bool closes = one == place && place != kOutside;
    if (closes && !closed) return false;
    set(0, kFull);
    if (place != kOutside) set(place, kFull);
    if (closes || (one == kOutside && other == kOutside)) {
      set(kFinished, 1);
    } else {
      if (one != kOutside) set(one, other);
      if (other != kOutside) set(other, one);
    }
    return true;
  }

  // Each counts one more, and is false if that makes more than `most`.
  bool count_free_end(int most) { return count(kFreeEnds, most); }
  bool count_inner_move(int most) { return count(kInnerMoves, most); }

  // Leaves the current cell behind.
  void advance() {
    for (int place = 1; place < kPlaces; ++place) {
      const int end = far_end(place);
      set(place - 1, end < kPlaces ? end - 1 : end);
    }
    set(kPlaces - 1, kPlaces - 1);
  }

  bool operator==(const StripFrontier&) const = default;
  bool operator<(const StripFrontier& other) const { return fields_ < other.fields_; }

 private:
  static constexpr int kFull = kOutside + 1;
  enum Field { kFreeEnds = kPlaces, kInnerMoves, kFinished };

  // The other end of the path that ends at this place: the place itself while it has no move, kFull once it has two.
  int far_end(int place) const { return get(place); }

  int get(int field) const { return static_cast<int>(fields_ >> (4 * field) & 15); }
  void set(int field, int value) { fields_ ^= static_cast<std::uint64_t>(get(field) ^ value) << (4 * field); }
  bool count(Field field, int most) {
    set(field, get(field) + 1);
    return get(field) <= most;
  }

  std::uint64_t fields_ = 0;  // four bits each
};

}  // namespace ktour::construct
