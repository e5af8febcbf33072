#include "frontier/subproblems.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ktour::frontier {
namespace {

constexpr std::size_t kMostFixed = 9;

bool is_own_image(const SweepPlan& plan, const Subproblem& subproblem) {
  return plan.cut == plan.order.mirrored && is_mirrored(plan, subproblem.fixed);
}

// A subproblem that is its own mirror image is split at a vertex and its image together. Each part is then its own
// image again, or one of two images with the same count.
Vertex partner_of(const SweepPlan& plan, const Subproblem& subproblem, Vertex vertex) {
  return is_own_image(plan, subproblem) ? plan.order.mirror[vertex] : vertex;
}

std::vector<Subproblem> parts_by(const SweepPlan& plan, const Subproblem& subproblem, Vertex vertex) {
  const bool is_symmetric = is_own_image(plan, subproblem);
  const Vertex image = partner_of(plan, subproblem, vertex);
  std::vector<Subproblem> parts;
  for (int degree = 0; degree <= 2; ++degree) {
    for (int image_degree = 0; image_degree <= 2; ++image_degree) {
      if ((image == vertex && image_degree != degree) || (is_symmetric && degree + image_degree > 2)) continue;
      Subproblem& part = parts.emplace_back(subproblem);
      part.fixed[vertex] = degree;
      part.fixed[image] = image_degree;
      if (is_symmetric && degree + image_degree < 2) part.copies = 2;
    }
  }
  return parts;
}

struct PricedSplit {
  std::vector<Subproblem> parts;  // the largest last
  double seconds = 0;             // of them all
};

// Each vertex is judged by the part in which it has degree 1, which has the most pairings.
std::optional<Vertex> best_vertex(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem,
                                  std::size_t stage) {
  const Stages stages(graph, plan, subproblem.fixed);
  // Losing the mirror costs a third table, which later splits make up for.
  const double most_bytes =
      costs_of(stages)[stage].bytes * (stages.mirrored && !is_own_image(plan, subproblem) ? 1.3 : 0.98);
  std::optional<Vertex> best;
  double best_price = INFINITY;
  for (const auto& [vertex, slot] : stages.near_slots) {
    if (subproblem.fixed.contains(vertex)) continue;
    FixedDegrees fixed = subproblem.fixed;
    fixed[vertex] = fixed[partner_of(plan, subproblem, vertex)] = 1;
    const std::vector<PassCost> costs = costs_of(Stages(graph, plan, fixed));
    // Stages are matched from the last, because a mirrored pass has fewer at the start.
    const double bytes = costs[stage + costs.size() - 1 - stages.join()].bytes;
    const PassCost total = total_of(costs);
    if (const double price = total.seconds * total.bytes * bytes; bytes < most_bytes && price < best_price) {
      best = vertex;
      best_price = price;
    }
  }
  return best;
}

PricedSplit best_split(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem, std::size_t stage) {
  const auto vertex = subproblem.fixed.size() < kMostFixed ? best_vertex(graph, plan, subproblem, stage) : std::nullopt;
  if (!vertex) return {};
  PricedSplit split;
  std::vector<std::pair<PassCost, Subproblem>> priced;
  for (const Subproblem& part : parts_by(plan, subproblem, *vertex)) {
    split.seconds += priced.emplace_back(total_of(costs_of(Stages(graph, plan, part.fixed))), part).first.seconds;
  }
  std::ranges::sort(priced, {}, [](const auto& part) { return part.first.bytes; });
  for (auto& [cost, part] : priced) {
    part.share *= cost.seconds / split.seconds;
    split.parts.push_back(std::move(part));
  }
  return split;
}

}  // namespace

std::vector<Subproblem> split(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem,
                              std::size_t stage) {
  return best_split(graph, plan, subproblem, stage).parts;
}

// It splits only the largest part again and again, and assumes that the others would split alike.
CostInPasses cost_within(const HubGraph& graph, const SweepPlan& plan, double budget) {
  CostInPasses least{{0, INFINITY}};
  double passes = 1, seconds = 0;
  for (Subproblem subproblem;;) {
    const std::vector<PassCost> costs = costs_of(Stages(graph, plan, subproblem.fixed));
    const PassCost cost = total_of(costs);
    if (subproblem.fixed.empty()) seconds = cost.seconds;
    if (cost.bytes < least.cost.bytes) least = {{seconds, cost.bytes, cost.states}, passes};
    if (cost.bytes <= budget) return least;
    const PricedSplit parts =
        best_split(graph, plan, subproblem, std::ranges::max_element(costs, {}, &PassCost::bytes) - costs.begin());
    if (parts.parts.empty()) return least;
    passes *= static_cast<double>(parts.parts.size());
    seconds *= parts.seconds / cost.seconds;
    subproblem = parts.parts.back();
  }
}

}  // namespace ktour::frontier
