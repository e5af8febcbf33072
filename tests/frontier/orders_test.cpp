// Every order, cut and split must give the same count, not only those that the planner happens to pick.
#include <gtest/gtest.h>

#include "frontier/annealing.hpp"
#include "frontier/fold.hpp"
#include "frontier/pass.hpp"
#include "frontier/pass_planner.hpp"
#include "frontier/subproblems.hpp"
#include "frontier/terms.hpp"
#include "support/brute_force.hpp"

namespace ktour::frontier {
namespace {

mpz_class tours_in(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem = {},
                   const Portions& portions = {}) {
  static PassWorkspace workspace(1 << 30, 0, active_isa());
  Pass pass(workspace, Stages(graph, plan, subproblem.fixed, portions));
  EXPECT_TRUE(pass.work([](double, bool) { return false; }));
  return pass.state().sum * subproblem.copies * graph.tours_per_cycle();
}

SweepPlan plan_along(const HubGraph& graph, const VertexOrder& route, Random& random) {
  SweepPlan plan{order_along(graph, route)};
  const std::size_t stars = plan.order.stars.size();
  plan.cut = plan.order.mirrored > 0 ? stars - plan.order.mirrored : random.below(stars + 1);
  plan.splitters = splitters_of(graph, plan);
  return plan;
}

mpz_class tours_in_parts(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem, int depth) {
  const auto parts = depth > 0 ? split(graph, plan, subproblem) : std::vector<Subproblem>();
  if (parts.empty()) return tours_in(graph, plan, subproblem);
  mpz_class sum;
  for (const Subproblem& part : parts) sum += tours_in_parts(graph, plan, part, depth - 1);
  return sum;
}

// By the degrees of up to two vertices, each at some step.
std::vector<Portion> random_portions(const HubGraph& graph, const HalfSweep& sweep, Random& random) {
  std::vector<Portion> portions(1);
  for (int tries = 0; tries < 2; ++tries) {
    const std::size_t steps = random.below(sweep.stars.size() + 1);
    std::map<Vertex, int> frontier = EdgeSchedule(graph, std::span(sweep.stars).first(steps)).slot_of;
    frontier.erase(graph.id_limit());  // the parity slot
    if (frontier.empty()) continue;
    const Vertex vertex = std::next(frontier.begin(), static_cast<int>(random.below(frontier.size())))->first;
    for (const Portion& portion : std::exchange(portions, {})) {
      for (int degree = 0; degree <= 2; ++degree) portions.emplace_back(portion).push_back({vertex, steps, degree});
    }
  }
  return portions.size() > 1 ? portions : std::vector<Portion>();
}

mpz_class tours_in_portions(const HubGraph& graph, const SweepPlan& plan, const Subproblem& subproblem,
                            Random& random) {
  const auto of_side = [&](Side side) {
    return random_portions(graph, {plan, subproblem.fixed, side, graph.hub()}, random);
  };
  const bool is_whole = is_mirrored(plan, subproblem.fixed) && !plan.has_mirrored_cut();
  return tours_in(graph, plan, subproblem, is_whole ? Portions() : Portions{of_side(Side::far), of_side(Side::near)});
}

// A few orders whose cut can be folded as it is, and any that the planner folds.
std::vector<SweepPlan> folded_plans(const HubGraph& graph, Random& random) {
  std::vector<SweepPlan> plans;
  const std::vector<VertexOrder> routes = candidate_routes(graph);
  for (int tries = 0; tries < 200 && plans.size() < 4; ++tries) {
    SweepPlan plan = plan_along(graph, routes[random.below(routes.size())], random);
    if (width_of(graph, plan.order.stars) > 14) continue;
    if (tries < 8) plan = plan_for_passes(graph, std::span(&plan, 1), {INFINITY, 9});
    for (const Permutation& fold : graph.mirrors()) {
      if (plan.folded == 0) fold_splitters(graph, fold, plan);
    }
    if (plan.folded > 0 && width_of(graph, plan.order.stars) <= 14) plans.push_back(std::move(plan));
  }
  return plans;
}

TEST(Orders, AnyOrderAndCutAgreesWithBruteForce) {
  Random random(2);
  for (int round = 0; round < 900; ++round) {
    const bool is_other = round >= 400;
    const Problem problem =
        support::random_problem(random, {false, false, false, round % 2 == 0, false, is_other, is_other});
    const HubGraph graph(problem);
    if (graph.plain_count()) continue;
    const std::size_t expected = support::brute_force(problem).size();
    std::vector<VertexOrder> routes = candidate_routes(graph);
    for (int tries = 0; tries < 4; ++tries) {
      VertexOrder& route = routes[random.below(routes.size())];
      for (std::size_t i = 0; i < route.squares.size() && tries == 0; ++i) {
        std::swap(route.squares[i], route.squares[random.below(i + 1)]);
      }
      if (is_other && tries == 3) route = annealed_route(graph, route, 3, random);
      const SweepPlan plan = plan_along(graph, route, random);
      ASSERT_EQ(tours_in_parts(graph, plan, {}, tries % 2), expected) << "round " << round;
      if (tries != 1 + round % 3) continue;
      ASSERT_EQ(tours_in_portions(graph, plan, {}, random), expected) << "round " << round;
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
    const HubGraph graph(problem);
    if (graph.plain_count()) continue;
    const mpz_class expected = tours_in(graph, {simple_order(graph), 0});
    for (const VertexOrder& route : candidate_routes(graph)) {
      const SweepPlan plan = plan_along(graph, route, random);
      if (route.mirror.empty() || width_of(graph, plan.order.stars) > 15) continue;
      const int depth = random.below(8) == 0 ? 2 : 0;
      ASSERT_EQ(tours_in_parts(graph, plan, {}, depth), expected) << describe(problem) << ", " << route.name;
    }
  }
}

TEST(Orders, AFoldedCutAgreesWithBruteForceInFewerPasses) {
  const Piece wazir({{0, 1}}), king({{0, 1}, {1, 1}});
  std::vector<Problem> problems{
      {.board = Board(5, 5)},
      {.board = Board(4, 5), .undirected = true},
      {.board = Board(3, 10), .closed = true},
      {.board = Board(5, 5, {12}), .closed = true},
      {.board = Board(5, 5), .pins = {{0, 12}}},
      {.board = Board(5, 5), .pins = {{0, 0}}},
      {.board = Board(5, 5), .pins = {{0, 0}, {24, 4}}},
      {.board = Board(4, 4, {}, wazir, Wrap::none)},
      {.board = Board(4, 6, {}, wazir, Wrap::none), .closed = true},
      {.board = Board(3, 4, {}, wazir, Wrap::both), .closed = true},
      {.board = Board(3, 4, {}, king, Wrap::none), .closed = true},
      {.board = Board(3, 4, {}, Piece(), Wrap::cols)},
      {.board = Board(5, 5)},
  };
  problems.back().require(0, 7);
  problems.back().require(4, 7);
  Random random(9);
  std::array<int, 2> folded{};  // without a mirror, and with one
  for (const Problem& problem : problems) {
    const HubGraph graph(problem);
    const std::size_t expected = support::brute_force(problem).size();
    for (const SweepPlan& plan : folded_plans(graph, random)) {
      ++folded[plan.has_mirrored_cut() ? 1 : 0];
      const std::vector<Subproblem> parts = parts_of(plan, {});
      EXPECT_LE(parts.size(), plan.has_mirrored_cut() ? 27U : 45U);
      mpz_class sum;
      for (const Subproblem& part : parts) {
        sum += random.below(4) == 0 ? tours_in_portions(graph, plan, part, random)
                                    : tours_in_parts(graph, plan, part, static_cast<int>(random.below(2)));
      }
      ASSERT_EQ(sum, expected) << describe(problem) << ", " << plan.order.name;
    }
  }
  EXPECT_GT(std::ranges::min(folded), 5);
}

TEST(Orders, AnyOrderAndCutOfAQuotientAgrees) {
  Random random(8);
  for (const Problem& problem : {Problem{.board = Board(6, 6), .closed = true, .classes = true},
                                 Problem{.board = Board(5, 5), .classes = true}}) {
    for (const Term& term : terms_of(problem, false).terms) {
      const HubGraph graph = term.graph();
      if (graph.plain_count() || term.action.group.size() == 1) continue;
      const mpz_class expected = tours_in(graph, {simple_order(graph), 0});
      for (const VertexOrder& route : candidate_routes(graph)) {
        const SweepPlan plan = plan_along(graph, route, random);
        ASSERT_EQ(tours_in_parts(graph, plan, {}, 2), expected) << route.name;
        ASSERT_EQ(tours_in_portions(graph, plan, {}, random), expected) << route.name;
      }
    }
  }
}

// Eleven required moves without a common square are decided first, which makes 22 loose ends.
TEST(Orders, AFrontierWithMoreThanTwentyLooseEndsAgreesWithBruteForce) {
  Problem problem{.board = Board(5, 5)};
  const Tour tour = support::brute_force({.board = problem.board, .pins = {{0, 12}}}).front();
  std::vector<Star> stars;
  for (std::size_t step = 0; step < 22; step += 2) {
    problem.require(tour[step], tour[step + 1]);
    stars.push_back({tour[step], {tour[step + 1]}});
  }
  const HubGraph graph(problem);
  for (Star star : simple_order(graph).stars) {
    std::erase_if(star.tips, [&](Vertex tip) { return graph.is_forced(star.centre, tip); });
    append_star(graph, star, stars);
  }
  const std::size_t expected = support::brute_force(problem).size();
  EXPECT_GT(expected, 2U);
  for (const std::size_t cut : {std::size_t{11}, std::size_t{12}, std::size_t{14}, stars.size()}) {
    EXPECT_EQ(tours_in(graph, {{"", stars}, cut}), expected) << cut;
  }
}

TEST(Orders, AWorkerThatRunsOutOfMemoryEndsThePassAndLeavesThePoolWhole) {
  const HubGraph graph({.board = Board(7, 8), .closed = true});
  const EdgeOrder order = simple_order(graph);
  run_in_pool(3, [&] {
    PassWorkspace workspace(24 << 20, 0, active_isa());
    ASSERT_EQ(workspace.workers, 3);
    const auto never = [](double, bool) { return false; };
    EXPECT_THROW(Pass(workspace, Stages(graph, {order, 0}, {})).work(never), std::bad_alloc);
    EXPECT_NO_THROW(RawArray<char>(workspace.pool, 20 << 20));
  });
}

}  // namespace
}  // namespace ktour::frontier
