// An order, the cut at which its two sweeps meet, and what that is likely to cost.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <vector>

#include "frontier/forecast.hpp"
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
  // Whether the splitters take the highest slots. They are decided early, so later steps change only lower ends, which
  // is quicker (rewire.hpp), and both sweeps number the ends at the cut alike. False only in tables of layout 1.
  bool has_splitters_on_top = true;
  // A reflection that keeps each side of the cut (fold.hpp), and the number of first splitters that it permutes.
  Permutation fold;
  std::size_t folded = 0;

  // Whether the mirror swaps the two sides of the cut.
  bool has_mirrored_cut() const { return order.mirrored > 0 && cut == order.mirrored; }
};

// Whether, with these degrees fixed at the cut, the far sweep is the mirror image of the near one's first steps.
bool is_mirrored(const SweepPlan& plan, const FixedDegrees& fixed);

enum class Side : std::uint8_t { far, near };

// One of a pass's two sweeps.
struct HalfSweep {
  HalfSweep(const SweepPlan& plan, const FixedDegrees& degrees, Side side, Vertex hub);

  EdgeSchedule schedule(const HubGraph& graph, const Portion& portion = {}) const {
    return {graph, stars, fixed, on_top, portion};
  }

  std::vector<Star> stars;
  FixedDegrees fixed;
  std::vector<Vertex> on_top;  // the vertices that take the highest slots
};

// The portions of each sweep (portions.hpp). A sweep that is made whole has none.
struct Portions {
  std::vector<Portion> far, near;
};

// The stages of one pass: the far sweep's steps, the near sweep's, and their meeting.
struct Stages {
  Stages(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const Portions& portions = {});

  std::size_t meeting() const { return steps.size(); }

  std::vector<StarStep> steps;
  std::size_t far_steps = 0;
  bool mirrored = false;  // the near sweep carries on from the far one's table, not from the start
  std::map<Vertex, int> near_slots, far_slots;
  int most_ends = 0;  // the loose ends that the widest frontier can have

  // The stages at which each portion after the first begins and ends. It begins by setting the table so far aside. It
  // ends with a step that decides no edge, and merges that table with its own.
  std::set<std::size_t> restarts;
  std::map<std::size_t, LevelForecast> merges;  // with the forecast for the whole sweep's table

 private:
  // Appends a sweep's steps, and returns the slots of its last frontier.
  std::map<Vertex, int> append(const HubGraph& graph, const HalfSweep& sweep, const std::vector<Portion>& portions);
};

// The factor by which a forecast of memory may be too low.
inline constexpr double kMemoryCaution = 1.5;
// The memory that a pass is taken to need for each byte of its forecast, until some passes have been measured.
inline constexpr double kUsualBytesPerForecast = 1.2;

inline constexpr double kSecondsToPriceAVertex = 1e-5;

struct PassCost {
  double seconds = 0;  // on one thread
  double bytes = 0;
  double states = 0;       // in the largest table
  double least_bytes = 0;  // roughly the least to which portions can bring `bytes`

  // Roughly the cost in portions, if the pass needs them to fit and they suffice.
  PassCost within(double most_bytes) const;
};

// The cost of each stage, and of them all.
std::vector<PassCost> costs_of(const Stages& stages);
PassCost total_of(const std::vector<PassCost>& costs);

}  // namespace ktour::frontier
