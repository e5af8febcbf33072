#include "frontier/cut_counts.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>

#include "frontier/branching.hpp"
#include "frontier/pass.hpp"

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

PassTree tree_between(const HalvedGraph& halved, const HubGraph& graph) { return {graph, plan_between(halved, graph)}; }

// Calls `pass` for each part that is likely to fit. A part for which that returns false is split further. False if a
// part is too large even when it can be split no more.
bool for_each_pass(const PassTree& tree, double room, const std::function<bool(const Degrees&, const SweepCost&)>& pass,
                   const Degrees& degrees = {}) {
  constexpr std::size_t kMostFixed = 6;
  const SweepCost cost = whole_cost(tree, tree.root(degrees));
  if (kUsualBytesPerForecast * cost.bytes <= room && pass(degrees, cost)) return true;
  if (degrees.size() == std::min(kMostFixed, tree.splitters().size())) return false;
  const Splitter& splitter = tree.splitters()[degrees.size()];
  for (int degree = splitter.least; degree <= splitter.most; ++degree) {
    if (!for_each_pass(tree, room, pass, degrees + std::to_string(degree))) return false;
  }
  return true;
}

using CountedPatterns = std::vector<std::pair<Pattern, std::uint64_t>>;  // of the far sweep

// Sweeps as a count does, but keeps the sum of each pair of buckets apart. The patterns come in several lists.
std::vector<CountedPatterns> count_patterns(const PassTree& tree, const Degrees& degrees, SweepWorkspace& workspace,
                                            const Control& control) {
  Pass pass = Pass::begin(tree, workspace, degrees);
  StageWork work;
  for (; !tree.is_at_meeting(pass.node); control.throw_if_stopped()) {
    pass.advance(tree, tree.next_side(pass.node), workspace, work, pause_if_stopped(control));
  }
  workspace.drop_scratch();
  const Seam seam = Pass::seam(tree);
  workspace.partition_for_meeting(seam, pass.sifted(tree, kNear), pass.sifted(tree, kFar), work);
  std::vector<CountedPatterns> counted(work.partitions);
  workspace.share_out(work, pause_if_stopped(control), [&](int worker, std::uint32_t partition) {
    MeetInTheMiddle& meeting = workspace.meeting(worker);
    meeting.meet(seam, (*work.near)[partition], (*work.far)[partition], false, {}, [&](Pattern far) {
      if (const mpz_class sum = meeting.take_sum(); sum != 0) counted[partition].emplace_back(far, sum.get_ui());
    });
  });
  control.throw_if_stopped();
  return counted;
}

}  // namespace

CutCountCost cost_of_cut_counts(const HalvedGraph& halved, double room) {
  constexpr double kSecondsToSetUp = 1e-3;
  CutCountCost sum{kSecondsToSetUp};
  const auto add = [&](const Degrees& /*fixed*/, const SweepCost& cost) {
    sum = {sum.seconds + cost.seconds(), std::max(sum.bytes, kUsualBytesPerForecast * cost.bytes)};
    return true;
  };
  const HubGraph graph(cycles_of(halved));
  return graph.plain_count() || for_each_pass(tree_between(halved, graph), room, add) ? sum : CutCountCost{INFINITY};
}

void count_by_cut(const HalvedGraph& halved, double room, const TakeCutCount& take, const Control& control) {
  constexpr double kForTables = 0.85;  // the rest is for the counted patterns
  const HubGraph graph(cycles_of(halved));
  if (graph.plain_count()) return;
  const PassTree tree = tree_between(halved, graph);
  const std::vector<std::pair<Vertex, int>> slots(tree.sweep(kFar).last_slots().begin(),
                                                  tree.sweep(kFar).last_slots().end());
  const bool fits = for_each_pass(tree, room, [&](const Degrees& fixed, const SweepCost& cost) {
    std::vector<CountedPatterns> counted;
    try {
      SweepWorkspace workspace(kForTables * room, cost.bytes, active_isa());
      counted = count_patterns(tree, fixed, workspace, control);
    } catch (const std::bad_alloc&) {
      return false;
    }
    tbb::parallel_for(std::size_t{0}, counted.size(), [&](std::size_t list) {
      std::vector<std::uint8_t> degrees(halved.vertices);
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
