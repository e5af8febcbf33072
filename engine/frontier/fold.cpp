#include "frontier/fold.hpp"

#include <algorithm>

#include "graph/group.hpp"

namespace ktour::frontier {
namespace {

// The edges that the near sweep decides, in its order.
std::vector<Edge> near_edges_of(const SweepPlan& plan) {
  std::vector<Edge> edges;
  for (const Star& star : std::span(plan.order.stars).first(plan.cut)) {
    for (const Vertex tip : star.tips) edges.push_back(edge_between(star.centre, tip));
  }
  return edges;
}

// Whether the fold commutes with the cut's mirror, if there is one, so that the two make a group of four.
bool suits_mirror(const SweepPlan& plan, const Permutation& fold) {
  const Permutation& mirror = plan.order.mirror;
  return !plan.has_mirrored_cut() ||
         std::ranges::all_of(fold, [&](Vertex vertex) { return fold[mirror[vertex]] == mirror[fold[vertex]]; });
}

}  // namespace

// In the changed cut, each edge in turn takes its image under the fold to the near side with it, unless the mirror
// has put it on the far side already.
std::vector<FoldedCut> cuts_like(const HubGraph& graph, const SweepPlan& plan) {
  const std::vector<Edge> edges = near_edges_of(plan);
  const std::set<Edge> near(edges.begin(), edges.end());
  for (const Permutation& fold : graph.mirrors()) {
    const auto stays_near = [&](Edge edge) { return near.contains(image_under(edge, fold)); };
    if (3 * std::ranges::count_if(edges, stays_near) < 2 * std::ssize(edges) || !suits_mirror(plan, fold)) continue;
    FoldedCut cut{fold};
    const auto take = [&](Edge edge) {
      if (!plan.has_mirrored_cut() || !cut.near_edges.contains(image_under(edge, plan.order.mirror))) {
        cut.near_edges.insert(edge);
      }
    };
    for (const Edge& edge : edges) {
      take(edge);
      if (cut.near_edges.contains(edge)) take(image_under(edge, fold));
    }
    return {{{}, near}, cut};
  }
  return {{{}, near}};
}

// Goes through the splitters in order, and takes a set of images as soon as all its members have come up.
bool fold_splitters(const HubGraph& graph, const Permutation& fold, SweepPlan& plan) {
  constexpr std::size_t kFolded = 4;
  if (!suits_mirror(plan, fold)) return false;
  const std::vector<Edge> edges = near_edges_of(plan);
  const std::set<Edge> near(edges.begin(), edges.end());
  const auto keeps_sides_at = [&](Vertex vertex) {
    return std::ranges::all_of(graph.neighbours(vertex), [&](Vertex other) {
      const Edge edge = edge_between(vertex, other);
      return near.contains(edge) == near.contains(image_under(edge, fold));
    });
  };
  std::set<Vertex> met, folded;
  for (const Splitter& splitter : plan.splitters) {
    const Vertex vertex = splitter.vertex, mirrored = plan.has_mirrored_cut() ? plan.order.mirror[vertex] : vertex;
    met.insert(vertex);
    const std::set<Vertex> images{vertex, fold[vertex], mirrored, fold[mirrored]};
    const auto suits = [&](Vertex image) {
      return met.contains(image) && fold[image] != image && keeps_sides_at(image);
    };
    if (folded.size() + images.size() <= kFolded && std::ranges::all_of(images, suits)) {
      folded.insert(images.begin(), images.end());
    }
  }
  if (folded.size() < kFolded) return false;
  std::stable_partition(plan.splitters.begin(), plan.splitters.end(),
                        [&](const Splitter& splitter) { return folded.contains(splitter.vertex); });
  plan.fold = fold;
  plan.folded = folded.size();
  return true;
}

std::vector<Subproblem> folded_parts(const SweepPlan& plan, const Subproblem& whole) {
  std::vector<FixedDegrees> all(1);
  for (const Splitter& splitter : std::span(plan.splitters).first(plan.folded)) {
    for (const FixedDegrees& fixed : std::exchange(all, {})) {
      for (int degree = splitter.least; degree <= splitter.most; ++degree) {
        all.emplace_back(fixed)[splitter.vertex] = degree;
      }
    }
  }
  std::vector<Subproblem> parts;
  for (const FixedDegrees& fixed : all) {
    FixedDegrees by_fold, by_mirror, by_both;
    for (const auto& [vertex, degree] : fixed) {
      by_fold[plan.fold[vertex]] = degree;
      if (!plan.has_mirrored_cut()) continue;
      by_mirror[plan.order.mirror[vertex]] = by_both[plan.fold[plan.order.mirror[vertex]]] = 2 - degree;
    }
    std::set<FixedDegrees> images{fixed, by_fold};
    if (plan.has_mirrored_cut()) images.insert({by_mirror, by_both});
    if (fixed == *images.begin()) parts.push_back({fixed, static_cast<int>(images.size()), whole.share});
  }
  return parts;
}

FixedDegrees largest_folded(const SweepPlan& plan, FixedDegrees fixed) {
  for (const Splitter& splitter : std::span(plan.splitters).first(plan.folded)) fixed.emplace(splitter.vertex, 1);
  return fixed;
}

}  // namespace ktour::frontier
