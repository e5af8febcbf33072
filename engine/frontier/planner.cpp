#include "frontier/planner.hpp"

#include <algorithm>
#include <cmath>

#include "base/base.hpp"
#include "frontier/forecast.hpp"

namespace ktour::frontier {
namespace {

constexpr double kSecondsToPriceAVertex = 1e-5;

struct PricedPlan {
  SweepPlan plan;
  double price = INFINITY;  // in seconds, with a penalty if the plan may not fit
};

// A sweep's table after some steps, and what it took to get there.
struct SweepCost {
  LevelForecast level;
  double seconds = 0, most_bytes = 0;
};

class SweepPlanner {
 public:
  SweepPlanner(const HubGraph& graph, double bytes) : graph_(graph), bytes_(std::max(bytes, 1e6)) {}

  double seconds_to_price() const { return kSecondsToPriceAVertex * static_cast<double>(graph_.vertices().size()); }

  // The order with its best cut. A price over `most` may be left infinite.
  PricedPlan priced(EdgeOrder order, double most) const {
    if (width_of(graph_, order.stars) > kMostSlots) return {};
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
                             join_seconds(here.level, there.level) / (one_table ? 2 : 1);
      const double bytes = std::max(there.most_bytes, here.most_bytes + (one_table ? 0 : there.level.bytes()));
      const double price = seconds * std::max(1.0, kMemoryCaution * bytes / bytes_);
      if (price < best.price) std::tie(best.plan.cut, best.price) = std::pair(cut, price);
    }
    return best;
  }

  // Local search by threshold accepting: shifts one square at a time, and keeps each change that costs at most a few
  // per cent. The threshold falls to nothing.
  PricedPlan polished(VertexOrder route, int rounds) const {
    constexpr int kReach = 12;
    route.name += ", refined";
    PricedPlan best = priced(order_along(graph_, route), INFINITY);
    double price = best.price;
    Random random(0);
    const int size = static_cast<int>(route.squares.size());
    for (int round = 0; round < rounds; ++round) {
      VertexOrder other = route;
      // With a mirror, the squares at the far end of the route have no edges left to decide.
      const int from = static_cast<int>(random.below(route.mirror.empty() ? size : size * 3 / 4));
      const int to = std::clamp(from - kReach + static_cast<int>(random.below(2 * kReach + 1)), 0, size - 1);
      other.squares.erase(other.squares.begin() + from);
      other.squares.insert(other.squares.begin() + to, route.squares[from]);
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
  SweepPlan cheapest(PricedPlan best, const Filter& is_allowed) const {
    constexpr double kNotWorthALook = 40;  // pricings
    if (best.price < kNotWorthALook * seconds_to_price()) return best.plan;
    VertexOrder best_active;  // the best with no passive colour, which is where the local search starts
    double best_active_price = INFINITY;
    for (const VertexOrder& route : candidate_routes(graph_)) {
      if (!is_allowed(route)) continue;
      PricedPlan other = priced(order_along(graph_, route), 2 * best.price);
      if (!route.passive_colour && other.price < best_active_price) {
        best_active = route;
        best_active_price = other.price;
      }
      if (other.price < best.price) best = std::move(other);
    }
    if (std::isinf(best.price)) throw_too_wide();

    constexpr double kShareToSpend = 0.03, kMostSeconds = 1, kLeastRounds = 300, kHopelessPrice = 1e7;
    const double rounds = std::min(kShareToSpend * best.price, kMostSeconds) / seconds_to_price();
    if (rounds < kLeastRounds || best_active_price > kHopelessPrice) return best.plan;
    const PricedPlan other = polished(best_active, static_cast<int>(rounds));
    return other.price < best.price ? other.plan : best.plan;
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
      costs.push_back({next, seconds, std::max(last.most_bytes, step_bytes(last.level, next))});
    }
    return costs;
  }

  const HubGraph& graph_;
  double bytes_;
};

}  // namespace

SweepPlan choose_plan(const HubGraph& graph, double bytes) {
  const SweepPlanner planner(graph, bytes);
  return planner.cheapest(planner.priced(plain_order(graph), INFINITY), [](const VertexOrder&) { return true; });
}

SweepPlan choose_other_plan(const HubGraph& graph, double bytes, const SweepPlan& first) {
  return SweepPlanner(graph, bytes).cheapest({}, [&](const VertexOrder& route) {
    return route.mirror.empty() && !first.order.name.starts_with(route.name);
  });
}

}  // namespace ktour::frontier
