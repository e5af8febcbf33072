// The knight's moves from one square, as the bits of a byte.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "board/board.hpp"

namespace ktour {

// An index into kKnightMoves.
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

class MoveSet {
 public:
  constexpr MoveSet() = default;
  constexpr explicit MoveSet(unsigned bits) : bits_(static_cast<std::uint8_t>(bits)) {}
  static constexpr MoveSet only(Direction direction) {
    assert(0 <= direction && direction < 8);
    return MoveSet(1U << direction);
  }

  constexpr std::uint8_t bits() const { return bits_; }
  constexpr operator unsigned() const { return bits_; }  // NOLINT(google-explicit-constructor)
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Direction direction) const { return (bits_ >> direction & 1) != 0; }
  // By table, since the portable build has no instruction for it.
  constexpr int size() const { return kOnes[bits_ & 15] + kOnes[bits_ >> 4]; }
  constexpr Direction first() const { return std::countr_zero(bits_); }
  constexpr Direction last() const { return 7 - std::countl_zero(bits_); }
  constexpr void flip(Direction direction) { bits_ ^= only(direction).bits_; }

  constexpr MoveSet operator&(MoveSet other) const { return MoveSet(bits_ & other.bits_); }
  constexpr MoveSet& operator&=(MoveSet other) { return *this = *this & other; }
  constexpr MoveSet without(MoveSet other) const { return MoveSet(bits_ & ~other.bits_); }
  constexpr MoveSet without(Direction direction) const { return without(only(direction)); }
  constexpr bool operator==(const MoveSet&) const = default;

  // A set is its own iterator.
  constexpr MoveSet begin() const { return *this; }
  static constexpr MoveSet end() { return {}; }
  constexpr Direction operator*() const { return first(); }
  constexpr void operator++() { bits_ &= static_cast<std::uint8_t>(bits_ - 1); }

 private:
  static constexpr std::array<std::uint8_t, 16> kOnes{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  std::uint8_t bits_ = 0;
};

inline constexpr MoveSet kEveryMove{0xFF};

}  // namespace ktour
