#include "frontier/planner.hpp"

#include <algorithm>
#include <cmath>

#include "frontier/forecast.hpp"

namespace ktour::frontier {
namespace {

struct Priced {
  Plan plan;
  double seconds = INFINITY;
};

// A sweep's table after each number of steps, and the time that it takes to get there.
struct Course {
  std::vector<LevelForecast> levels{{}};
  std::vector<double> seconds{0};
};

// It ends early once it has taken more than `most_seconds`.
Course course_of(const Graph& graph, std::span<const Star> stars, double most_seconds) {
  Course course;
  Forecaster forecaster;
  for (const Step& step : Sweep(graph, stars).steps) {
    const LevelForecast next = forecaster.after(step);
    const double seconds = course.seconds.back() + step_seconds(course.levels.back(), next);
    if (seconds > most_seconds) break;
    course.levels.push_back(next);
    course.seconds.push_back(seconds);
  }
  return course;
}

// The order with its best cut. It may have no price if that is over `most_seconds`.
Priced priced(const Graph& graph, Order order, double most_seconds) {
  if (width_of(graph, order.stars) > kMostSlots) return {};
  const std::size_t stars = order.stars.size();
  Priced best{{std::move(order), 0}};
  const Order& kept = best.plan.order;
  const Course near = course_of(graph, std::span(kept.stars).first(stars - kept.mirrored), most_seconds);
  if (kept.mirrored > 0) {
    const std::size_t cut = best.plan.cut = stars - kept.mirrored;
    if (cut >= near.levels.size()) return {};
    const double join = join_seconds(near.levels[cut], near.levels[kept.mirrored]);
    best.seconds = near.seconds[cut] + (cut == kept.mirrored ? join / 2 : join);
    return best;
  }
  const Course far = course_of(graph, std::vector(kept.stars.rbegin(), kept.stars.rend()), most_seconds);
  for (std::size_t cut = 0; cut < near.levels.size(); ++cut) {
    const std::size_t rest = stars - cut;
    if (rest >= far.levels.size()) continue;
    const double seconds = near.seconds[cut] + far.seconds[rest] + join_seconds(near.levels[cut], far.levels[rest]);
    if (seconds < best.seconds) std::tie(best.plan.cut, best.seconds) = std::pair(cut, seconds);
  }
  return best;
}

template <class Filter>
Priced cheapest(const Graph& graph, Priced best, const Filter& is_allowed) {
  // Pricing all the candidates takes about this long for each vertex.
  constexpr double kSecondsToLook = 2e-4;
  if (best.seconds < kSecondsToLook * static_cast<double>(graph.vertices().size())) return best;
  for (Order& order : candidate_orders(graph)) {
    if (!is_allowed(order)) continue;
    Priced other = priced(graph, std::move(order), best.seconds);
    if (other.seconds < best.seconds) best = std::move(other);
  }
  if (std::isinf(best.seconds)) throw_too_wide();
  return best;
}

}  // namespace

Plan choose_plan(const Graph& graph) {
  return cheapest(graph, priced(graph, plain_order(graph), INFINITY), [](const Order&) { return true; }).plan;
}

Plan choose_other_plan(const Graph& graph, const Plan& first) {
  const auto is_other = [&](const Order& order) { return order.mirrored == 0 && order.name != first.order.name; };
  return cheapest(graph, {}, is_other).plan;
}

}  // namespace ktour::frontier
