// An order, the cut at which its two sweeps meet, and what that is likely to cost.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "frontier/order.hpp"

namespace ktour::frontier {

struct Plan {
  Order order;
  std::size_t cut = 0;  // the near sweep decides the stars before this one
};

// Whether the far sweep, under these degrees at the cut, is the mirror image of the near one's first steps.
bool is_mirrored(const Plan& plan, const Quotas& quotas);

// The stages of one pass: the far sweep's steps, the near sweep's, and the join.
struct Stages {
  Stages(const Graph& graph, const Plan& plan, const Quotas& quotas);

  std::size_t join() const { return steps.size(); }

  std::vector<Step> steps;
  std::size_t far_steps = 0;
  bool mirrored = false;  // the near sweep carries on from the far one's table, not from the start
  std::map<Vertex, int> near_slots, far_slots;
  int most_ends = 0;  // that the widest frontier has room for
};

struct Cost {
  double seconds = 0;  // on one thread
  double bytes = 0;
  double states = 0;  // in the largest table
};

// For each stage.
std::vector<Cost> costs_of(const Stages& stages);
Cost total_of(const std::vector<Cost>& costs);

}  // namespace ktour::frontier
