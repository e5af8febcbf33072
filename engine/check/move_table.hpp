// The quick check of a path on a small board: one addition for each move.
//
// A move's entry has the bit of the square that it reaches, and what is no move has none. A sum of n powers of two has
// n bits only if they all differ. So the entries add up to the board's squares only along a path through all of them.
// Random marks are added up beside them, which gives a hash of the tour's set of moves at no cost.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/base.hpp"
#include "check/move_rule.hpp"
#include "import/byte_rows.hpp"

namespace ktour {

struct PathHash {
  std::uint64_t hash = 0;
  bool is_closed = false;
};
using PathHashes = std::array<PathHash, ByteRows::kMost>;

class MoveTable {
 public:
  static constexpr int kMostCells = 64;

  MoveTable(const Problem& problem, const MoveRule& rule, Isa isa);

  bool joins(Square from, Square to) const { return entry(from, to)[kReached] != 0; }

  // 0 unless the sequence, which may hold any values, is a path through all squares. Where the problem takes a reversed
  // or shifted tour for the same, that has the same hash.
  std::uint64_t hash_of_path(std::span<const Square> tour) const;
  // The same for each row.
  PathHashes hash_paths(const ByteRows& rows) const;

 private:
  using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;
  struct MoveEntry {
    TwoWords words{};
  };
  static constexpr int kReached = 0, kMark = 1;

  static unsigned index_of(unsigned from, unsigned to) { return from * kMostCells + to; }
  TwoWords entry(Square from, Square to) const { return entries_[index_of(from, to)].words; }
  TwoWords sum_of(std::span<const std::uint16_t> offsets) const;
  // Sets the hashes of the rows that are paths, unless some row has an index beyond the table.
  template <class Index>
  void hash_rows(const Index* squares, std::size_t rows, PathHash* hashes) const;

  std::vector<MoveEntry> entries_;
  std::uint64_t squares_ = 0;  // a bit for each
  std::size_t length_;
  bool counts_cycles_;
  Isa isa_;
};

}  // namespace ktour
