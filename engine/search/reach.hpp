// Ways to count, for every square at once, how many of a set are its neighbours.
#pragma once

#include <span>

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

// A diagonal of the adjacency matrix: the squares i that have an edge to i + offset. Each is two shifts, and any piece
// on any surface has few of them: the king's offsets on 8x8 are 1, 7, 8 and 9.
template <class Mask>
struct MatrixDiagonal {
  Mask lower_ends{};
  int offset = 0;
};

template <class Mask>
struct Diagonals {
  std::span<const MatrixDiagonal<Mask>> diagonals;

  template <class Set>
  KTOUR_INLINE BitCounts<Set> reach(const Set& from) const {
    BitCounts<Set> counts;
    for (const MatrixDiagonal<Mask>& diagonal : diagonals) {
      const auto ends = narrowed_like(from, diagonal.lower_ends);
      counts = counts + BitCounts<Set>::of((from & ends) << diagonal.offset, from >> diagonal.offset & ends);
    }
    return counts;
  }
};

// For any graph. It adds up the rows of the members of the set, where NeighbourTable passes over every row.
template <class Row>
struct SparseTable {
  const Row* neighbours;

  template <int kWords>
  KTOUR_INLINE BitCounts<ManyWords<kWords>> reach(const ManyWords<kWords>& from) const {
    BitCounts<ManyWords<kWords>> counts;
    for (int word = 0; word < kWords; ++word) {
      for (Word rest = from.words[word]; rest != 0; rest = without_first(rest)) {
        const Row& row = neighbours[word * kWordBits + std::countr_zero(rest)];
        counts = counts + BitCounts<ManyWords<kWords>>{first_words<kWords>(row)};
      }
    }
    return counts;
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
