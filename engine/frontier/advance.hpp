// One step of a sweep, for one shard of a table.
//
// A step leaves the degrees outside its star alone, so buckets that agree there make up a closed group: all that flows
// into a new bucket comes from one shard. Each new bucket is summed in an array indexed by rank, which stays in the
// cache, and is written once.
#pragma once

#include <span>

#include "base/base.hpp"
#include "frontier/shards.hpp"

namespace ktour::frontier {

// One worker's scratch space.
class alignas(64) Advancer {
 public:
  // No array that is indexed by rank gets more than `most_ranks` elements.
  Advancer(Pool& pool, const Pairings& pairings, Isa isa, std::size_t most_ranks);

  static Shards::Key key_for(const Step& step);
  void advance(const Step& step, std::span<const Bucket> shard, TablePart& out);

 private:
  // A bucket's states, on their way into a new bucket.
  struct Inflow {
    Pattern to;
    Rewiring rewiring;
    std::uint32_t source;
    std::uint32_t next;  // into the same bucket
  };

  void find_inflows(const Step& step);
  template <class Visit>
  void for_each_inflow(std::uint32_t first, const Visit& visit) const;
  template <class Tag>
  void merge(std::uint32_t first, TablePart& out);
  template <class Tag>
  std::size_t take_seen_ranks(Rank limit);
  std::size_t sort_ranks(std::uint32_t first, Rank limit);
  template <class PlaceOf>
  void add_limbs(std::uint32_t first, std::uint32_t limb, const PlaceOf& place_of);

  const Pairings& pairings_;
  Isa isa_;
  std::size_t most_ranks_;
  std::span<const Bucket> shard_;
  PatternIndex index_;
  Block<Inflow> inflows_;
  Block<std::uint32_t> firsts_;  // an inflow of each new bucket
  std::size_t new_buckets_ = 0;
  Block<Rank> ranks_;
  std::pmr::vector<std::uint64_t> sums_;  // these two are all zero between buckets
  std::pmr::vector<std::uint8_t> seen_;
};

}  // namespace ktour::frontier
