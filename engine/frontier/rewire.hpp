// Pairings::rewire for all the states of a bucket, with the choice of look-up tables taken out of the loop.
//
// The ranks in which the top end has the same partner form a block. A rewiring that leaves that pair alone maps the
// block to a block, and within it is a rewiring of two ends fewer. So small tables serve buckets with many ends too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <vector>

#include "frontier/state_table.hpp"

namespace ktour::frontier {

// A bucket's states from `first` to before `last`. Their ranks less `from` are rewired, and `to` is added.
struct RankBlock {
  std::size_t first, last;
  Rewiring rewiring;
  Rank from = 0, to = 0;
};

// One worker's scratch space.
class Rewirer {
 public:
  Rewirer(MemoryPool& pool, const Pairings& pairings) : pairings_(pairings), blocks_(&pool) {}

  // Calls visit(i, the new rank of state i).
  template <class Visit>
  void rewire_bucket(const Bucket& bucket, Rewiring rewiring, const Visit& visit) {
    const RankBlock whole{0, bucket.length(), rewiring};
    std::span<const RankBlock> blocks(&whole, 1);
    if (is_worth_dividing(whole)) [[unlikely]] {
      blocks_.clear();
      divide(bucket, whole);
      blocks = blocks_;
    }
    for (const RankBlock& block : blocks)
      rewire_block(bucket.ranks(), block, pairings_of(rewiring.ends_after()), visit);
  }

  // The same for one block, whose ranks may be in any order. If `ranks` is null, state i has rank i.
  template <class Visit>
  void rewire_block(const Rank* ranks, const RankBlock& block, Rank no_pairing, const Visit& visit) const {
    using enum RewiringKind;
    const std::size_t first = block.first, last = block.last, from = block.from, to = block.to;
    const auto for_each = [&](const auto& new_rank) {
      if (ranks == nullptr) {
#pragma GCC unroll 4
        for (std::size_t i = first; i < last; ++i) visit(i, new_rank(i - from));
      } else {
        for (std::size_t i = first; i < last; ++i) visit(i, new_rank(ranks[i] - from));
      }
    };
    const Rewiring rewiring = block.rewiring;
    const auto [kind, ends, a, b] = rewiring;
    const std::size_t closed = pairings_of(rewiring.ends_after());
    const auto placed = [&](std::size_t rank) { return rank == closed ? no_pairing : to + rank; };
    if (kind == keep) {
      for_each([&](std::size_t rank) { return to + rank; });
    } else if (std::max<int>(ends, rewiring.ends_after()) > pairings_.tabulated()) {
      for_each([&](std::size_t rank) { return placed(pairings_.rewire(rewiring, static_cast<Rank>(rank))); });
    } else if (kind == open) {
      const Rank* const table = pairings_.lower_table(ends + 2, b) + a * pairings_of(ends);
      for_each([&](std::size_t rank) { return to + table[rank]; });
    } else if (ends > pairings_.composed()) {
      const Rank* const inner = pairings_.raise_table(ends, kind == link ? b : a);
      const Rank* const outer = kind == link ? pairings_.link_table(ends, a) : pairings_.lower_table(ends, b);
      for_each([&](std::size_t rank) { return placed(outer[inner[rank]]); });
    } else if (const ShortRank* const table = pairings_.composed_table(rewiring);
               kind == link && closed != no_pairing) {
      for_each([&](std::size_t rank) { return placed(table[rank]); });
    } else {
      for_each([&](std::size_t rank) { return to + table[rank]; });
    }
  }

 private:
  bool is_worth_dividing(const RankBlock& block) const {
    constexpr int kMostEndsUndivided = 8;
    constexpr std::size_t kFewStates = 64;
    const auto [kind, ends, a, b] = block.rewiring;
    const int most_ends = std::max<int>(ends, block.rewiring.ends_after());
    return most_ends > std::max(kMostEndsUndivided, pairings_.composed()) && kind != RewiringKind::keep &&
           std::max(a, b) < most_ends - 1 && block.last - block.first > kFewStates;
  }
  [[gnu::noinline]] void divide(const Bucket& bucket, const RankBlock& block);

  const Pairings& pairings_;
  std::pmr::vector<RankBlock> blocks_;
};

}  // namespace ktour::frontier
