// Where the two sweeps meet: the sum of the products of the states that make up one cycle together.
//
// Two states fit if their degrees add up to two and their pairings form a single loop. Testing all pairs of two buckets
// would be quadratic. But a bucket's ranks are sorted, so those that give the top end the same partner stand together:
// that pair is linked into the whole other bucket once, where equal results merge, and two ends fewer remain.
#pragma once

#include <gmpxx.h>

#include <array>
#include <span>
#include <vector>

#include "base/base.hpp"
#include "frontier/shards.hpp"

namespace ktour::frontier {

// How the slots of the near sweep's last frontier match those of the far one's.
class Seam {
 public:
  Seam(const std::map<Vertex, int>& near_slots, const std::map<Vertex, int>& far_slots);

  // The near pattern that completes this far one.
  Pattern match(Pattern far) const;

  // Calls visit(rewiring) for each of those that give a far state's ends the numbers of its near match's.
  template <class Visit>
  void for_each_renumbering(Pattern far, const Visit& visit) const;

 private:
  std::vector<std::pair<int, int>> slots_;  // near and far, in rising order
  Slots near_ = 0;
  std::array<std::array<Slots, 256>, sizeof(Slots)> to_near_{};  // for each byte of a set of far slots
};

// One worker's scratch space and share of the sum.
class alignas(64) Joiner {
 public:
  Joiner(Pool& pool, const Pairings& pairings, Isa isa);

  // The shards must hold the same patterns, once the far ones are matched. Where both come from one table, a pair of
  // buckets stands for its mirror image too.
  void join(const Seam& seam, std::span<const Bucket> near, std::span<const Bucket> far, bool one_table);

  // The sum since the last call.
  mpz_class take_sum();

 private:
  __extension__ using Wide = unsigned __int128;

  // Far states, some of whose ends have been linked. Without ranks, there is a count for every rank.
  struct Partners {
    const Rank* ranks;
    const std::uint64_t* counts;
    std::size_t size;
  };
  struct Scratch {
    Block<Rank> ranks;
    Block<std::uint64_t> counts;
  };

  void join_buckets(const Seam& seam, const Bucket& far, unsigned weight);
  template <int kEnds>
  void join_ends(int ends, std::size_t first, std::size_t last, Rank base, Partners partners);
  Partners link(int ends, int end, Partners partners);
  void multiply(int ends, std::size_t first, std::size_t last, Rank base, Partners partners);

  const Pairings& pairings_;
  Isa isa_;
  PatternIndex index_;
  std::vector<Scratch> scratch_;  // for each number of pairs
  const Bucket* near_ = nullptr;
  std::vector<Wide> products_;  // for each limb of near_
  std::vector<Wide> columns_;   // the sum, a limb each, with the carries not yet made
};

}  // namespace ktour::frontier
