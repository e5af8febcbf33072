// A table's buckets, dealt out by a key into shards: the units of work, each small enough for one core's cache.
//
// Buckets with equal keys share a shard. What is in a shard depends on the table's contents alone, never on who wrote
// them, so a checkpoint may say that the first so many shards are done.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "frontier/table.hpp"

namespace ktour::frontier {

class Shards {
 public:
  using Key = std::function<Pattern(Pattern)>;

  static std::uint32_t count_for(const Table& table);

  Shards(Pool& pool, const Table& table, std::uint32_t count, const Key& key);

  std::span<const Bucket> operator[](std::uint32_t shard) const {
    return {buckets_.data() + starts_[shard], buckets_.data() + starts_[shard + 1]};
  }

 private:
  Block<Bucket> buckets_;
  std::pmr::vector<std::size_t> starts_;
};

// Within a shard, a number for each pattern.
class PatternIndex {
 public:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  explicit PatternIndex(Pool& pool) : entries_(pool) {}

  void clear(std::size_t most_patterns) {
    shift_ = std::countl_zero(std::uint64_t{2} * most_patterns + 1);
    mask_ = UINT64_MAX >> shift_;
    std::fill_n(entries_.room_for(mask_ + 1), mask_ + 1, kNone);
  }

  // The pattern's number: kNone until it is set. The index keeps no patterns, but asks for that of a number.
  template <class PatternOf>
  std::uint32_t& find(Pattern pattern, const PatternOf& pattern_of) {
    constexpr std::uint64_t kSpread = 0x9E3779B97F4A7C15;
    for (std::uint64_t at = (pattern.bits() * kSpread) >> shift_;; at = (at + 1) & mask_) {
      std::uint32_t& entry = entries_.data()[at];
      if (entry == kNone || pattern_of(entry) == pattern) return entry;
    }
  }

 private:
  Block<std::uint32_t> entries_;
  int shift_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace ktour::frontier
