// Two ways to count, for every square at once, how many of a set are its neighbours.
#pragma once

#include "search/bitboard.hpp"

namespace ktour::search {

// For bits that stand as the cells of a board do: each move is a shift. Bits beyond the board may come out set.
template <class Columns>
struct Shifts {
  // Where a step of one or two columns can land. Empty if the board lacks the rows for the rest of the move, which
  // also keeps every shift shorter than the set.
  Columns left1{}, right1{}, left2{}, right2{};
  int one_row = 0, two_rows = 0;

  template <class Set>
  KTOUR_INLINE Tally<Set> reach(const Set& from) const {
    return up_and_down(Tally<Set>::of(from >> 1 & left1, from << 1 & right1), two_rows) +
           up_and_down(Tally<Set>::of(from >> 2 & left2, from << 2 & right2), one_row);
  }

  template <class Set>
  KTOUR_INLINE static Tally<Set> up_and_down(const Tally<Set>& sideways, int bits) {
    return Tally<Set>{sideways.once >> bits, sideways.twice >> bits} +
           Tally<Set>{sideways.once << bits, sideways.twice << bits};
  }
};

// For any squares, given a bit each. It lets the last squares of a large board fit one word.
struct NeighbourTable {
  std::array<Word, kWordBits> neighbours{};
  int size = 0;

  template <class Set>
  KTOUR_INLINE Tally<Set> reach(Set from) const {
    Tally<Set> tally;
    for (int square = 0; square < size; ++square, from >>= 1)
      tally = tally + Tally<Set>{-(from & 1) & neighbours[square]};
    return tally;
  }
};

}  // namespace ktour::search
