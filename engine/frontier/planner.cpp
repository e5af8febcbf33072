#include "frontier/planner.hpp"

#include <algorithm>
#include <cmath>

#include "base/base.hpp"
#include "frontier/forecast.hpp"

namespace ktour::frontier {
namespace {

constexpr double kSecondsToPriceAVertex = 1e-5;

struct Priced {
  Plan plan;
  double price = INFINITY;  // seconds, and more if the plan does not fit
};

// A sweep after some steps.
struct Point {
  LevelForecast level;
  double seconds = 0, most_bytes = 0;
};

class Planner {
 public:
  Planner(const Graph& graph, double bytes) : graph_(graph), bytes_(std::max(bytes, 1e6)) {}

  double seconds_to_price() const { return kSecondsToPriceAVertex * static_cast<double>(graph_.vertices().size()); }

  // The order with its best cut. It may have no price if that is over `most`.
  Priced priced(Order order, double most) const {
    if (width_of(graph_, order.stars) > kMostSlots) return {};
    const std::size_t stars = order.stars.size(), mirrored = order.mirrored;
    const std::vector<Point> near = course_of(std::span(order.stars).first(stars - mirrored), most);
    const std::vector<Point> far =
        mirrored > 0 ? near : course_of(std::vector(order.stars.rbegin(), order.stars.rend()), most);
    Priced best{{std::move(order), 0}};
    for (std::size_t cut = mirrored > 0 ? stars - mirrored : 0; cut < near.size(); ++cut) {
      if (stars - cut >= far.size()) continue;
      const Point &here = near[cut], &there = far[stars - cut];
      const bool one_table = cut == mirrored && mirrored > 0;
      const double seconds = here.seconds + (mirrored > 0 ? 0 : there.seconds) +
                             join_seconds(here.level, there.level) / (one_table ? 2 : 1);
      const double bytes = std::max(there.most_bytes, here.most_bytes + (one_table ? 0 : there.level.bytes()));
      const double price = seconds * std::max(1.0, kCaution * bytes / bytes_);
      if (price < best.price) std::tie(best.plan.cut, best.price) = std::pair(cut, price);
    }
    return best;
  }

  // Moves single squares along the route, and keeps each move that does not make it much worse.
  Priced polished(Route route, int rounds) const {
    constexpr int kReach = 12;
    route.name += ", refined";
    Priced best = priced(order_along(graph_, route), INFINITY);
    double price = best.price;
    Random random(0);
    const int size = static_cast<int>(route.squares.size());
    for (int round = 0; round < rounds; ++round) {
      Route other = route;
      // With a mirror, the squares at the far end of the route have no edges left to decide.
      const int from = static_cast<int>(random.below(route.mirror.empty() ? size : size * 3 / 4));
      const int to = std::clamp(from - kReach + static_cast<int>(random.below(2 * kReach + 1)), 0, size - 1);
      other.squares.erase(other.squares.begin() + from);
      other.squares.insert(other.squares.begin() + to, route.squares[from]);
      const double most = price * (1 + 0.03 * (rounds - round) / rounds);
      Priced tried = priced(order_along(graph_, other), most);
      if (tried.price > most) continue;
      route = std::move(other);
      price = tried.price;
      if (price < best.price) best = std::move(tried);
    }
    return best;
  }

  template <class Filter>
  Plan cheapest(Priced best, const Filter& is_allowed) const {
    constexpr double kNotWorthALook = 40;  // pricings
    if (best.price < kNotWorthALook * seconds_to_price()) return best.plan;
    Route best_active;  // the best of those in which any square may come to choose
    double best_active_price = INFINITY;
    for (const Route& route : candidate_routes(graph_)) {
      if (!is_allowed(route)) continue;
      Priced other = priced(order_along(graph_, route), 2 * best.price);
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
    const Priced other = polished(best_active, static_cast<int>(rounds));
    return other.price < best.price ? other.plan : best.plan;
  }

 private:
  static constexpr double kCaution = 1.5;  // by which a forecast of memory may be too low

  // It ends early once it has taken more than `most_seconds`.
  std::vector<Point> course_of(std::span<const Star> stars, double most_seconds) const {
    std::vector<Point> course(1);
    Forecaster forecaster;
    for (const Step& step : Sweep(graph_, stars).steps) {
      const Point last = course.back();
      const LevelForecast next = forecaster.after(step);
      const double seconds = last.seconds + step_seconds(last.level, next);
      if (seconds > most_seconds) break;
      course.push_back({next, seconds, std::max(last.most_bytes, step_bytes(last.level, next))});
    }
    return course;
  }

  const Graph& graph_;
  double bytes_;
};

}  // namespace

Plan choose_plan(const Graph& graph, double bytes) {
  const Planner planner(graph, bytes);
  return planner.cheapest(planner.priced(plain_order(graph), INFINITY), [](const Route&) { return true; });
}

Plan choose_other_plan(const Graph& graph, double bytes, const Plan& first) {
  return Planner(graph, bytes).cheapest({}, [&](const Route& route) {
    return route.mirror.empty() && !first.order.name.starts_with(route.name);
  });
}

}  // namespace ktour::frontier
