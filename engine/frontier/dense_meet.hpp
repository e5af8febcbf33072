// For every pairing at once, the sum of the counts of the pairings that form one loop with it.
//
// It is the recursion of meet_in_the_middle.hpp, for buckets that hold most of their possible pairings. Once the top
// pair is linked, the work is the same whichever partner the top end had, so four partners go through it together, in
// the lanes of a vector.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "frontier/pairings.hpp"

namespace ktour::frontier {

inline constexpr int kMostDenseEnds = 12;

inline constexpr int kCountLanes = 4;
using CountLanes = std::uint64_t __attribute__((vector_size(kCountLanes * sizeof(std::uint64_t))));

// The inverse of Pairings::link. For each end, and then each linked rank, the kEnds - 2 ranks that lead to it.
template <int kEnds>
[[gnu::noinline]] std::vector<ShortRank> make_unlink_table() {
  constexpr std::size_t kLinked = pairings_of(kEnds - 2);
  const Pairings plain;
  std::vector<ShortRank> table(pairings_of(kEnds) * (kEnds - 2));
  std::vector<int> found(pairings_of(kEnds));
  for (int end = 0; end < kEnds - 1; ++end) {
    for (Rank rank = 0; rank < pairings_of(kEnds); ++rank) {
      const std::size_t linked = plain.link(kEnds, end, rank), row = end * kLinked + linked;
      if (linked != kLinked) table[row * (kEnds - 2) + found[row]++] = static_cast<ShortRank>(rank);
    }
  }
  return table;
}

// Links the top end to `end` in all pairings, and calls store(linked rank, its count).
template <int kEnds, class Count, class Store>
void link_densely(const Count* counts, int end, const Store& store) {
  static const std::vector<ShortRank> table = make_unlink_table<kEnds>();
  const ShortRank* sources = table.data() + std::size_t{pairings_of(kEnds - 2)} * end * (kEnds - 2);
  for (Rank linked = 0; linked < pairings_of(kEnds - 2); ++linked, sources += kEnds - 2) {
    Count sum = counts[sources[0]];
    for (int i = 1; i < kEnds - 2; ++i) sum += counts[sources[i]];
    store(linked, sum);
  }
}

template <int kEnds>
void add_up_fitting_lanes(const CountLanes* counts, CountLanes* fitting) {
  if constexpr (kEnds == 4) {  // each of the three pairings fits the other two
    for (int rank = 0; rank < 3; ++rank) fitting[rank] = counts[(rank + 1) % 3] + counts[(rank + 2) % 3];
  } else {
    alignas(32) CountLanes linked[pairings_of(kEnds - 2)];
    for (int end = 0; end < kEnds - 1; ++end, fitting += std::size(linked)) {
      link_densely<kEnds>(counts, end, [&](Rank rank, const CountLanes& sum) { linked[rank] = sum; });
      add_up_fitting_lanes<kEnds - 2>(linked, fitting);
    }
  }
}

// Both arrays are indexed by rank.
template <int kEnds>
void add_up_fitting(const std::uint64_t* counts, std::uint64_t* fitting) {
  static_assert(kEnds >= 6 && kEnds <= kMostDenseEnds);
  constexpr Rank kEach = pairings_of(kEnds - 2);
  alignas(32) CountLanes linked[kEach]{}, sums[kEach];
  for (int first = 0; first < kEnds - 1; first += kCountLanes) {
    const int lanes = std::min(kCountLanes, kEnds - 1 - first);
    for (int lane = 0; lane < lanes; ++lane) {
      link_densely<kEnds>(counts, first + lane, [&](Rank rank, std::uint64_t sum) { linked[rank][lane] = sum; });
    }
    add_up_fitting_lanes<kEnds - 2>(linked, sums);
    for (int lane = 0; lane < lanes; ++lane) {
      for (Rank rank = 0; rank < kEach; ++rank) *fitting++ = sums[rank][lane];
    }
  }
}

}  // namespace ktour::frontier
