// A count of Hamiltonian cycles, broken down by the degrees that the vertices get from one half of the edges.
//
// If the two sweeps meet between the halves, each pair of buckets that meets is one such pattern of degrees.
#pragma once

#include <array>
#include <functional>
#include <set>

#include "base/base.hpp"
#include "graph/sweep.hpp"

namespace ktour::frontier {

struct HalvedGraph {
  int vertices = 0;
  std::array<std::vector<Star>, 2> halves;  // every edge once; each half from the outside in
  std::set<Edge> required;
};

struct CutCountCost {
  double seconds = 0;  // on one thread; infinite if no number of passes fits
  double bytes = 0;
};

CutCountCost cost_of_cut_counts(const HalvedGraph& halved, double room);

// Gets a pattern that has cycles, from any thread. The degrees are by vertex, and are those from the second half. They
// are set only for the vertices that both halves reach.
using TakeCutCount = std::function<void(std::span<const std::uint8_t> degrees, std::uint64_t cycles)>;

// Throws Stopped, or ResourceError if `room` bytes are too few.
void count_by_cut(const HalvedGraph& halved, double room, const TakeCutCount& take, const Control& control);

}  // namespace ktour::frontier
