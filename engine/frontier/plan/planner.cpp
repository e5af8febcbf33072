#include "frontier/plan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/base.hpp"
#include "frontier/plan/annealing.hpp"
#include "frontier/plan/cost_model.hpp"
#include "frontier/plan/local_search.hpp"

namespace ktour::frontier {
namespace {

struct PricedPlan {
  SweepPlan plan;
  double price = INFINITY;  // in seconds, with a penalty if the plan may not fit
};

// A sweep's table after some steps, and what it took to get there.
struct SweepSoFar {
  LevelForecast level;
  SweepCost cost;
  int width = 0;
};

class SweepPlanner {
 public:
  SweepPlanner(const HubGraph& graph, double bytes) : graph_(graph), bytes_(std::max(bytes, 1e6)) {}

  double seconds_to_price() const { return kSecondsToPriceAVertex * static_cast<double>(graph_.vertices().size()); }

  // The order with its best cut. A price over `most` may be left infinite.
  PricedPlan priced(EdgeOrder order, double most) const {
    if (!fits_slots(graph_, order.stars)) return {};
    const std::size_t stars = order.stars.size(), mirrored = order.mirrored;
    const std::vector<SweepSoFar> near = costs_along(std::span(order.stars).first(stars - mirrored), most);
    const std::vector<SweepSoFar> far =
        mirrored > 0 ? near : costs_along(std::vector(order.stars.rbegin(), order.stars.rend()), most);
    PricedPlan best{{std::move(order), 0}};
    for (std::size_t cut = mirrored > 0 ? stars - mirrored : 0; cut < near.size(); ++cut) {
      if (stars - cut >= far.size()) continue;
      const SweepSoFar &here = near[cut], &there = far[stars - cut];
      const bool one_table = cut == mirrored && mirrored > 0;
      const double seconds = here.cost.seconds() + (mirrored > 0 ? 0 : there.cost.seconds()) +
                             meeting_cost(here.level, there.level, one_table).seconds();
      const double bytes = std::max(there.cost.bytes, here.cost.bytes + (one_table ? 0 : there.level.bytes()));
      constexpr double kMemoryCaution = 1.5;
      constexpr double kForWideMeeting = 3;  // wide buckets meet state by state
      const double price =
          seconds * std::max(1.0, kMemoryCaution * bytes / bytes_) * (here.width > kMostEnds + 1 ? kForWideMeeting : 1);
      if (price < best.price) std::tie(best.plan.cut, best.price) = std::pair(cut, price);
    }
    return best;
  }

  PricedPlan polished(VertexOrder route, double rounds) const {
    route.name += ", refined";
    // With a mirror, the squares at the far end of the route have no edges left to decide.
    const std::size_t among = route.squares.size() * (route.mirror.empty() ? 4 : 3) / 4;
    const auto plan_along = [&](const VertexOrder& other, double most) {
      return priced(order_along(graph_, other), most);
    };
    return plan_along(improved(
                          std::move(route), rounds,
                          [&](VertexOrder& other, Random& random) { shift_one(other.squares, among, random); },
                          [&](const VertexOrder& other, double most) { return plan_along(other, most).price; }),
                      INFINITY);
  }

