// A table's buckets, hashed by a key into partitions. A partition is the unit of work, and fits in one core's cache.
//
// Buckets with equal keys share a partition. Its contents depend on the table alone, never on which worker wrote what,
// so a checkpoint can say that the first n partitions are done.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "frontier/sieve.hpp"
#include "frontier/state_table.hpp"

namespace ktour::frontier {

// The degrees in some slots, or else the pattern that a function makes of all of them.
struct PartitionKey {
  Slots slots = ~Slots{0};
  std::function<Pattern(Pattern)> changed;

  Pattern operator()(Pattern pattern) const {
    return changed ? changed(pattern) : Pattern{pattern.ones & slots, pattern.twos & slots};
  }
};

// The buckets of a table that a sieve does not bar. Those of weight 0 were never made.
struct SiftedTable {
  const StateTable* table;
  Sieve sieve;
};

// A table of only those buckets. Their words stay in the whole table, which must outlive it.
SharedTable excerpt_of(MemoryPool& pool, const SiftedTable& sifted);

class Partitions {
 public:
  static std::uint32_t count_for(const StateTable& table);

  Partitions(MemoryPool& pool, const SiftedTable& sifted, std::uint32_t count, const PartitionKey& key);

  std::span<const Bucket> operator[](std::uint32_t partition) const { return partitions_[partition]; }

 private:
  std::vector<RawArray<Bucket>> pages_;  // of the pool's own size, so that each stage reuses those of the last
  std::pmr::vector<std::span<Bucket>> partitions_;
};

// A hash table from the patterns of one partition to numbers, with open addressing.
class PatternIndex {
 public:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  explicit PatternIndex(MemoryPool& pool) : entries_(pool) {}

  void clear(std::size_t most_patterns) {
    shift_ = std::countl_zero(std::uint64_t{2} * most_patterns + 1);
    mask_ = UINT64_MAX >> shift_;
    std::fill_n(entries_.room_for(mask_ + 1), mask_ + 1, kNone);
  }

  // The pattern's number: kNone until it is set. Patterns are not stored; pattern_of(number) gives them.
  template <class PatternOf>
  std::uint32_t& find(Pattern pattern, const PatternOf& pattern_of) {
    constexpr std::uint64_t kSpread = 0x9E3779B97F4A7C15;
    for (std::uint64_t at = (pattern.bits() * kSpread) >> shift_;; at = (at + 1) & mask_) {
      std::uint32_t& entry = entries_.data()[at];
      if (entry == kNone || pattern_of(entry) == pattern) return entry;
    }
  }

 private:
  RawArray<std::uint32_t> entries_;
  int shift_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace ktour::frontier
