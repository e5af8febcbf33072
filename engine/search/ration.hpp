// How much a turn may do. Rations shape the order of the tours, so they depend on nothing but the plan.
#pragma once

#include <algorithm>
#include <cstdint>

namespace ktour::search {

enum class Purpose { list, count };

struct Ration {
  std::uint64_t tours = 0, effort = 0;  // the turn ends when it reaches either; effort is in nodes of the kernel
  std::uint64_t subtree_size = 0;       // larger subtrees are split; with 0 the kernel is not used
};

// In a listing, this many of a cursor's first turns yield only a few tours, so that a small limit is spread over the
// tree. The search's age is the number of its other turns so far.
inline constexpr int kSpreadingTurns = 2;

constexpr Ration ration_for(Purpose purpose, int turns_of_cursor, std::uint64_t age) {
  // Larger subtrees merge more twins, but outgrow the cache. A count needs much less of it than a listing.
  constexpr std::uint64_t kBitsToCount = 22, kBitsToList = 19;
  if (purpose == Purpose::count) return {UINT64_MAX, 1 << 18, 1 << kBitsToCount};
  if (turns_of_cursor < kSpreadingTurns) return {turns_of_cursor == 0 ? 1U : 8U, 1 << 11};

  // They start small and double now and then, so that every limit takes many of them.
  constexpr std::uint64_t kFirstBits = 12, kTurnsToDouble = 32;
  const std::uint64_t size = std::uint64_t{1} << std::min(kFirstBits + age / kTurnsToDouble, kBitsToList);
  return {size / 32, size / 8, size};
}

}  // namespace ktour::search