  template <class Filter>
  std::vector<SweepPlan> cheapest(PricedPlan best, const Filter& is_allowed) const {
    constexpr double kNotWorthALook = 40;  // a count as short as so many pricings is not worth planning
    if (best.price < kNotWorthALook * seconds_to_price()) return {best.plan};
    VertexOrder best_active;  // the best with no passive colour, which is where the local search starts
    double best_active_price = INFINITY;
    std::map<std::pair<Permutation, bool>, PricedPlan> by_kind;  // by mirror, and whether a colour is passive
    const auto consider = [&](const VertexOrder& route) {
      if (!is_allowed(route)) return;
      PricedPlan other = priced(order_along(graph_, route), 2 * best.price);
      if (!route.passive_colour && other.price < best_active_price) {
        best_active = route;
        best_active_price = other.price;
      }
      if (PricedPlan& of_kind = by_kind[{route.mirror, route.passive_colour.has_value()}];
          other.price < of_kind.price) {
        of_kind = other;
      }
      if (other.price < best.price) best = std::move(other);
    };
    const std::vector<VertexOrder> routes = candidate_routes(graph_);
    std::ranges::for_each(routes, consider);
    // For a knight, rows and columns are hard to beat. Other pieces and graphs get ever longer annealings, for as long
    // as those are cheap beside the count.
    constexpr double kShareToAnneal = 0.1, kLongestAnnealing = 0.5, kVariants = 8;
    Random random(0);
    double spent = 0;
    for (int rounds = 16; !graph_.board().is_plain(); rounds += rounds / 2) {
      spent += rounds * kSecondsToAnnealAVertex * graph_.size() + kVariants * seconds_to_price();
      if (spent > std::min(kShareToAnneal * best.price, kLongestAnnealing)) break;
      const bool starts_afresh = best_active.squares.empty() || random.below(2) == 0;
      const VertexOrder& start = starts_afresh ? routes[random.below(routes.size())] : best_active;
      std::ranges::for_each(variants_of(graph_, annealed_route(graph_, start, rounds, random)), consider);
    }
    if (std::isinf(best.price)) throw_too_wide();

    constexpr double kShareToSpend = 0.03, kMostSeconds = 1, kLeastRounds = 300, kHopelessPrice = 1e7;
    const double rounds = std::min(kShareToSpend * best.price, kMostSeconds) / seconds_to_price();
    std::vector<PricedPlan> found{best};
    if (rounds >= kLeastRounds && best_active_price <= kHopelessPrice) {
      found.push_back(polished(best_active, rounds));
    }
    for (auto& [kind, plan] : by_kind) {
      if (plan.price != best.price && !std::isinf(plan.price)) found.push_back(std::move(plan));
    }
    std::ranges::stable_sort(found, {}, &PricedPlan::price);
    std::vector<SweepPlan> plans;
    plans.reserve(found.size());
    for (PricedPlan& each : found) plans.push_back(std::move(each.plan));
    return plans;
  }

 private:
  // The cost after each number of steps, until it passes `most_seconds`.
  std::vector<SweepSoFar> costs_along(std::span<const Star> stars, double most_seconds) const {
    std::vector<SweepSoFar> costs(1);
    Forecaster forecaster;
    for (const StarStep& step : EdgeSchedule(graph_, stars).steps) {
      SweepSoFar next{forecaster.after(step), costs.back().cost, std::popcount(step.staying)};
      next.cost.add(step_cost(costs.back().level, next.level));
      if (next.cost.seconds() > most_seconds) break;
      costs.push_back(next);
    }
    return costs;
  }

  const HubGraph& graph_;
  double bytes_;
};

// Whether some squares each have more neighbours among themselves than a frontier can hold. No order then fits, and
// looking for one in so dense a graph takes seconds.
bool has_dense_core(const HubGraph& graph) {
  constexpr int kTooMany = kMostSlots + 2;
  std::vector<int> degree(graph.id_limit());
  std::vector<Vertex> peeled;
  for (const Vertex vertex : graph.vertices()) {
    degree[vertex] = static_cast<int>(graph.neighbours(vertex).size());
    if (degree[vertex] < kTooMany) peeled.push_back(vertex);
  }
  for (std::size_t i = 0; i < peeled.size(); ++i) {
    for (const Vertex other : graph.neighbours(peeled[i])) {
      if (degree[other]-- == kTooMany) peeled.push_back(other);
    }
  }
  return peeled.size() < graph.vertices().size();
}

}  // namespace

std::vector<SweepPlan> one_pass_plans(const HubGraph& graph, double bytes, const SweepPlan* unlike) {
  if (has_dense_core(graph))
    throw ResourceError("the graph is too dense for the frontier method; `ktour solve` finds one tour");
  const SweepPlanner planner(graph, bytes);
  const auto is_allowed = [&](const VertexOrder& route) {
    return unlike == nullptr || (route.mirror.empty() && !unlike->order.name.starts_with(route.name));
  };
  std::vector<SweepPlan> plans =
      planner.cheapest(unlike == nullptr ? planner.priced(simple_order(graph), INFINITY) : PricedPlan(), is_allowed);
  for (SweepPlan& plan : plans) plan.splitters = splitters_of(graph, plan);
  return plans;
}

}  // namespace ktour::frontier
