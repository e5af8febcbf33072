// Buckets with more than kMostEnds loose ends, whose ranks pass 32 bits.
//
// They hold few of a table's states, so they take a plain and slow way: each pairing is unpacked into an array of
// mates. The high half of each rank is stored after the counts, as if it were their last limb.
#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "frontier/state_table.hpp"

namespace ktour::frontier {

// The other end of the path at each loose end.
using EndMates = std::array<std::uint8_t, kMostSlots>;

inline bool is_wide(Pattern pattern) { return pattern.ends() > kMostEnds; }

// These two also take a bucket that is not wide. The limbs are those of its counts alone.
std::uint32_t count_limbs(const Bucket& bucket);
EndMates mates_of(const Bucket& bucket, std::size_t state);

EndMates mates_of(int ends, std::uint64_t rank);
bool form_one_loop(int ends, const EndMates& one, const EndMates& other);

// Builds a bucket that is wide, or into which a wide one flows.
class WideMerger {
 public:
  explicit WideMerger(MemoryPool& pool) : inflows_(&pool) {}

  // The source must stay where it is until the bucket is written.
  void add(const Bucket& source, Rewiring rewiring);
  void write(Pattern pattern, TablePart& out);

 private:
  struct WideInflow {
    std::uint64_t rank;
    const Bucket* source;
    std::size_t state;
  };

  std::pmr::vector<WideInflow> inflows_;
  std::uint32_t most_limbs_ = 0;
};

}  // namespace ktour::frontier
