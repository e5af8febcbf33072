#include "check/move_table.hpp"

#include <algorithm>
#include <cstring>

namespace ktour {

MoveTable::MoveTable(const Problem& problem, const MoveRule& rule, Isa isa)
    : entries_(std::size_t{kMostCells} * kMostCells),
      length_(problem.length()),
      counts_cycles_(problem.counts_cycles()),
      isa_(isa) {
  std::vector<Square> neighbours;
  for (Square from = 0; from < problem.board.cells(); ++from) {
    if (problem.board.is_hole(from)) continue;
    squares_ |= std::uint64_t{1} << from;
    rule.list_neighbours(from, neighbours);
    for (const Square to : neighbours) {
      const auto [a, b] = problem.ignores_direction() ? edge_between(from, to) : Edge{from, to};
      entries_[index_of(from, to)].words = TwoWords{std::uint64_t{1} << to, Random(a * kMostCells + b).next()};
    }
  }
}

// The offsets are in bytes. Loads set the pace, so two offsets come in one, and no addition waits for the one before.
KTOUR_INLINE MoveTable::TwoWords MoveTable::sum_of(std::span<const std::uint16_t> offsets) const {
  const auto* const table = reinterpret_cast<const char*>(entries_.data());
  const auto at = [&](std::uint32_t offset) { return reinterpret_cast<const MoveEntry*>(table + offset)->words; };
  const auto two_from = [&](std::size_t i) {
    std::uint32_t both;
    std::memcpy(&both, &offsets[i], sizeof both);
    return at(both & UINT16_MAX) + at(both >> 16);
  };
  TwoWords sum{};
  std::size_t i = 0;
  for (; i + 8 <= offsets.size(); i += 8) sum += (two_from(i) + two_from(i + 2)) + (two_from(i + 4) + two_from(i + 6));
  for (; i < offsets.size(); ++i) sum += at(offsets[i]);
  return sum;
}

template <class Index>
void MoveTable::hash_rows(const Index* const squares, std::size_t rows, PathHash* hashes) const {
  run_with_isa<Isa::avx2>(isa_, [&](auto /*isa*/) KTOUR_INLINE_LAMBDA {
    // The offsets of all rows are found first, so that the compiler finds many at once.
    std::array<std::uint16_t, ByteRows::kMost * kMostCells> offsets;
    const std::size_t length = length_, size = rows * length;
    Index all_bits = squares[size - 1];
    for (std::size_t i = 0; i + 1 < size; ++i) {
      all_bits |= squares[i];
      offsets[i] = static_cast<std::uint16_t>(index_of(squares[i], squares[i + 1]) * sizeof(MoveEntry));
    }
    if (all_bits >= kMostCells) return;
    // A row's last offset leads to the next row. In its place goes that from square 0 to itself, which adds nothing.
    for (std::size_t end = length; end <= size; end += length) offsets[end - 1] = 0;
    for (std::size_t at = 0; at < size; at += length, ++hashes) {
      const TwoWords closing = entry(squares[at + length - 1], squares[at]), sum = sum_of({&offsets[at], length});
      if (sum[kReached] + (std::uint64_t{1} << squares[at]) != squares_) continue;
      *hashes = {(sum[kMark] + (counts_cycles_ ? closing[kMark] : 0)) | 1, length >= 3 && closing[kReached] != 0};
    }
  });
}

PathHashes MoveTable::hash_paths(const ByteRows& rows) const {
  PathHashes hashes;
  if (rows.length == length_ && rows.count > 0)
    hash_rows(rows.squares, std::min(rows.count, hashes.size()), hashes.data());
  return hashes;
}

std::uint64_t MoveTable::hash_of_path(std::span<const Square> tour) const {
  PathHash path;
  if (tour.size() == length_) hash_rows(reinterpret_cast<const std::uint32_t*>(tour.data()), 1, &path);
  return path.hash;
}

}  // namespace ktour
