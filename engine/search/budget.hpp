// How much a quantum may do. Budgets shape the order of the tours, so they must not depend on threads, time or memory.
#pragma once

#include <algorithm>
#include <cstdint>

namespace ktour::search {

enum class Purpose { list, count };

struct Budget {
  std::uint64_t tours = 0, effort = 0;  // the quantum ends when it reaches either
  std::uint64_t subtree_size = 0;       // in nodes; larger subtrees are split, and with 0 it only backtracks
};

// In a listing, a cursor's first quanta yield only a few tours, so that a small limit is spread over the tree.
inline constexpr int kSpreadingQuanta = 2;

// After those, a listing's budgets start small and double now and then, so that any limit is shared among many cursors.
// The bits are those of the subtree's size, at first and at last.
inline constexpr std::uint64_t kFirstBits = 12, kBitsToList = 19, kQuantaToDouble = 32;
inline constexpr std::uint64_t kAgeOfFullBudgets = (kBitsToList - kFirstBits) * kQuantaToDouble;

// `age` is the number of quanta so far that were not spreading ones.
constexpr Budget budget_for(Purpose purpose, int quanta_of_cursor, std::uint64_t age) {
  // Larger subtrees merge more transpositions, but outgrow the cache. A count needs much less cache than a listing.
  constexpr std::uint64_t kBitsToCount = 22;
  if (purpose == Purpose::count) return {UINT64_MAX, 1 << 18, 1 << kBitsToCount};
  if (quanta_of_cursor < kSpreadingQuanta) return {quanta_of_cursor == 0 ? 1U : 8U, 1 << 11};
  const std::uint64_t size = std::uint64_t{1} << std::min(kFirstBits + age / kQuantaToDouble, kBitsToList);
  return {size / 32, size / 8, size};
}

}  // namespace ktour::search
