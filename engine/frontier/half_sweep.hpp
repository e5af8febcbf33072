// One of a plan's two sweeps: its steps, and what they decide of each splitter.
#pragma once

#include <memory>
#include <string>

#include "frontier/plan/plan.hpp"

namespace ktour::frontier {

// For each of a plan's splitters, a digit for its degree, or kOpen.
using Degrees = std::string;
inline constexpr char kOpen = '-';

// The degree of the vertex that has this slot after so many steps.
struct InnerDegree {
  int slot = 0;
  std::size_t steps = 0;
  int degree = 0;
};

// The part of a sweep with these degrees (portions.hpp).
struct Portion {
  std::vector<InnerDegree> degrees;
  double seconds = 0;  // by the forecast
};

class HalfSweep {
 public:
  // With a mirror, the far sweep takes the first steps of the near one, and only its vertices have other names.
  HalfSweep(const HubGraph& graph, const SweepPlan& plan, Side side, const HalfSweep* near = nullptr);

  const std::vector<StarStep>& steps() const { return schedule_->steps; }
  const std::map<Vertex, int>& last_slots() const { return last_slots_; }

  // Both are about the table after so many steps. A splitter is ripe if the next step leaves none of its edges open.
  bool is_ripe(std::size_t splitter, std::size_t steps) const { return tracks_[splitter].decided_at <= steps + 1; }
  Sieve sieve(const Degrees& degrees, std::size_t steps, const Portion& portion = {}) const;

  // A step after the last, which decides no edge. It adds up the buckets that have the same pattern.
  StarStep adding_step() const;

 private:
  struct SplitterTrack {
    int slot = 0;
    std::vector<std::size_t> edges;  // the step that decides each of them
    std::size_t decided_at = SIZE_MAX;
  };

  // Sets of vertices as slots, and for each the steps that decide it and all before it.
  template <class Vertices>
  struct ComparedSets {
    std::vector<Vertices> slots;
    std::vector<std::size_t> decided_at;

    void add(Vertices vertices, const SweepPlan& plan, const std::vector<SplitterTrack>& tracks);
    std::span<const Vertices> decided(std::size_t steps) const;
  };

  Side side_;
  std::shared_ptr<const EdgeSchedule> schedule_;
  std::map<Vertex, int> last_slots_;
  std::vector<SplitterTrack> tracks_;
  ComparedSets<FoldOrbit> orbits_;
  ComparedSets<MirrorPair> pairs_;
};

}  // namespace ktour::frontier
