// Two ways to count, for every square at once, how many of a set are its neighbours.
#pragma once

#include "search/bitboard.hpp"

namespace ktour::search {

// The fast path for a knight on a rectangle. Bit i is cell i, so each move is a shift. Bits beyond the board may come
// out set.
template <class Columns>
struct Shifts {
  // Where a step of one or two columns can land. Empty if the board lacks the rows for the rest of the move, which
  // also keeps every shift shorter than the set.
  Columns left1{}, right1{}, left2{}, right2{};
  int one_row = 0, two_rows = 0;

  template <class Set>
  KTOUR_INLINE BitCounts<Set> reach(const Set& from) const {
    return up_and_down(BitCounts<Set>::of(from >> 1 & left1, from << 1 & right1), two_rows) +
           up_and_down(BitCounts<Set>::of(from >> 2 & left2, from << 2 & right2), one_row);
  }

  template <class Set>
  KTOUR_INLINE static BitCounts<Set> up_and_down(const BitCounts<Set>& sideways, int bits) {
    assert(0 <= bits && bits < static_cast<int>(8 * sizeof(Columns)));
    return BitCounts<Set>{sideways.once >> bits, sideways.twice >> bits} +
           BitCounts<Set>{sideways.once << bits, sideways.twice << bits};
  }
};

// For any graph of up to 64 vertices. It lets the last squares of a large board fit one word.
struct NeighbourTable {
  std::array<Word, kWordBits> neighbours{};
  int size = 0;

  template <class Set>
  KTOUR_INLINE BitCounts<Set> reach(Set from) const {
    BitCounts<Set> counts;
    for (int square = 0; square < size; ++square, from >>= 1)
      counts = counts + BitCounts<Set>{-(from & 1) & neighbours[square]};
    return counts;
  }
};

}  // namespace ktour::search
