// Uniform tours from degree patterns alone.
//
// A row of choices that takes every counter to its goal is a 2-factor: disjoint cycles, and one path if the tour is
// open, that together visit every vertex. The table weighs each pattern by the 2-factors that complete it, so a walk
// through it draws a 2-factor uniformly. The walk is given up as soon as a cycle closes too early, and the walks that
// remain are the tours, all equally likely. Without the connections, the table is dense: four bytes a pattern.
#pragma once

#include <vector>

#include "sample/half_patterns.hpp"
#include "sample/sampling_table.hpp"

namespace ktour::sampling {

class DegreeTable final : public SamplingTable {
 public:
  // The memory that building the table takes at most. It is quick to work out.
  static double bytes_for(const DegreeCounters& degrees);

  // `degrees` must be the sweep's, and possible. Throws ResourceError at once if the table would pass the memory cap.
  DegreeTable(ColourSweep sweep, const DegreeCounters& degrees, const MemoryAllowance& allowance);

  void attempt(std::span<Attempt> attempts) const override;
  double bytes() const override { return bytes_; }

 private:
  // The patterns of a cut, and their links through the next level. A pattern has two halves, outer and inner
  // (half_patterns.hpp), and its weight stands at start[outer] + inner.
  struct PatternLayer {
    HalfPatterns outer, inner;
    int surplus = 0;
    std::vector<std::int64_t> start;
    std::size_t patterns = 0;
    HalfLinks outer_links, inner_links;

    void number_patterns();
  };
  class DegreeWalks;

  // Sets the weights of the cut before a level, and returns the greatest.
  Weight weigh(int level, const Control& control);

  ColourSweep sweep_;
  double bytes_;
  std::vector<PatternLayer> layers_;
};

}  // namespace ktour::sampling
