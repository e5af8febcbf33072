#include "frontier/portions.hpp"

#include <algorithm>
#include <cmath>

namespace ktour::frontier {
namespace {

constexpr std::size_t kMostQuotas = 9;

// One part for each degree of the vertex. A portion that is its own mirror image is split at the vertex's image too, so
// that each part is either its own image again, or the image of another, which then need not be counted.
std::vector<Portion> parts_by(const Plan& plan, const Portion& portion, Vertex vertex) {
  const bool is_symmetric = is_mirrored(plan, portion.quotas) && plan.cut == plan.order.mirrored;
  const Vertex image = is_symmetric ? plan.order.mirror[vertex] : vertex;
  std::vector<Portion> parts;
  for (int degree = 0; degree <= 2; ++degree) {
    for (int image_degree = 0; image_degree <= 2; ++image_degree) {
      if ((image == vertex && image_degree != degree) || (is_symmetric && degree + image_degree > 2)) continue;
      Portion& part = parts.emplace_back(portion);
      part.quotas[vertex] = degree;
      part.quotas[image] = image_degree;
      if (is_symmetric && degree + image_degree < 2) part.copies = 2;
    }
  }
  return parts;
}

struct Split {
  std::vector<Portion> parts;  // the largest last
  double seconds = 0;          // of them all
  double bytes = 0;            // of the largest
  double bytes_at_stage = 0;
};

// Stages are numbered from the last here, because a mirrored pass has fewer at the start.
Split priced_split(const Graph& graph, const Plan& plan, const Portion& portion, Vertex vertex, std::size_t from_last) {
  Split split;
  std::vector<std::pair<Cost, Portion>> priced;
  for (const Portion& part : parts_by(plan, portion, vertex)) {
    const std::vector<Cost> costs = costs_of(Stages(graph, plan, part.quotas));
    const Cost total = priced.emplace_back(total_of(costs), part).first;
    split.seconds += total.seconds;
    split.bytes = std::max(split.bytes, total.bytes);
    split.bytes_at_stage = std::max(split.bytes_at_stage, costs.rbegin()[static_cast<std::ptrdiff_t>(from_last)].bytes);
  }
  std::ranges::sort(priced, {}, [](const auto& part) { return part.first.bytes; });
  for (auto& [cost, part] : priced) {
    part.share *= cost.seconds / split.seconds;
    split.parts.push_back(std::move(part));
  }
  return split;
}

Split best_split(const Graph& graph, const Plan& plan, const Portion& portion, std::size_t stage) {
  if (portion.quotas.size() >= kMostQuotas) return {};
  const Stages stages(graph, plan, portion.quotas);
  // Losing the mirror costs a third table, which later splits make up for.
  const double most_bytes = costs_of(stages)[stage].bytes * (stages.mirrored ? 1.3 : 0.98);
  Split best;
  for (const auto& [vertex, slot] : stages.near_slots) {
    if (portion.quotas.contains(vertex)) continue;
    Split split = priced_split(graph, plan, portion, vertex, stages.join() - stage);
    if (split.bytes_at_stage >= most_bytes) continue;
    const auto price = [](const Split& of) { return of.seconds * of.bytes * of.bytes_at_stage; };
    if (best.parts.empty() || price(split) < price(best)) best = std::move(split);
  }
  return best;
}

}  // namespace

std::vector<Portion> split(const Graph& graph, const Plan& plan, const Portion& portion, std::size_t stage) {
  return best_split(graph, plan, portion, stage).parts;
}

// It follows the largest part down, and takes the others to split alike.
CostInPasses cost_within(const Graph& graph, const Plan& plan, double budget) {
  CostInPasses least{{0, INFINITY}};
  double passes = 1, seconds = 0;
  for (Portion portion;;) {
    const std::vector<Cost> costs = costs_of(Stages(graph, plan, portion.quotas));
    const Cost cost = total_of(costs);
    if (portion.quotas.empty()) seconds = cost.seconds;
    if (cost.bytes < least.cost.bytes) least = {{seconds, cost.bytes, cost.states}, passes};
    if (cost.bytes <= budget) return least;
    const Split parts =
        best_split(graph, plan, portion, std::ranges::max_element(costs, {}, &Cost::bytes) - costs.begin());
    if (parts.parts.empty()) return least;
    passes *= static_cast<double>(parts.parts.size());
    seconds *= parts.seconds / cost.seconds;
    portion = parts.parts.back();
  }
}

}  // namespace ktour::frontier
