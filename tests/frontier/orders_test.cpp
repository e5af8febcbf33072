// Every order, cut and split must give the same count, not only those that the planner happens to pick.
#include <gtest/gtest.h>

#include "frontier/pass.hpp"
#include "frontier/portions.hpp"
#include "support/brute_force.hpp"

namespace ktour::frontier {
namespace {

mpz_class tours_in(const Graph& graph, const Plan& plan, const Portion& portion = {}) {
  static Workshop workshop(1 << 30, 0, active_isa());
  Pass pass(workshop, Stages(graph, plan, portion.quotas));
  EXPECT_TRUE(pass.work([](double, bool) { return false; }));
  return pass.state().sum * portion.copies * graph.tours_per_cycle();
}

Plan plan_along(const Graph& graph, const Route& route, Random& random) {
  Plan plan{order_along(graph, route)};
  const std::size_t stars = plan.order.stars.size();
  plan.cut = plan.order.mirrored > 0 ? stars - plan.order.mirrored : random.below(stars + 1);
  return plan;
}

mpz_class tours_in_parts(const Graph& graph, const Plan& plan, const Portion& portion, int depth) {
  const auto parts =
      depth > 0 ? split(graph, plan, portion, Stages(graph, plan, portion.quotas).join()) : std::vector<Portion>();
  if (parts.empty()) return tours_in(graph, plan, portion);
  mpz_class sum;
  for (const Portion& part : parts) sum += tours_in_parts(graph, plan, part, depth - 1);
  return sum;
}

TEST(Orders, AnyOrderAndCutAgreesWithBruteForce) {
  Random random(2);
  for (int round = 0; round < 400; ++round) {
    const Problem problem = support::random_problem(random, {false, false, false});
    const Graph graph(problem);
    if (graph.plain_count()) continue;
    const std::size_t expected = support::brute_force(problem).size();
    std::vector<Route> routes = candidate_routes(graph);
    for (int tries = 0; tries < 4; ++tries) {
      Route& route = routes[random.below(routes.size())];
      for (std::size_t i = 0; i < route.squares.size() && tries == 0; ++i) {
        std::swap(route.squares[i], route.squares[random.below(i + 1)]);
      }
      ASSERT_EQ(tours_in_parts(graph, plan_along(graph, route, random), {}, tries % 2), expected) << "round " << round;
    }
  }
}

TEST(Orders, EveryMirrorOfASymmetricProblemAgreesWholeAndInParts) {
  const std::vector<Problem> problems{
      {.board = Board(5, 5)},
      {.board = Board(4, 5)},
      {.board = Board(3, 8), .undirected = true},
      {.board = Board(5, 6), .closed = true},
      {.board = Board(3, 10), .closed = true},
      {.board = Board(5, 5, {12}), .closed = true},
      {.board = Board(5, 5), .pins = {{0, 12}}},
      {.board = Board(5, 5), .pins = {{0, 0}, {24, 24}}},
      {.board = Board(4, 5), .pins = {{0, 0}, {19, 15}}},
  };
  Random random(3);
  for (const Problem& problem : problems) {
    const Graph graph(problem);
    if (graph.plain_count()) continue;
    const mpz_class expected = tours_in(graph, {plain_order(graph), 0});
    for (const Route& route : candidate_routes(graph)) {
      const Plan plan = plan_along(graph, route, random);
      if (route.mirror.empty() || width_of(graph, plan.order.stars) > 15) continue;
      const int depth = random.below(8) == 0 ? 2 : 0;
      ASSERT_EQ(tours_in_parts(graph, plan, {}, depth), expected) << describe(problem) << ", " << route.name;
    }
  }
}

}  // namespace
}  // namespace ktour::frontier
