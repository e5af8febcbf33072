// Look-ahead weights: a guess at the number of ways to finish a sweep, as one factor for each counter.
//
// They come from belief propagation, which treats the graph as if it were a tree. Each vertex tells each neighbour the
// odds that their edge is taken, judging by its other edges. A vertex that still needs k edges then gets, as its
// weight, the sum over every k of its undecided edges of the product of their odds. The weights only steer particles,
// whose own weights make up for it, so a bad guess costs precision and never causes bias.
#pragma once

#include <array>
#include <vector>

#include "sample/degree_counters.hpp"

namespace ktour::sampling {

// A counter's weight for each value from 0 to 2. It is 0 only outside the counter's range.
using LookAhead = std::array<double, 3>;

// For each level and each of its touches, the counter's weights after the level.
std::vector<std::vector<LookAhead>> look_aheads_of(const ColourSweep& sweep, const DegreeCounters& degrees);

}  // namespace ktour::sampling
