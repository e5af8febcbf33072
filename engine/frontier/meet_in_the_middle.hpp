// Where the two sweeps meet: the sum of near count * far count over all pairs of states that make one cycle together.
//
// Two states fit if their degrees add up to 2 at every vertex and their pairings form a single loop. With four ends,
// (3 0) (2 1) fits (3 1) (2 0), as the loop 3-0-2-1-3, and fits (3 2) (1 0), but makes two loops with itself. Which
// pairings fit is the matchings connectivity matrix of Cygan, Kratsch and Nederlof, "Fast Hamiltonicity checking via
// bases of perfect matchings" (2013).
//
// Testing all pairs of two buckets would take quadratic time. But ranks are sorted, so the near states in which the top
// end has the same partner stand together, and that pair is linked into the whole far bucket only once. Above, linking
// 3 to 0 turns both (3 1) (2 0) and (3 2) (1 0) into the one path (2 1), so their counts merge. The rest is the same
// problem with two ends fewer. Where the near states are many, dense_meet.hpp takes over.
#pragma once

#include <gmpxx.h>

#include <array>
#include <span>
#include <vector>

#include "base/base.hpp"
#include "frontier/partitions.hpp"
#include "frontier/rewire.hpp"
#include "frontier/wide_buckets.hpp"

namespace ktour::frontier {

// How the slots of the near sweep's last frontier match those of the far one's.
class Seam {
 public:
  Seam(const std::map<Vertex, int>& near_slots, const std::map<Vertex, int>& far_slots);

  int width() const { return std::popcount(near_); }

  // The near pattern that completes this far one.
  Pattern match(Pattern far) const;

  // Renumbers the ends of a far bucket's states as its near match numbers them.
  void renumber(const Rewirer& rewirer, Pattern far, std::span<Rank> ranks) const;
  EndMates renumbered(Pattern far, const EndMates& mates) const;

 private:
  std::vector<std::pair<int, int>> slots_;  // near and far, by rising near slot
  Slots near_ = 0;
  std::array<std::array<Slots, 256>, sizeof(Slots)> to_near_{};  // for each byte of a set of far slots
};

// One worker's scratch space and share of the sum.
class alignas(64) MeetInTheMiddle {
 public:
  MeetInTheMiddle(MemoryPool& pool, const Pairings& pairings, Isa isa);

  // Adds the cycles that these buckets make to the sum, each with its near bucket's weight in the sieve. `near` must
  // hold the matches of the patterns in `far`. If both come from one table, each pair of buckets meets once, and is
  // counted for its mirror image too.
  void meet(const Seam& seam, std::span<const Bucket> near, std::span<const Bucket> far, bool one_table,
            const Sieve& sieve, const std::function<void(Pattern far)>& after_each = {});

  // The sum since the last call.
  mpz_class take_sum();

 private:
  __extension__ using LimbProduct = unsigned __int128;

  // The far states that a run of near states meets, with the pairs that the run shares already linked in.
  // If `ranks` is null, `counts` is indexed by rank.
  struct Partners {
    const Rank* ranks;
    const std::uint64_t* counts;
    std::size_t size;
  };
  struct LinkBuffers {
    RawArray<Rank> ranks;
    RawArray<std::uint64_t> counts;
  };

  void meet_buckets(const Seam& seam, const Bucket& far, unsigned copies);
  void meet_wide(const Seam& seam, const Bucket& far, unsigned copies);
  void add_product(std::size_t column, LimbProduct product);
  template <int kEnds>
  void meet_ends(int ends, std::size_t first, std::size_t last, Rank base, Partners partners);
  template <int kEnds>
  void meet_densely(std::size_t first, std::size_t last, Rank base, Partners partners);
  Partners link(int ends, int end, Partners partners);
  void multiply(int ends, std::size_t first, std::size_t last, Rank base, Partners partners);

  MemoryPool& pool_;
  const Pairings& pairings_;
  Rewirer rewirer_;
  Isa isa_;
  PatternIndex index_;
  std::vector<LinkBuffers> scratch_;  // for each number of pairs
  std::pmr::vector<Rank> all_ranks_;  // 0, 1, 2, ...
  RawArray<std::uint64_t> by_rank_;
  const Bucket* near_ = nullptr;
  const Rank* near_ranks_ = nullptr;
  std::vector<LimbProduct> products_;  // by limb of near_: the sum of its products with one limb of the far bucket
  std::vector<LimbProduct> columns_;   // the sum, by limb, before the carries
};

}  // namespace ktour::frontier
