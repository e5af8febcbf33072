// An order, the cut at which its two sweeps meet, and what that is likely to cost.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "frontier/order.hpp"

namespace ktour::frontier {

// A vertex at the cut, and the degrees that it may have from the near side.
struct Splitter {
  Vertex vertex = 0;
  int least = 0, most = 2;
};

struct SweepPlan {
  EdgeOrder order;
  std::size_t cut = 0;              // the near sweep decides the stars before this one
  std::vector<Splitter> splitters;  // in the order in which passes fix them

  // Whether the mirror swaps the two sides of the cut.
  bool has_mirrored_cut() const { return order.mirrored > 0 && cut == order.mirrored; }
};

// Whether, with these degrees fixed at the cut, the far sweep is the mirror image of the near one's first steps.
bool is_mirrored(const SweepPlan& plan, const FixedDegrees& fixed);

// The stages of one pass: the far sweep's steps, the near sweep's, and the join.
struct Stages {
  Stages(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed);

  std::size_t join() const { return steps.size(); }

  std::vector<StarStep> steps;
  std::size_t far_steps = 0;
  bool mirrored = false;  // the near sweep carries on from the far one's table, not from the start
  std::map<Vertex, int> near_slots, far_slots;
  int most_ends = 0;  // the loose ends that the widest frontier can have
};

// The factor by which a forecast of memory may be too low.
inline constexpr double kMemoryCaution = 1.5;
// The factor that is allowed for when passes are planned, until some have run.
inline constexpr double kUsualBytesPerForecast = 1.2;

inline constexpr double kSecondsToPriceAVertex = 1e-5;

struct PassCost {
  double seconds = 0;  // on one thread
  double bytes = 0;
  double states = 0;  // in the largest table
};

// For each stage.
std::vector<PassCost> costs_of(const Stages& stages);
PassCost total_of(const std::vector<PassCost>& costs);

}  // namespace ktour::frontier
