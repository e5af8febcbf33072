#include "frontier/plan/tree_planner.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "frontier/plan/fold.hpp"
#include "frontier/plan/local_search.hpp"

namespace ktour::frontier {
namespace {

// The edges on each side of a cut: the near ones, and the far ones unless they are the mirror image.
struct PlannedCut {
  std::vector<std::set<Edge>> halves;
  SweepPlan plan;  // its name, mirror, splitters and orbits serve for any order of those edges
};

// The order in which the squares take the edges of each half.
using HalfRoutes = std::vector<VertexOrder>;

// Nothing if it is too wide.
std::optional<SweepPlan> plan_along(const HubGraph& graph, const PlannedCut& cut, const HalfRoutes& routes) {
  const auto stars_of = [&](std::size_t half) {
    return stars_along(graph, routes[half], [&](Edge edge) { return cut.halves[half].contains(edge); });
  };
  SweepPlan plan{{cut.plan.order.name, stars_of(0)}};
  std::vector<Star>& stars = plan.order.stars;
  plan.cut = stars.size();
  if (routes.size() == 1) {
    plan.order.mirror = cut.plan.order.mirror;
    plan.order.mirrored = plan.cut;
    plan.order.append_images();
  } else {
    const std::vector<Star> far = stars_of(1);
    stars.insert(stars.end(), far.rbegin(), far.rend());
  }
  if (!fits_slots(graph, stars)) return std::nullopt;
  plan.splitters = splitters_of(graph, plan);
  std::tie(plan.orbits, plan.pairs) = std::tie(cut.plan.orbits, cut.plan.pairs);
  sort_images(plan);
  return plan;
}

PlannedCut cut_between(const HubGraph& graph, const SweepPlan& plan, const std::set<Edge>& near_edges) {
  PlannedCut cut{{near_edges}, plan};
  cut.plan.order.name += ", each half along the cut";
  std::vector<Star> near, far;
  std::set<Edge> far_edges;
  for (const Vertex vertex : graph.vertices()) {
    for (const Vertex other : graph.neighbours(vertex)) {
      if (other < vertex) continue;
      const bool is_near = near_edges.contains({vertex, other});
      (is_near ? near : far).push_back({vertex, {other}});
      if (!is_near) far_edges.emplace(vertex, other);
    }
  }
  if (!plan.has_mirrored_cut()) cut.halves.push_back(far_edges);
  cut.plan.cut = near.size();
  cut.plan.order.mirrored = plan.has_mirrored_cut() ? near.size() : 0;
  near.insert(near.end(), far.begin(), far.end());
  cut.plan.order.stars = near;
  cut.plan.splitters = splitters_of(graph, cut.plan);
  find_images(graph, cut.plan);
  return cut;
}

// The best cut for one pass of a small count may lie at one end, where it has no splitters.
std::vector<SweepPlan> with_a_middle_cut(const HubGraph& graph, std::span<const SweepPlan> given) {
  std::vector plans(given.begin(), given.end());
  if (SweepPlan plan = plans.front(); plan.order.mirrored == 0 && plan.splitters.size() < 4) {
    plan.cut = plan.order.stars.size() / 2;
    plan.splitters = splitters_of(graph, plan);
    plans.push_back(plan);
  }
  return plans;
}

// Sorts the squares by their place along the cut, plus `slope` times how far they lie towards it.
void sort_along_cut(const HubGraph& graph, const SweepPlan& plan, double slope, std::vector<Vertex>& squares) {
  const Board& board = graph.board();
  std::set<int> rows, cols;
  std::vector<Vertex> cut;
  for (const Splitter& splitter : plan.splitters) {
    if (splitter.vertex == graph.hub()) continue;
    cut.push_back(splitter.vertex);
    rows.insert(board.row(splitter.vertex));
    cols.insert(board.col(splitter.vertex));
  }
  const bool is_horizontal = cols.size() >= rows.size();
  const auto along = [&](Square square) { return is_horizontal ? board.col(square) : board.row(square); };
  const auto across = [&](Square square) { return is_horizontal ? board.row(square) : board.col(square); };
  const auto mean_across = [&](const std::vector<Vertex>& some) {
    double sum = 0;
    for (const Square square : some) sum += across(square);
    return sum / static_cast<double>(some.size() + (some.empty() ? 1 : 0));
  };
  if (mean_across(squares) > mean_across(cut)) slope = -slope;
  std::ranges::sort(squares, {},
                    [&](Square square) { return std::pair(along(square) + slope * across(square), square); });
}

// A route has only the squares that may decide an edge of its half.
HalfRoutes routes_along(const HubGraph& graph, const PlannedCut& cut, double slope, std::optional<int> passive_colour) {
  HalfRoutes routes;
  for (const std::set<Edge>& edges : cut.halves) {
    VertexOrder& route = routes.emplace_back(VertexOrder{.passive_colour = passive_colour});
    for (const Vertex square : graph.vertices()) {
      const auto decides = [&](Vertex tip) {
        return route.decides(graph, square, tip) && edges.contains(edge_between(square, tip));
      };
      if (square != graph.hub() && std::ranges::any_of(graph.neighbours(square), decides))
        route.squares.push_back(square);
    }
    sort_along_cut(graph, cut.plan, slope, route.squares);
  }
  return routes;
}

// In seconds. Fresh memory takes time to fault in, and large tables miss the caches.
double price_of(const PassTree& tree, double parts, double most = INFINITY) {
  constexpr double kSecondsForAByte = 2e-9, kPowerOfBytes = 0.05;
  const double seconds = whole_cost(tree, tree.root(), parts).seconds();
  if (seconds > most) return INFINITY;
  const double bytes = heaviest_branch(tree, tree.root(), {}).bytes;
  return seconds * std::pow(std::max(1.0, bytes / TableRoom().small_bytes()), kPowerOfBytes) + kSecondsForAByte * bytes;
}

// Slower to work out, but with the steps that the tree would repeat for want of room.
double true_price_of(const PassTree& tree, TableRoom room, double slices, double weight_of_repeats = 1) {
  const double repeated = seconds_within(tree, tree.root(), room) - whole_cost(tree, tree.root()).seconds();
  return (price_of(tree, slices) + weight_of_repeats * repeated) *
         std::pow(std::max(1.0, least_bytes(tree, {}) / room.bytes), 2);
}

struct TreeCandidate {
  const PlannedCut* cut;
  HalfRoutes routes;
  double price = INFINITY;
};

// Prices or improves each on all threads, and keeps the cheapest.
void keep_best(std::vector<TreeCandidate>& field, std::size_t kept, const std::function<void(TreeCandidate&)>& work) {
  tbb::task_group_context uncancelled(tbb::task_group_context::isolated);
  tbb::parallel_for(
      std::size_t{0}, field.size(), [&](std::size_t i) { work(field[i]); }, uncancelled);
  std::ranges::stable_sort(field, {}, &TreeCandidate::price);
  const auto are_twins = [](const auto& one, const auto& other) { return other.price <= one.price * (1 + 1e-9); };
  field.erase(std::unique(field.begin(), field.end(), are_twins), field.end());
  field.resize(std::min(kept, field.size()));
}

}  // namespace

// The candidates are improved in a knock-out: each stage shares the same effort among fewer of them.
SweepPlan plan_for_tree(const HubGraph& graph, std::span<const SweepPlan> plans, TableRoom room, double slices,
                        double most_seconds) {
  constexpr int kTooLongForATree = 1026;  // vertices; splits save memory only near the cut
  constexpr double kFewBytes = 30e6, kHopelessSeconds = 1e8, kFewestPricings = 24, kLeastRounds = 50;
  constexpr double kShareToSpend = 0.04, kPartsForEachRoom = 3;
  SweepPlan best = plans.front();
  const PassTree tree(graph, best);
  const SweepCost whole = whole_cost(tree, tree.root());
  if (graph.size() >= kTooLongForATree || (whole.bytes <= std::min(kFewBytes, room.bytes) && slices <= 1)) return best;
  find_images(graph, best);
  sort_images(best);
  const double seconds =
      whole.seconds() > kHopelessSeconds ? 0 : std::min(kShareToSpend * whole.seconds(), most_seconds);
  const double pricings = seconds / (kSecondsToPriceAVertex * graph.size());
  // Too little room acts like slices: a step is repeated unless enough splitters were decided before it.
  const double parts = std::max(slices, kPartsForEachRoom * whole.bytes / room.bytes);

  std::vector<PlannedCut> cuts;
  for (const SweepPlan& plan : with_a_middle_cut(graph, plans)) {
    for (const std::set<Edge>& near_edges : cuts_like(graph, plan))
      cuts.push_back(cut_between(graph, plan, near_edges));
  }
  std::vector<TreeCandidate> field;
  for (const double slope : {1.0, 2.0, 0.5, 4.0, 16.0, 1.0 / 64}) {
    for (const std::optional<int> passive : {std::optional(0), std::optional<int>(), std::optional(1)}) {
      if ((passive && !graph.has_colours()) ||
          static_cast<double>(field.size()) > std::max(kFewestPricings, pricings / 2))
        continue;
      for (const PlannedCut& cut : cuts) field.push_back({&cut, routes_along(graph, cut, slope, passive)});
    }
  }
  const auto price_along = [&](const PlannedCut& cut, const HalfRoutes& routes, double most) -> double {
    const std::optional<SweepPlan> plan = plan_along(graph, cut, routes);
    return plan ? price_of({graph, *plan}, parts, most) : INFINITY;
  };
  const auto shift = [](HalfRoutes& routes, Random& random) {
    std::vector<Vertex>& squares = routes[random.below(routes.size())].squares;
    if (!squares.empty()) shift_one(squares, squares.size(), random);
  };
  const auto play = [&](double rounds, std::size_t winners) {
    keep_best(field, winners, [&](TreeCandidate& it) {
      const auto price = [&](const HalfRoutes& routes, double most) { return price_along(*it.cut, routes, most); };
      if (rounds >= kLeastRounds) it.routes = improved(it.routes, rounds, shift, price);
      if (rounds >= kLeastRounds || std::isinf(it.price)) it.price = price(it.routes, INFINITY);
    });
  };
  play(0, 12);
  for (const std::size_t winners : {6, 4, 4, 4}) play(pricings / 2 / static_cast<double>(field.size()), winners);
  keep_best(field, 1, [&](TreeCandidate& it) {
    if (!std::isinf(it.price))
      it.price = true_price_of({graph, plan_along(graph, *it.cut, it.routes).value()}, room, slices);
  });
  // An order for one pass repeats its largest steps, in portions, and that can take many times the forecast.
  constexpr double kWeightOfPortions = 3;
  if (field.front().price < true_price_of({graph, best}, room, slices, kWeightOfPortions))
    best = plan_along(graph, *field.front().cut, field.front().routes).value();
  return best;
}

}  // namespace ktour::frontier
