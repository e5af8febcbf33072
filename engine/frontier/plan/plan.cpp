#include "frontier/plan/plan.hpp"

#include <algorithm>
#include <tuple>

namespace ktour::frontier {

std::size_t SweepPlan::index_of(Vertex vertex) const {
  return std::ranges::find(splitters, vertex, &Splitter::vertex) - splitters.begin();
}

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
    const Vertex vertex = splitter.vertex;
    return std::tuple(vertex == graph.hub(), std::max(near[vertex].last_step, far[vertex].last_step),
                      std::min(vertex, plan.image_of(vertex)), vertex);
  });
  return splitters;
}

}  // namespace ktour::frontier
