#include "frontier/planner.hpp"

#include <algorithm>
#include <cmath>

#include "base/base.hpp"
#include "frontier/annealing.hpp"
#include "frontier/forecast.hpp"

namespace ktour::frontier {
namespace {

struct PricedPlan {
  SweepPlan plan;
  double price = INFINITY;  // in seconds, with a penalty if the plan may not fit
};

// A sweep's table after some steps, and what it took to get there.
struct SweepCost {
  LevelForecast level;
  double seconds = 0, most_bytes = 0;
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
    const std::vector<SweepCost> near = costs_along(std::span(order.stars).first(stars - mirrored), most);
    const std::vector<SweepCost> far =
        mirrored > 0 ? near : costs_along(std::vector(order.stars.rbegin(), order.stars.rend()), most);
    PricedPlan best{{std::move(order), 0}};
    for (std::size_t cut = mirrored > 0 ? stars - mirrored : 0; cut < near.size(); ++cut) {
      if (stars - cut >= far.size()) continue;
      const SweepCost &here = near[cut], &there = far[stars - cut];
      const bool one_table = cut == mirrored && mirrored > 0;
      const double seconds = here.seconds + (mirrored > 0 ? 0 : there.seconds) +
                             meet_seconds(here.level, there.level) / (one_table ? 2 : 1);
      const double bytes = std::max(there.most_bytes, here.most_bytes + (one_table ? 0 : there.level.bytes()));
      constexpr double kForWideMeeting = 3;  // wide buckets meet state by state
      const double price =
          seconds * std::max(1.0, kMemoryCaution * bytes / bytes_) * (here.width > kMostEnds + 1 ? kForWideMeeting : 1);
      if (price < best.price) std::tie(best.plan.cut, best.price) = std::pair(cut, price);
    }
    return best;
  }

  // Local search by threshold accepting: shifts one square at a time, and keeps each change that costs at most a few
  // per cent. The threshold falls to nothing.
  PricedPlan polished(VertexOrder route, int rounds) const {
    route.name += ", refined";
    PricedPlan best = priced(order_along(graph_, route), INFINITY);
    double price = best.price;
    Random random(0);
    const std::size_t size = route.squares.size();
    for (int round = 0; round < rounds; ++round) {
      VertexOrder other = route;
      // With a mirror, the squares at the far end of the route have no edges left to decide.
      shift_one(other.squares, route.mirror.empty() ? size : size * 3 / 4, random);
      const double most = price * (1 + 0.03 * (rounds - round) / rounds);
      PricedPlan tried = priced(order_along(graph_, other), most);
      if (tried.price > most) continue;
      route = std::move(other);
      price = tried.price;
      if (price < best.price) best = std::move(tried);
    }
    return best;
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
      found.push_back(polished(best_active, static_cast<int>(rounds)));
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
  std::vector<SweepCost> costs_along(std::span<const Star> stars, double most_seconds) const {
    std::vector<SweepCost> costs(1);
    Forecaster forecaster;
    for (const StarStep& step : EdgeSchedule(graph_, stars).steps) {
      const SweepCost last = costs.back();
      const LevelForecast next = forecaster.after(step);
      const double seconds = last.seconds + step_seconds(last.level, next);
      if (seconds > most_seconds) break;
      costs.push_back(
          {next, seconds, std::max(last.most_bytes, step_bytes(last.level, next)), std::popcount(step.staying)});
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

bool is_quick_in_modest_passes(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed,
                               const PassCost& whole) {
  constexpr double kHardlyMore = 1.15, kSecondsToFaultInAByte = 1e-9;
  const double seconds = kHardlyMore * whole.seconds + kSecondsToFaultInAByte * whole.bytes;
  const CostInPasses cost = cost_within(graph, plan, fixed, {kModestBytes}, seconds);
  return cost.usual.fixed != fixed && cost.meets({kModestBytes}) && cost.seconds() <= seconds;
}

SweepPlan choose_plan(const HubGraph& graph, double bytes, const SweepPlan* unlike) {
  const std::vector<SweepPlan> plans = one_pass_plans(graph, bytes, unlike);
  constexpr int kTooLongForPasses = 1026;  // vertices; passes save memory only near the cut
  if (graph.size() >= kTooLongForPasses) return plans.front();
  const PassGoal goal{std::max(bytes, 1.0) / kUsualBytesPerForecast};
  // Where the tables are very large, a sweep along the cut may be the faster even in one pass.
  constexpr double kLargeBytes = 2e9, kFewPasses = 8;
  const PassCost whole = cost_of_pass(graph, plans.front(), {});
  if (whole.bytes <= std::min(goal.bytes, kLargeBytes)) return plans.front();
  if (std::min(goal.bytes, whole.bytes) > kModestBytes && whole.bytes < kFewPasses * kModestBytes) {
    SweepPlan modest = plan_for_passes(graph, plans, {kModestBytes});
    if (is_quick_in_modest_passes(graph, modest, {}, whole)) return modest;
  }
  return plan_for_passes(graph, plans, goal);
}

}  // namespace ktour::frontier
