#include "frontier/subproblems.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "frontier/fold.hpp"

namespace ktour::frontier {
namespace {

// A typical pass: it follows one path down the tree of splits, and gives the splitters the wanted degrees in turn. The
// passes share out the last tables without overlap, so the time of one pass's meeting tells how many passes there are.
SamplePass sample_pass(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const PassGoal& goal,
                       std::span<const int> wanted_degrees, double most_seconds) {
  constexpr double kMostRepeats = 300, kRareShare = 1.0 / 8, kClearlySmaller = 0.97;
  const auto with_meet_seconds = [&](const FixedDegrees& degrees) {
    const std::vector<PassCost> costs = costs_of(Stages(graph, plan, degrees));
    return std::pair(SamplePass{degrees, total_of(costs).within(goal.bytes)}, costs.back().seconds);
  };
  auto [pass, meeting] = with_meet_seconds(fixed);
  const double whole_meeting = awaits_fold(plan, fixed) ? meeting / kFoldGain : meeting;
  most_seconds = std::min(most_seconds, kMostRepeats * pass.seconds());
  SamplePass nearest = pass;
  for (const Splitter& splitter : plan.splitters) {
    if (pass.meets(goal) && !awaits_fold(plan, pass.fixed)) break;
    FixedDegrees degrees = pass.fixed;
    if (degrees.contains(splitter.vertex)) continue;
    // If the wanted degree is rare, another is taken. The hub wants 2, since that makes the largest tables.
    const int wanted = splitter.vertex == graph.hub() ? 2 : wanted_degrees[degrees.size() % wanted_degrees.size()];
    const double rare = kRareShare * std::exchange(meeting, 0);
    for (int tried = 0; tried < 3 && meeting < rare; ++tried) {
      const int degree = degrees[splitter.vertex] = (wanted + tried) % 3;
      if (degree < splitter.least || degree > splitter.most) continue;
      if (auto part = with_meet_seconds(degrees); part.second > meeting) std::tie(pass, meeting) = std::move(part);
    }
    pass.passes = std::max(1.0, whole_meeting / meeting);
    if (awaits_fold(plan, pass.fixed)) continue;
    if (awaits_fold(plan, nearest.fixed)) nearest = pass;
    if (pass.seconds() > most_seconds) break;
    if (pass.meets(goal) || pass.cost.bytes < kClearlySmaller * nearest.cost.bytes) nearest = pass;
  }
  return nearest;
}

SamplePass heaviest_pass(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, double enough_bytes) {
  const FixedDegrees folded = largest_folded(plan, fixed);
  SamplePass pass{folded, cost_of_pass(graph, plan, folded).within(enough_bytes)};
  while (pass.cost.bytes > enough_bytes) {
    const std::vector<Subproblem> parts = parts_of(plan, {pass.fixed});
    if (parts.empty()) break;
    pass = {};
    for (const Subproblem& part : parts) {
      if (const PassCost cost = cost_of_pass(graph, plan, part.fixed).within(enough_bytes);
          cost.bytes > pass.cost.bytes)
        pass = {part.fixed, cost};
    }
  }
  return pass;
}

}  // namespace

std::vector<Splitter> splitters_of(const HubGraph& graph, const SweepPlan& plan) {
  const std::vector<Star>& stars = plan.order.stars;
  const auto cut = static_cast<std::ptrdiff_t>(plan.cut);
  const std::vector<EdgeTally> near = tally_of(graph, std::span(stars).first(plan.cut));
  const std::vector<EdgeTally> far = tally_of(graph, std::vector(stars.rbegin(), stars.rend() - cut));
  std::vector<Splitter> splitters;
  for (const Vertex vertex : graph.vertices()) {
    const auto [least, most] = near[vertex].gain.towards(2, far[vertex].gain);
    if (least < most) splitters.push_back({vertex, least, most});
  }
  std::ranges::sort(splitters, {}, [&](const Splitter& splitter) {
    const Vertex vertex = splitter.vertex, image = plan.has_mirrored_cut() ? plan.order.mirror[vertex] : vertex;
    return std::tuple(vertex == graph.hub(), near[vertex].last_step + far[vertex].last_step, std::min(vertex, image),
                      vertex);
  });
  return splitters;
}

// A subproblem that is its own mirror image is split at a vertex and its image together. Each part is then its own
// image again, or one of two images with the same count.
std::vector<Subproblem> parts_of(const SweepPlan& plan, const Subproblem& subproblem) {
  if (awaits_fold(plan, subproblem.fixed)) return folded_parts(plan, subproblem);
  const auto next = std::ranges::find_if(
      plan.splitters, [&](const Splitter& splitter) { return !subproblem.fixed.contains(splitter.vertex); });
  if (next == plan.splitters.end()) return {};
  const bool is_symmetric = plan.has_mirrored_cut() && is_mirrored(plan, subproblem.fixed);
  const Vertex vertex = next->vertex, image = is_symmetric ? plan.order.mirror[vertex] : vertex;
  std::vector<Subproblem> parts;
  for (int degree = next->least; degree <= next->most; ++degree) {
    for (int image_degree = 0; image_degree <= 2; ++image_degree) {
      if (image == vertex && image_degree != degree) continue;
      if (is_symmetric && (image_degree < 2 - next->most || degree + image_degree > 2)) continue;
      Subproblem& part = parts.emplace_back(subproblem);
      part.fixed[vertex] = degree;
      part.fixed[image] = image_degree;
      if (is_symmetric && degree + image_degree < 2) part.copies *= 2;
    }
  }
  return parts;
}

PassCost cost_of_pass(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                      const Portions& portions) {
  return total_of(costs_of(Stages(graph, plan, fixed, portions)));
}

bool is_better_split(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                     const PassCost& in_portions, double bytes) {
  const std::vector<Subproblem> parts = parts_of(plan, {fixed});
  if (parts.empty()) return false;
  if (in_portions.bytes > bytes) return true;
  double seconds = 0;
  for (const Subproblem& part : parts) seconds += cost_of_pass(graph, plan, part.fixed).within(bytes).seconds;
  return seconds < in_portions.seconds;
}

std::vector<Subproblem> split(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem) {
  std::vector<std::pair<PassCost, Subproblem>> priced;
  double seconds = 0;
  for (const Subproblem& part : parts_of(plan, subproblem)) {
    seconds += priced.emplace_back(cost_of_pass(graph, plan, part.fixed), part).first.seconds;
  }
  std::ranges::stable_sort(priced, {}, [](const auto& part) { return part.first.bytes; });
  std::vector<Subproblem> parts;
  for (auto& [cost, part] : priced) {
    part.share *= cost.seconds / seconds;
    parts.push_back(std::move(part));
  }
  return parts;
}

// Systematic sampling: the subproblems tile the range from 0 to `samples`, each as wide as its share, and a pass is
// taken once for each whole number in its tile.
std::vector<SamplePass> spread_passes(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                                      const PassGoal& goal, int samples) {
  constexpr double kLargestOverMean = 1.5;
  std::vector<SamplePass> passes;
  double end = 0.5;
  for (std::vector<Subproblem> left{{fixed, 1, static_cast<double>(samples)}}; !left.empty();) {
    const Subproblem next = std::move(left.back());
    left.pop_back();
    if (const double hits = std::floor(end + next.share) - std::floor(end); hits > 0) {
      const bool is_too_long = next.share * goal.passes > kLargestOverMean * samples && !parts_of(plan, next).empty();
      const PassCost whole = cost_of_pass(graph, plan, next.fixed), cost = whole.within(goal.bytes);
      if (is_too_long || awaits_fold(plan, next.fixed) ||
          (whole.bytes > goal.bytes && is_better_split(graph, plan, next.fixed, cost, goal.bytes))) {
        std::ranges::move(split(graph, plan, next), std::back_inserter(left));
        continue;
      }
      passes.push_back({next.fixed, cost, hits / next.share});
    }
    end += next.share;
  }
  return passes;
}

double seconds_of(std::span<const SamplePass> passes) {
  double seconds = 0;
  for (const SamplePass& pass : passes) seconds += pass.seconds();
  return seconds;
}

SamplePass usual_pass(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const PassGoal& goal,
                      double most_seconds) {
  constexpr std::array kUsualDegrees{1, 0, 1, 2};
  return sample_pass(graph, plan, fixed, goal, kUsualDegrees, most_seconds);
}

CostInPasses cost_within(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, const PassGoal& goal,
                         double most_seconds) {
  constexpr std::array kHeavyDegrees{1, 1, 2, 1, 1, 1, 0, 1};
  const SamplePass usual = usual_pass(graph, plan, fixed, goal, 2 * most_seconds);
  CostInPasses cost{usual, usual, usual};
  if (usual.fixed == fixed) return cost;
  cost.heavy = sample_pass(graph, plan, fixed, goal, kHeavyDegrees, INFINITY);
  if (cost.seconds() <= most_seconds) cost.heaviest = heaviest_pass(graph, plan, fixed, goal.bytes);
  return cost;
}

}  // namespace ktour::frontier
