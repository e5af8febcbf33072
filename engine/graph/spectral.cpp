#include "graph/spectral.hpp"

#include <cmath>

namespace ktour {
namespace {

using Axis = std::vector<double>;  // a value for each id

Axis difference(const std::vector<int>& one, const std::vector<int>& other) {
  Axis axis(one.size());
  std::ranges::transform(one, other, axis.begin(), std::minus());
  return axis;
}

// Two rough axes. Each is a vertex's distance from one far corner of the graph, less that from the opposite corner.
std::pair<Axis, Axis> first_guess(const Graph& graph) {
  const auto from_farthest = [&](const std::vector<int>& one, const std::vector<int>& other) {
    return graph.distances_from(
        std::ranges::max(graph.vertices(), {}, [&](Vertex vertex) { return std::min(one[vertex], other[vertex]); }));
  };
  const std::vector<int> from_any = graph.distances_from(graph.vertices().front());
  const std::vector<int> west = from_farthest(from_any, from_any), east = from_farthest(west, west);
  const std::vector<int> north = from_farthest(west, east);
  return {difference(west, east), difference(north, from_farthest(north, north))};
}

void smooth(const Graph& graph, Axis& axis) {
  const Axis before = axis;
  for (const Vertex vertex : graph.vertices()) {
    double pull = 0;
    for (const Vertex other : graph.neighbours(vertex)) pull += before[other] - before[vertex];
    axis[vertex] += pull / (2 * graph.degree(vertex) + 1);
  }
}

// The scalar product, weighted by degree. Under this one, the axes that `smooth` tends to are orthogonal.
double dot(const Graph& graph, const Axis& one, const Axis& other) {
  double sum = 0;
  for (const Vertex vertex : graph.vertices()) sum += one[vertex] * other[vertex] * (2 * graph.degree(vertex) + 1);
  return sum;
}

// Gives the axis length 1, at right angles to the earlier ones (Gram and Schmidt). An axis that vanishes stays zero.
void orthonormalise(const Graph& graph, Axis& axis, std::initializer_list<const Axis*> earlier) {
  for (const Axis* const other : earlier) {
    const double along = dot(graph, axis, *other);
    for (const Vertex vertex : graph.vertices()) axis[vertex] -= along * (*other)[vertex];
  }
  const double length = std::sqrt(dot(graph, axis, axis));
  for (double& value : axis) value = length > 1e-9 ? value / length : 0;
}

Axis mixed(double of_x, const Axis& x, double of_y, const Axis& y) {
  Axis axis(x.size());
  std::ranges::transform(x, y, axis.begin(), [=](double one, double other) { return of_x * one + of_y * other; });
  return axis;
}

// Turns two axes so that they run along the sides of the board. On a square board smoothing cannot find those, as all
// directions are equally smooth. But the sum of the values' fourth powers is least there.
std::pair<Axis, Axis> squared_up(const Axis& x, const Axis& y) {
  constexpr int kTurns = 32;
  std::pair<Axis, Axis> best;
  double least = INFINITY;
  for (int turn = 0; turn < kTurns; ++turn) {
    const double length = std::sqrt(turn * turn + (kTurns - turn) * (kTurns - turn));
    const double sine = turn / length, cosine = (kTurns - turn) / length;
    std::pair turned{mixed(cosine, x, sine, y), mixed(-sine, x, cosine, y)};
    double sum = 0;
    for (const Axis* const axis : {&turned.first, &turned.second}) {
      for (const double value : *axis) sum += value * value * value * value;
    }
    if (sum < least) std::tie(best, least) = std::pair(std::move(turned), sum);
  }
  return best;
}

Route route_along(const Graph& graph, const Axis& axis) {
  Route route = graph.vertices();
  std::ranges::stable_sort(route, {}, [&](Vertex vertex) { return axis[vertex]; });
  return route;
}

}  // namespace

std::vector<Route> spectral_routes(const Graph& graph) {
  constexpr int kRounds = 100;
  Axis constant(graph.id_limit(), 1);
  orthonormalise(graph, constant, {});
  auto [x, y] = first_guess(graph);
  for (int round = 0; round < kRounds; ++round) {
    smooth(graph, x);
    smooth(graph, y);
    orthonormalise(graph, x, {&constant});
    orthonormalise(graph, y, {&constant, &x});
  }
  std::vector<Route> routes{route_along(graph, x)};
  const auto [across, down] = squared_up(x, y);
  // Vertices in one line have nearly equal values. A slight tilt puts them in order along that line.
  for (const double tilt : {0.04, 0.15}) {
    routes.push_back(route_along(graph, mixed(1, across, tilt, down)));
    routes.push_back(route_along(graph, mixed(tilt, across, 1, down)));
  }
  return routes;
}

}  // namespace ktour
