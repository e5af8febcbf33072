#include "frontier/portions.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ktour::frontier {
namespace {

constexpr std::size_t kMostQuotas = 9;

bool is_own_image(const Plan& plan, const Portion& portion) {
  return plan.cut == plan.order.mirrored && is_mirrored(plan, portion.quotas);
}

// A portion that is its own mirror image is split at a vertex and its image together. Then each part is either its own
// image again, or the image of another, which need not be counted.
Vertex partner_of(const Plan& plan, const Portion& portion, Vertex vertex) {
  return is_own_image(plan, portion) ? plan.order.mirror[vertex] : vertex;
}

std::vector<Portion> parts_by(const Plan& plan, const Portion& portion, Vertex vertex) {
  const bool is_symmetric = is_own_image(plan, portion);
  const Vertex image = partner_of(plan, portion, vertex);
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
};

// Each vertex is judged by the part in which it has degree 1, which has the most pairings.
std::optional<Vertex> best_vertex(const Graph& graph, const Plan& plan, const Portion& portion, std::size_t stage) {
  const Stages stages(graph, plan, portion.quotas);
  // Losing the mirror costs a third table, which later splits make up for.
  const double most_bytes =
      costs_of(stages)[stage].bytes * (stages.mirrored && !is_own_image(plan, portion) ? 1.3 : 0.98);
  std::optional<Vertex> best;
  double best_price = INFINITY;
  for (const auto& [vertex, slot] : stages.near_slots) {
    if (portion.quotas.contains(vertex)) continue;
    Quotas quotas = portion.quotas;
    quotas[vertex] = quotas[partner_of(plan, portion, vertex)] = 1;
    const std::vector<Cost> costs = costs_of(Stages(graph, plan, quotas));
    // Stages are matched from the last, because a mirrored pass has fewer at the start.
    const double bytes = costs[stage + costs.size() - 1 - stages.join()].bytes;
    const Cost total = total_of(costs);
    if (const double price = total.seconds * total.bytes * bytes; bytes < most_bytes && price < best_price) {
      best = vertex;
      best_price = price;
    }
  }
  return best;
}

Split best_split(const Graph& graph, const Plan& plan, const Portion& portion, std::size_t stage) {
  const auto vertex = portion.quotas.size() < kMostQuotas ? best_vertex(graph, plan, portion, stage) : std::nullopt;
  if (!vertex) return {};
  Split split;
  std::vector<std::pair<Cost, Portion>> priced;
  for (const Portion& part : parts_by(plan, portion, *vertex)) {
    split.seconds += priced.emplace_back(total_of(costs_of(Stages(graph, plan, part.quotas))), part).first.seconds;
  }
  std::ranges::sort(priced, {}, [](const auto& part) { return part.first.bytes; });
  for (auto& [cost, part] : priced) {
    part.share *= cost.seconds / split.seconds;
    split.parts.push_back(std::move(part));
  }
  return split;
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
