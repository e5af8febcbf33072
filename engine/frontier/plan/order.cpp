#include "frontier/plan/order.hpp"

#include <algorithm>
#include <set>

#include "graph/group.hpp"
#include "graph/involutions.hpp"
#include "graph/spectral.hpp"

namespace ktour::frontier {
namespace {

// Such a graph gets few routes, since each takes long to price.
bool is_huge_graph(const HubGraph& graph) { return graph.without_hub().size() > Graph::kMostCells; }

// A route over the board's squares, as one over the graph's vertices. An orbit comes with the first of its squares.
VertexOrder on_graph(const HubGraph& graph, std::string name, const Route& squares) {
  VertexOrder route{std::move(name)};
  std::vector<bool> is_placed(graph.id_limit());
  for (const Square square : squares) {
    const std::optional<Vertex> vertex = graph.vertex_of(square);
    if (!vertex || is_placed[*vertex]) continue;
    is_placed[*vertex] = true;
    route.squares.push_back(*vertex);
  }
  return route;
}

VertexOrder line_by_line(const HubGraph& graph, bool by_columns, int late_colour = 0, int lag = 0) {
  return on_graph(graph, by_columns ? "column by column" : "row by row",
                  straight_route(graph.board(), by_columns ? kByColumns : kByRows, late_colour, lag));
}

// For boards that bend, and for graphs. A board takes only the first, since its own lines beat the others.
std::vector<VertexOrder> shaped_routes(const HubGraph& graph) {
  std::vector<VertexOrder> routes;
  for (const Route& route : spectral_routes(graph.without_hub())) {
    routes.push_back(on_graph(graph, "along its shape", route));
    if (!graph.board().is_graph()) break;
  }
  return routes;
}

// A few automorphisms that come nearest to reversing the route. They are searched for, since a graph has no rectangle
// whose symmetries could be listed.
std::vector<Permutation> mirrors_for(const HubGraph& graph, const VertexOrder& route) {
  constexpr std::size_t kImagesToTry = 24, kMostMirrors = 3;
  const std::vector<Vertex>& squares = route.squares;
  std::vector<int> places(graph.id_limit());
  for (int place = 0; place < std::ssize(squares); ++place) places[squares[place]] = place;
  std::multimap<int, Permutation> by_misfit;
  for (const Vertex image : std::span(squares).last(std::min(kImagesToTry, squares.size() / 2))) {
    for (Permutation& mirror : involutions_between(graph.without_hub(), squares.front(), image)) {
      mirror.push_back(graph.hub());
      if (!graph.is_automorphism(mirror)) continue;
      int misfit = 0;
      for (const Vertex square : squares)
        misfit += std::abs(places[square] + places[mirror[square]] - places[squares.back()]);
      by_misfit.emplace(misfit, std::move(mirror));
    }
  }
  std::vector<Permutation> mirrors;
  for (auto& [misfit, mirror] : by_misfit) {
    if (mirrors.size() < kMostMirrors) mirrors.push_back(std::move(mirror));
  }
  return mirrors;
}

// For ragged boards. Next comes the square that brings the fewest new ones into the frontier, and among those the one
// that has been in it longest.
VertexOrder greedy_route(const HubGraph& graph, VertexOrder route) {
  if (is_huge_graph(graph)) return route;  // this takes quadratic time
  route.name = "by the narrowest frontier, starting " + route.name;
  constexpr int kUnreached = 1 << 30;
  std::vector<int> reached_at(graph.id_limit(), kUnreached);
  reached_at[graph.hub()] = 0;
  const auto cost = [&](Vertex vertex) {
    const auto is_new = [&](Vertex other) { return reached_at[other] == kUnreached; };
    if (is_new(vertex)) return std::pair(kUnreached, kUnreached);
    return std::pair(static_cast<int>(std::ranges::count_if(graph.neighbours(vertex), is_new)), reached_at[vertex]);
  };
  int time = 0;
  for (auto next = route.squares.begin(); next != route.squares.end(); ++next, ++time) {
    const auto best = std::ranges::min_element(next, route.squares.end(), {}, cost);
    std::rotate(next, best, best + 1);
    reached_at[*next] = 0;
    for (const Vertex other : graph.neighbours(*next)) reached_at[other] = std::min(reached_at[other], time);
  }
  return route;
}

void add_mirrored(std::vector<VertexOrder>& routes, const std::vector<Permutation>& mirrors) {
  const std::size_t unmirrored = routes.size();
  for (const Permutation& mirror : mirrors) {
    for (std::size_t i = 0; i < unmirrored; ++i) routes.emplace_back(VertexOrder(routes[i])).mirror = mirror;
  }
}

}  // namespace

void append_star(const HubGraph& graph, const Star& star, std::vector<Star>& stars) {
  int edges = kMostStarEdges;
  for (const Vertex tip : star.tips) {
    const auto [even, odd] = graph.edges_between(star.centre, tip);
    if (edges + even + odd > kMostStarEdges) {
      stars.push_back({star.centre});
      edges = 0;
    }
    edges += even + odd;
    stars.back().tips.push_back(tip);
  }
}

void shift_one(std::vector<Vertex>& squares, std::size_t among, Random& random) {
  constexpr int kReach = 12;
  const int from = static_cast<int>(random.below(among)), last = static_cast<int>(squares.size()) - 1;
  const int to = std::clamp(from - kReach + static_cast<int>(random.below(2 * kReach + 1)), 0, last);
  const Vertex square = squares[from];
  squares.erase(squares.begin() + from);
  squares.insert(squares.begin() + to, square);
}

std::vector<Star> stars_along(const HubGraph& graph, const VertexOrder& route, const std::function<bool(Edge)>& takes) {
  std::vector<Star> stars;
  std::vector<bool> was_centre(graph.id_limit());
  for (const Vertex centre : route.squares) {
    Star star{centre};
    for (const Vertex tip : graph.neighbours(centre)) {
      const bool was_offered = was_centre[tip] && route.decides(graph, tip, centre);
      if (!was_offered && route.decides(graph, centre, tip) && takes(edge_between(centre, tip)))
        star.tips.push_back(tip);
    }
    was_centre[centre] = true;
    append_star(graph, star, stars);
  }
  return stars;
}

void EdgeOrder::append_images() {
  for (std::size_t i = mirrored; i-- > 0;) {
    Star image{mirror[stars[i].centre]};
    for (const Vertex tip : stars[i].tips) image.tips.push_back(mirror[tip]);
    stars.push_back(std::move(image));
  }
}

// With a mirror, the first of each edge and its image goes to the near end of the order, and the other to the far end.
// Edges that are their own image go to the middle.
EdgeOrder order_along(const HubGraph& graph, const VertexOrder& route) {
  EdgeOrder order{route.name, {}, route.mirror};
  std::set<Edge> paired;
  if (!route.mirror.empty()) {
    order.stars = stars_along(graph, route, [&](Edge edge) {
      const Edge image = image_under(edge, route.mirror);
      return image != edge && paired.insert(edge).second && paired.insert(image).second;
    });
  }
  order.mirrored = order.stars.size();
  std::ranges::move(stars_along(graph, route, [&](Edge edge) { return !paired.contains(edge); }),
                    std::back_inserter(order.stars));
  order.append_images();
  return order;
}

int width_of(const HubGraph& graph, const std::vector<Star>& stars) {
  std::vector<int> decided(graph.id_limit());
  int width = 0, widest = 0;
  for (const Star& star : stars) {
    int leaving = 0;
    for (const Vertex tip : star.tips) {
      for (const Vertex vertex : {star.centre, tip}) {
        if (decided[vertex]++ == 0) ++width;
        if (decided[vertex] == graph.degree(vertex)) ++leaving;
      }
    }
    widest = std::max(widest, width);
    width -= leaving;
  }
  return widest;
}

bool fits_slots(const HubGraph& graph, const std::vector<Star>& stars) {
  return width_of(graph, stars) + (graph.has_parity() ? 1 : 0) <= kMostSlots;
}

EdgeOrder simple_order(const HubGraph& graph) {
  const VertexOrder rows = line_by_line(graph, false), columns = line_by_line(graph, true);
  const std::vector<EdgeOrder> orders{order_along(graph, rows), order_along(graph, columns),
                                      order_along(graph, greedy_route(graph, rows)),
                                      order_along(graph, greedy_route(graph, columns))};
  return std::ranges::min(orders, {}, [&](const EdgeOrder& order) { return width_of(graph, order.stars); });
}

std::vector<VertexOrder> variants_of(const HubGraph& graph, const VertexOrder& route) {
  std::vector routes{route, greedy_route(graph, route)};
  for (int colour = 0; colour < 2 && graph.has_colours(); ++colour) {
    routes.push_back({route.name + ", one colour choosing", route.squares, colour});
  }
  add_mirrored(routes, graph.board().is_graph() ? mirrors_for(graph, route) : graph.mirrors());
  return routes;
}

std::vector<VertexOrder> candidate_routes(const HubGraph& graph) {
  std::vector<VertexOrder> bases = shaped_routes(graph), staggered, routes;
  for (const bool by_columns : {true, false}) {
    if (graph.board().is_graph()) break;
    bases.insert(bases.begin(), line_by_line(graph, by_columns));
    for (int colour = 0; colour < 2 && graph.board().has_colours() && !is_huge_graph(graph); ++colour) {
      for (const int lag : {1, 2, 3}) {
        staggered.push_back(line_by_line(graph, !by_columns, colour, lag));
        staggered.back().name += ", one colour ahead";
      }
    }
  }
  if (is_huge_graph(graph)) {
    std::erase_if(bases, [&](const VertexOrder& base) { return !fits_slots(graph, order_along(graph, base).stars); });
    add_mirrored(bases, graph.mirrors());
    return bases;
  }
  for (const VertexOrder& base : bases) std::ranges::move(variants_of(graph, base), std::back_inserter(routes));
  add_mirrored(staggered, graph.mirrors());
  std::ranges::move(staggered, std::back_inserter(routes));
  return routes;
}

}  // namespace ktour::frontier
