// Sets of moves from one square, a bit each.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>

#include "board/board.hpp"

namespace ktour {

// On a plain board, an index into kKnightMoves. On any other, a place in the square's list of neighbours.
using Direction = int;

constexpr Direction opposite(Direction direction) { return 7 - direction; }

constexpr Direction direction_of(Move move) {
  assert(move.drow * move.drow + move.dcol * move.dcol == 5);
  return static_cast<Direction>(std::ranges::find(kKnightMoves, move) - kKnightMoves.begin());
}

// The two squares must be a move apart.
inline Direction direction_between(const Board& board, Square from, Square to) {
  return direction_of({board.row(to) - board.row(from), board.col(to) - board.col(from)});
}

template <class Bits>
class MoveBits {
 public:
  static constexpr int kMost = std::numeric_limits<Bits>::digits;

  constexpr MoveBits() = default;
  constexpr explicit MoveBits(std::uint64_t bits) : bits_(static_cast<Bits>(bits)) {}
  static constexpr MoveBits only(Direction direction) {
    assert(0 <= direction && direction < kMost);
    return MoveBits(std::uint64_t{1} << direction);
  }
  static constexpr MoveBits first_few(int moves) {
    assert(0 < moves && moves <= kMost);
    return MoveBits(~std::uint64_t{0} >> (64 - moves));
  }

  constexpr Bits bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Direction direction) const { return (bits_ >> direction & 1) != 0; }
  // By table, since the portable build has no instruction for it.
  constexpr int size() const {
    return kMost > 8 && std::uint64_t{bits_} > 0xFF ? std::popcount(bits_) : kOnes[bits_ & 15] + kOnes[bits_ >> 4];
  }
  constexpr Direction first() const { return std::countr_zero(bits_); }
  constexpr Direction last() const { return kMost - 1 - std::countl_zero(bits_); }
  constexpr void flip(Direction direction) { bits_ ^= only(direction).bits_; }

  constexpr MoveBits operator&(MoveBits other) const { return MoveBits(bits_ & other.bits_); }
  constexpr MoveBits& operator&=(MoveBits other) { return *this = *this & other; }
  constexpr MoveBits without(MoveBits other) const { return MoveBits(bits_ & ~other.bits_); }
  constexpr MoveBits without(Direction direction) const { return without(only(direction)); }
  constexpr bool operator==(const MoveBits&) const = default;

  // A set is its own iterator.
  constexpr MoveBits begin() const { return *this; }
  static constexpr MoveBits end() { return {}; }
  constexpr Direction operator*() const { return first(); }
  constexpr void operator++() { bits_ &= static_cast<Bits>(bits_ - 1); }

 private:
  static constexpr std::array<std::uint8_t, 16> kOnes{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  Bits bits_ = 0;
};

// A knight's moves, in a byte, since a huge board has a set for each square.
using MoveSet = MoveBits<std::uint8_t>;

// The moves of the search, on any board.
using ArcSet = MoveBits<std::uint64_t>;

}  // namespace ktour
