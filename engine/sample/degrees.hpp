// What a sweep must remember if it forgets how squares are connected: a few small counters.
//
// Each receiver counts its moves, and must reach 2. One more counter goes up for each chooser that is an end, and one
// goes down for each receiver that is. So every choice adds exactly 2 in all, and between two turns the counters' sum
// is known. Each counter is also confined to a span: what the turns before can have added, and the turns after can
// still make up. A pattern is a value for each counter within its span, with the right sum.
#pragma once

#include <vector>

#include "sample/sweep.hpp"

namespace ktour::sampling {

// A receiver's counter has its node's number. The two for ends follow the nodes.
inline int chooser_ends_counter(const Sweep& sweep) { return sweep.nodes(); }
inline int receiver_ends_counter(const Sweep& sweep) { return sweep.nodes() + 1; }

struct Span {
  int least = 0, most = 0;

  int values() const { return most - least + 1; }
  bool holds(int value) const { return value >= least && value <= most; }
};

// What a turn does to one counter.
struct Touch {
  int counter = 0;
  Span before, after;
  std::vector<int> gains;  // for each choice
};

// A counter that has more than one possible value.
struct OpenCounter {
  int counter = 0;
  Span span;
};

// The place between two turns.
struct Cut {
  std::vector<OpenCounter> open;
  int surplus = 0;  // what the open counters hold, in all, above the least of their spans

  // Infinite if the open counters are far too many for any table.
  double patterns() const;
};

struct Degrees {
  explicit Degrees(const Sweep& sweep);

  int counters = 0;
  bool possible = true;                     // if not, some counter cannot reach its goal, and the rest is unset
  std::vector<std::vector<Touch>> touches;  // for each turn
  std::vector<Cut> cuts;                    // before each turn, and after the last

  double patterns() const;
};

struct NarrowestSweep {
  Sweep sweep;
  Degrees degrees;
};

// Of the problem's sweeps, the one with the fewest patterns; where they all have too many, the fewest open counters.
NarrowestSweep narrowest_sweep(const Problem& problem);

}  // namespace ktour::sampling
