// The moves from a square as the bits of one byte, so that a board of millions of squares keeps them all.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "board/board.hpp"

namespace ktour::construct {

// An index into kKnightMoves.
using Direction = int;

constexpr Direction opposite(Direction direction) { return 7 - direction; }

class Directions {
 public:
  constexpr Directions() = default;
  constexpr explicit Directions(unsigned bits) : bits_(static_cast<std::uint8_t>(bits)) {}

  constexpr std::uint8_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Direction direction) const { return (bits_ >> direction & 1) != 0; }
  constexpr int size() const { return kOnes[bits_ & 15] + kOnes[bits_ >> 4]; }
  constexpr Direction first() const { return std::countr_zero(bits_); }
  constexpr Direction last() const { return 7 - std::countl_zero(bits_); }
  constexpr void flip(Direction direction) { bits_ ^= static_cast<std::uint8_t>(1 << direction); }

  constexpr Directions operator&(Directions other) const { return Directions(bits_ & other.bits_); }
  constexpr Directions without(Directions other) const { return Directions(bits_ & ~other.bits_); }
  constexpr Directions without(Direction direction) const { return Directions(bits_ & ~(1U << direction)); }
  constexpr bool operator==(const Directions&) const = default;

  // A set is its own iterator.
  constexpr Directions begin() const { return *this; }
  static constexpr Directions end() { return {}; }
  constexpr Direction operator*() const { return first(); }
  constexpr void operator++() { bits_ &= static_cast<std::uint8_t>(bits_ - 1); }

 private:
  static constexpr std::array<std::uint8_t, 16> kOnes{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  std::uint8_t bits_ = 0;
};

// The moves to a higher index. Looking at only these meets every move of the board once.
inline constexpr Directions kDownwards{0xF0};

// What each direction adds to a square's index.
class Offsets {
 public:
  explicit Offsets(const Board& board);
  Square after(Square from, Direction direction) const { return from + offsets_[direction]; }

 private:
  std::array<int, 8> offsets_{};
};

std::optional<Direction> direction_of(Move move);

// The two squares must be a move apart.
Direction direction_between(const Board& board, Square from, Square to);

// For each cell, the moves that lead from it to a square. A hole has none.
std::vector<Directions> legal_moves(const Board& board);

}  // namespace ktour::construct
