// Builds the next table of a sweep from one partition of the current table.
//
// A step changes only the degrees within its star. Buckets are partitioned by all their other degrees, so everything
// that flows into a new bucket comes from one partition. The new bucket is summed in an array indexed by rank, which
// stays in the cache, and is then written once.
#pragma once

#include <span>

#include "base/base.hpp"
#include "frontier/partitions.hpp"
#include "frontier/rewire.hpp"
#include "frontier/wide_buckets.hpp"

namespace ktour::frontier {

// One worker's scratch space.
class alignas(64) LevelBuilder {
 public:
  // A bucket with more than `most_ranks` possible ranks is merged by sorting, which needs less memory.
  LevelBuilder(MemoryPool& pool, const Pairings& pairings, Isa isa, std::size_t most_ranks);

  static PartitionKey key_for(const StarStep& step) { return {~(step.touched | step.parity)}; }
  // Makes only the buckets that pass the sieve.
  void advance(const StarStep& step, const Sieve& sieve, std::span<const Bucket> partition, TablePart& out);

 private:
  // A bucket's states, on their way into a new bucket.
  struct Inflow {
    Pattern to;
    Rewiring rewiring;
    std::uint32_t source;
    std::uint32_t next;  // the next inflow into the same bucket
  };

  void find_inflows(const StarStep& step, const Sieve& sieve);
  template <class Visit>
  void for_each_inflow(std::uint32_t first, const Visit& visit) const;
  void merge(std::uint32_t first, TablePart& out);
  void merge_all_ranks(std::uint32_t first, std::uint32_t source_limbs, TablePart& out);
  void merge_some_ranks(std::uint32_t first, std::uint32_t source_limbs, std::size_t arriving, TablePart& out);
  std::size_t take_seen_ranks(Rank limit);
  std::size_t sort_ranks(std::uint32_t first, Rank limit);
  template <class PlaceOf>
  void add_limbs(std::uint32_t first, std::uint32_t limb, const PlaceOf& place_of);
  template <class PlaceOf>
  bool take_limbs(Limb* row, std::size_t length, const PlaceOf& place_of);

  Rewirer rewirer_;
  Isa isa_;
  std::size_t most_ranks_;
  std::span<const Bucket> partition_;
  PatternIndex index_;
  RawArray<Inflow> inflows_;
  RawArray<std::uint32_t> firsts_;  // the first inflow of each new bucket
  std::size_t new_buckets_ = 0;
  RawArray<Rank> ranks_;
  RawArray<std::uint32_t> seen_words_;    // which words of seen_ have a bit set
  std::pmr::vector<std::uint64_t> sums_;  // this and seen_ are all zero between buckets
  std::pmr::vector<std::uint64_t> seen_;  // a bit for each rank
  WideMerger wide_;
};

}  // namespace ktour::frontier
