#include "frontier/cut_counts.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>

#include "frontier/pass.hpp"
#include "frontier/subproblems.hpp"

namespace ktour::frontier {
namespace {

Problem cycles_of(const HalvedGraph& graph) {
  std::vector<std::string> names(graph.vertices);
  std::vector<Edge> edges;
  for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) names[vertex] = std::to_string(vertex);
  for (const std::vector<Star>& half : graph.halves) {
    for (const Star& star : half) {
      for (const Vertex tip : star.tips) edges.emplace_back(star.centre, tip);
    }
  }
  return {.board = Board::of_graph(std::move(names), edges), .closed = true, .required = graph.required};
}

// On a whole board, numbering the vertices backwards is the half turn. The far sweep is then a part of the near one.
SweepPlan plan_between(const HalvedGraph& halved, const HubGraph& graph) {
  const auto& [near, far] = halved.halves;
  SweepPlan plan{{.stars = near}, near.size()};
  plan.order.stars.insert(plan.order.stars.end(), far.rbegin(), far.rend());
  Permutation mirror(graph.id_limit(), graph.hub());
  std::iota(mirror.rbegin() + 1, mirror.rend(), 0);
  const auto are_images = [&](const Star& one, const Star& other) { return mirror[one.centre] == other.centre; };
  if (far.size() <= near.size() && std::equal(far.begin(), far.end(), near.begin(), are_images) &&
      graph.is_automorphism(mirror)) {
    plan.order.mirror = std::move(mirror);
    plan.order.mirrored = far.size();
  }
  plan.splitters = splitters_of(graph, plan);
  return plan;
}

class CutPasses {
 public:
  CutPasses(const HalvedGraph& halved, double room)
      : graph_(cycles_of(halved)), plan_(plan_between(halved, graph_)), room_(room) {}

  // Calls `pass` for each part that is likely to fit. A part for which that returns false is split further. False if
  // a part is too large even when it can be split no more.
  bool for_each_pass(const std::function<bool(const Stages&, const PassCost&)>& pass, FixedDegrees fixed = {}) const {
    constexpr std::size_t kMostFixed = 6;
    if (graph_.plain_count()) return true;
    const Stages stages(graph_, plan_, fixed);
    const PassCost cost = total_of(costs_of(stages));
    if (kUsualBytesPerForecast * cost.bytes <= room_ && pass(stages, cost)) return true;
    if (fixed.size() == std::min(kMostFixed, plan_.splitters.size())) return false;
    const Splitter& splitter = plan_.splitters[fixed.size()];
    for (int degree = splitter.least; degree <= splitter.most; ++degree) {
      fixed[splitter.vertex] = degree;
      if (!for_each_pass(pass, fixed)) return false;
    }
    return true;
  }

 private:
  HubGraph graph_;
  SweepPlan plan_;
  double room_;
};

using CountedPatterns = std::vector<std::pair<Pattern, std::uint64_t>>;  // of the far sweep

// Sweeps as a count does, but keeps the sum of each pair of buckets apart. The patterns come in several lists.
std::vector<CountedPatterns> count_patterns(const Stages& stages, PassWorkspace& workspace, const Control& control) {
  PassState tables;
  {
    Pass pass(workspace, stages);
    pass.work([&](double /*share*/, bool /*is_first_worker*/) {
      return control.stop_requested() || pass.state().stage == stages.meeting();
    });
    control.throw_if_stopped();
    tables = pass.state();
  }
  const Seam seam(stages.near_slots, stages.far_slots);
  const std::uint32_t partitions = std::max(Partitions::count_for(*tables.current), Partitions::count_for(*tables.far));
  const Partitions near(workspace.pool, *tables.current, partitions, [](Pattern pattern) { return pattern; });
  const Partitions far(workspace.pool, *tables.far, partitions, [&](Pattern pattern) { return seam.match(pattern); });
  std::vector<CountedPatterns> counted(partitions);
  std::atomic<std::uint32_t> next = 0;
  tbb::parallel_for(0, std::min<int>(workspace.workers, static_cast<int>(partitions)), [&](int /*worker*/) {
    MeetInTheMiddle meeting(workspace.pool, workspace.pairings, workspace.isa);
    PatternIndex index(workspace.pool);
    for (std::uint32_t partition = 0; (partition = next++) < partitions;) {
      control.throw_if_stopped();
      const std::span<const Bucket> buckets = near[partition];
      const auto pattern_of = [&](std::uint32_t i) { return buckets[i].pattern; };
      index.clear(buckets.size());
      for (std::uint32_t i = 0; i < buckets.size(); ++i) index.find(buckets[i].pattern, pattern_of) = i;
      for (const Bucket& bucket : far[partition]) {
        const std::uint32_t found = index.find(seam.match(bucket.pattern), pattern_of);
        if (found == PatternIndex::kNone) continue;
        meeting.meet(seam, buckets.subspan(found, 1), {&bucket, 1}, false);
        if (const mpz_class sum = meeting.take_sum(); sum != 0)
          counted[partition].emplace_back(bucket.pattern, sum.get_ui());
      }
    }
  });
  return counted;
}

}  // namespace

CutCountCost cost_of_cut_counts(const HalvedGraph& graph, double room) {
  constexpr double kSecondsToSetUp = 1e-3;
  CutCountCost sum{kSecondsToSetUp};
  const bool fits = CutPasses(graph, room).for_each_pass([&](const Stages& /*stages*/, const PassCost& cost) {
    sum = {sum.seconds + cost.seconds, std::max(sum.bytes, kUsualBytesPerForecast * cost.bytes)};
    return true;
  });
  return fits ? sum : CutCountCost{INFINITY};
}

void count_by_cut(const HalvedGraph& graph, double room, const TakeCutCount& take, const Control& control) {
  constexpr double kForTables = 0.85;  // the rest is for the counted patterns
  const bool fits = CutPasses(graph, room).for_each_pass([&](const Stages& stages, const PassCost& cost) {
    std::vector<CountedPatterns> counted;
    try {
      PassWorkspace workspace(kForTables * room, cost.bytes, active_isa());
      counted = count_patterns(stages, workspace, control);
    } catch (const std::bad_alloc&) {
      return false;
    }
    const std::vector<std::pair<Vertex, int>> slots(stages.far_slots.begin(), stages.far_slots.end());
    tbb::parallel_for(std::size_t{0}, counted.size(), [&](std::size_t list) {
      std::vector<std::uint8_t> degrees(graph.vertices);
      for (const auto& [pattern, cycles] : counted[list]) {
        for (const auto& [vertex, slot] : slots) degrees[vertex] = static_cast<std::uint8_t>(pattern.degree(slot));
        take(degrees, cycles);
      }
    });
    return true;
  });
  if (!fits) throw ResourceError("the tables that number these tours do not fit under the cap; raise ‹memory›");
}

}  // namespace ktour::frontier
