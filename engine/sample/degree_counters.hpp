// The state of a sweep that keeps only degrees, and forgets how the vertices are connected: a few small counters.
//
// Each receiver counts its edges, and must reach 2. One more counter goes up for each chooser that is an end, and one
// goes down for each receiver that is. Every choice thus adds exactly 2 in all, so the counters' sum is known at every
// cut between two levels. Each counter also has a range at each cut: the values that earlier levels can have given it,
// and from which later levels can still reach its goal. A pattern gives each counter a value in its range, with the
// right sum.
#pragma once

#include <vector>

#include "sample/colour_sweep.hpp"

namespace ktour::sampling {

// A receiver's counter has its node's number. The two for ends follow the nodes.
inline int chooser_ends_counter(const ColourSweep& sweep) { return sweep.nodes(); }
inline int receiver_ends_counter(const ColourSweep& sweep) { return sweep.nodes() + 1; }

// What a level does to one counter: its range before and after, and what each choice adds.
struct Touch {
  int counter = 0;
  DegreeRange before, after;
  std::vector<int> gains;
};

// A counter that has more than one possible value.
struct OpenCounter {
  int counter = 0;
  DegreeRange range;
};

// The counters between two levels.
struct SweepCut {
  std::vector<OpenCounter> open;
  int surplus = 0;  // the sum of the open counters, less the least values of their ranges

  // Infinite if the open counters are far too many for any table.
  double patterns() const;
};

struct DegreeCounters {
  explicit DegreeCounters(const ColourSweep& sweep);

  int counters = 0;
  bool possible = true;                     // false if some counter cannot reach its goal; `cuts` may then be empty
  std::vector<std::vector<Touch>> touches;  // for each level
  std::vector<SweepCut> cuts;               // before each level, and after the last

  double patterns() const;
};

struct NarrowestSweep {
  ColourSweep sweep;
  DegreeCounters degrees;
};

// The problem's sweep with the fewest patterns or, if all have too many, with the fewest open counters.
NarrowestSweep narrowest_sweep(const Problem& problem);

}  // namespace ktour::sampling
