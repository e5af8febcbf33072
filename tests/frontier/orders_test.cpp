// Every order, cut and split must give the same count, not only those that the planner happens to pick.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "frontier/counter.hpp"
#include "frontier/plan/annealing.hpp"
#include "frontier/plan/fold.hpp"
#include "frontier/plan/tree_planner.hpp"
#include "frontier/terms.hpp"
#include "support/brute_force.hpp"

namespace ktour::frontier {
namespace {

FrontierResult count_of(const HubGraph& graph, const SweepPlan& plan, const std::vector<PassSubtree>& subtrees = {{}}) {
  TermCounter counter(graph, {plan, subtrees}, active_isa());
  EXPECT_TRUE(counter.work({.memory = 1 << 30, .host_bytes = UINT64_MAX}, INFINITY));
  return counter.result();
}

mpz_class tours_in(const HubGraph& graph, const SweepPlan& plan) { return count_of(graph, plan).count; }

SweepPlan plan_cut_in_half(const HubGraph& graph) {
  SweepPlan plan{simple_order(graph)};
  plan.cut = plan.order.stars.size() / 2;
  plan.splitters = splitters_of(graph, plan);
  return plan;
}

SweepPlan plan_along(const HubGraph& graph, const VertexOrder& route, Random& random) {
  SweepPlan plan{order_along(graph, route)};
  const std::size_t stars = plan.order.stars.size();
  plan.cut = plan.order.mirrored > 0 ? stars - plan.order.mirrored : random.below(stars + 1);
  plan.splitters = splitters_of(graph, plan);
  return plan;
}

// Splits by any splitters. The parts come in the tree's order, or else are shuffled.
mpz_class tours_in_parts(const HubGraph& graph, const SweepPlan& plan, int splits, Random& random) {
  const PassTree tree(graph, plan);
  std::vector<PassSubtree> subtrees{{tree.root().degrees}};
  for (; splits > 0 && !plan.splitters.empty(); --splits) {
    const auto whole = subtrees.begin() + static_cast<int>(random.below(subtrees.size()));
    const std::size_t splitter = random.below(plan.splitters.size());
    if (whole->degrees[splitter] != kOpen) continue;
    const std::vector<PassSubtree> parts = tree.parts_of(*whole, splitter);
    subtrees.insert(subtrees.erase(whole), parts.begin(), parts.end());
  }
  const bool is_shuffled = random.below(3) == 0;
  for (std::size_t i = 0; i < subtrees.size() && is_shuffled; ++i)
    std::swap(subtrees[i], subtrees[random.below(i + 1)]);
  return count_of(graph, plan, subtrees).count;
}

// A few orders whose cut has images as it is, and any that the planner finds.
std::vector<SweepPlan> plans_with_images(const HubGraph& graph, Random& random) {
  std::vector<SweepPlan> plans;
  const std::vector<VertexOrder> routes = candidate_routes(graph);
  for (int tries = 0; tries < 200 && plans.size() < 6; ++tries) {
    SweepPlan plan = plan_along(graph, routes[random.below(routes.size())], random);
    if (width_of(graph, plan.order.stars) > 14) continue;
    if (tries < 8) {
      plan = plan_for_tree(graph, std::span(&plan, 1), {}, 9);
    } else {
      if (tries % 2 == 0) plan.order.mirrored = 0;
      find_images(graph, plan);
    }
    if (plan.orbits.size() + plan.pairs.size() > 0 && width_of(graph, plan.order.stars) <= 14)
      plans.push_back(std::move(plan));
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
      ASSERT_EQ(tours_in_parts(graph, plan, tries, random), expected) << "round " << round;
    }
  }
}

// Each side in turn is swept in thirds, from wherever the pass has got to.
TEST(Orders, ThePortionsOfAnySweepAddUp) {
  Random random(4);
  SweepWorkspace workspace(1 << 28, 0, active_isa());
  const auto never = [](double, bool) { return false; };
  for (const Problem& problem :
       {Problem{.board = Board(5, 5)}, Problem{.board = Board(4, 5)}, Problem{.board = Board(3, 10), .closed = true},
        Problem{.board = Board(5, 5), .pins = {{0, 12}}}}) {
    const HubGraph graph(problem);
    const std::size_t expected = support::brute_force(problem).size();
    for (const VertexOrder& route : candidate_routes(graph)) {
      SweepPlan plan = plan_along(graph, route, random);
      if (width_of(graph, plan.order.stars) > 13) continue;
      if (random.below(2) == 0) find_images(graph, plan);
      const PassTree tree(graph, plan);
      Pass pass = Pass::begin(tree, workspace);
      StageWork work;
      while (!tree.is_at_meeting(pass.node)) {
        const Side side = kSides[random.below(2)];
        if (tree.is_swept(pass.node, side)) continue;
        if (random.below(6) == 0) {
          const std::size_t steps = 1 + random.below(tree.sweep(side).steps().size());
          const std::vector<DegreeLimit>& touched = tree.sweep(side).steps()[random.below(steps)].limits;
          const int slot = touched[random.below(touched.size())].slot;
          pass.begin_portions(tree, side, workspace,
                              {{{{slot, steps, 0}}}, {{{slot, steps, 1}}}, {{{slot, steps, 2}}}});
        }
        while (pass.advance(tree, side, workspace, work, never) && !pass.portions.empty()) continue;
      }
      workspace.meet(Pass::seam(tree), pass.sifted(tree, kNear), pass.sifted(tree, kFar), tree.is_one_table(pass.node),
                     work, never);
      ASSERT_EQ(work.sum * graph.tours_per_cycle(), expected) << describe(problem) << ", " << route.name;
    }
  }
}

TEST(Orders, ChildrenThatReadExcerptsOfTheirParentAddUp) {
  const HubGraph graph({.board = Board(7, 8), .closed = true});
  const SweepPlan plan = plan_cut_in_half(graph);
  const PassTree tree(graph, plan);
  SweepWorkspace workspace(1e9, 0, active_isa());
  const auto never = [](double, bool) { return false; };
  Pass root = Pass::begin(tree, workspace);
  for (StageWork work; !tree.is_at_meeting(root.node);)
    root.advance(tree, tree.next_side(root.node), workspace, work, never);
  mpz_class tours;
  int excerpts = 0;
  for (const PassSubtree& part : tree.parts_of({root.node.degrees}, 0)) {
    Pass child = root;
    child.node = tree.narrowed(root.node, part.degrees);
    child.make_excerpts(tree, workspace.pool);
    excerpts +=
        static_cast<int>(std::ranges::count_if(child.excerpts, [](const SharedTable& it) { return it != nullptr; }));
    StageWork work;
    workspace.meet(Pass::seam(tree), child.sifted(tree, kNear), child.sifted(tree, kFar), tree.is_one_table(child.node),
                   work, never);
    tours += work.sum * part.copies * graph.tours_per_cycle();
  }
  EXPECT_GE(excerpts, 2);
  EXPECT_EQ(tours, 34'524'432'316);  // OEIS A193054
}

// A cut at the end has no splitters, so only portions can make the sweep fit.
TEST(Orders, ACountCarriesOnFromTheMiddleOfAPortion) {
  const HubGraph graph({.board = Board(6, 8), .closed = true});
  const EdgeOrder order = simple_order(graph);
  const TermWork work{{order, order.stars.size()}, {{}}};
  const Control control{.memory = 12 << 20, .host_bytes = UINT64_MAX};
  std::optional<TermCounter> counter(std::in_place, graph, work, active_isa());
  int with_a_sum = 0;
  for (int pause = 0; !counter->work(control, 0); ++pause) {
    if (pause % 97 != 0) continue;
    std::stringstream bytes;
    counter->save([&](std::span<const char> part) { bytes.write(part.data(), std::ssize(part)); });
    with_a_sum += testing::Value(bytes.str().substr(8), testing::ContainsRegex(R"("earlier_portions":[0-9])")) ? 1 : 0;
    counter.emplace(graph, work, active_isa());
    counter->restore([&](std::span<char> part) { bytes.read(part.data(), std::ssize(part)); }, control);
  }
  EXPECT_GT(with_a_sum, 3);
  EXPECT_EQ(counter->result().count, 55488142);  // OEIS A175881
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
      const int splits = random.below(8) == 0 ? 4 : 0;
      ASSERT_EQ(tours_in_parts(graph, plan, splits, random), expected) << describe(problem) << ", " << route.name;
    }
  }
}

TEST(Orders, ACutWithImagesAgreesWithBruteForceInFewerStates) {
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
  std::array<int, 4>
      seen{};  // plans with orbits and no mirror, or a mirrored cut, or pairs; and those that saved states
  for (const Problem& problem : problems) {
    const HubGraph graph(problem);
    const std::size_t expected = support::brute_force(problem).size();
    for (SweepPlan& plan : plans_with_images(graph, random)) {
      if (!plan.orbits.empty()) ++seen[plan.has_mirrored_cut() ? 1 : plan.pairs.empty() ? 0 : 2];
      const FrontierResult whole = count_of(graph, plan);
      ASSERT_EQ(whole.count, expected) << describe(problem) << ", " << plan.order.name;
      ASSERT_EQ(tours_in_parts(graph, plan, 4, random), expected) << describe(problem) << ", " << plan.order.name;
      plan.orbits.clear();
      plan.pairs.clear();
      seen[3] += whole.states < count_of(graph, plan).states ? 1 : 0;
    }
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(3)));
}

TEST(Orders, SubtreesShareTheStepsAboveThem) {
  const HubGraph graph({.board = Board(6, 8), .closed = true});
  const SweepPlan plan = plan_cut_in_half(graph);
  const PassTree tree(graph, plan);
  std::vector<PassSubtree> subtrees{{tree.root().degrees}};
  for (std::size_t splitter = 0; splitter < 3; ++splitter) {
    for (const PassSubtree& whole : std::exchange(subtrees, {}))
      std::ranges::copy(tree.parts_of(whole, splitter), std::back_inserter(subtrees));
  }
  const FrontierResult whole = count_of(graph, plan), in_parts = count_of(graph, plan, subtrees);
  EXPECT_EQ(in_parts.count, 55488142);  // OEIS A175881
  EXPECT_GE(in_parts.passes, 8U);
  std::uint64_t apart = 0;
  for (const PassSubtree& subtree : subtrees) apart += count_of(graph, plan, {subtree}).states;
  EXPECT_LT(in_parts.states, whole.states + (apart - whole.states) / 2);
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
        ASSERT_EQ(tours_in_parts(graph, plan, 4, random), expected) << route.name;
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
    SweepWorkspace workspace(24 << 20, 0, active_isa());
    ASSERT_EQ(workspace.workers, 3);
    const auto sweep = [&] {
      const PassTree tree(graph, {order, 0});
      Pass pass = Pass::begin(tree, workspace);
      for (StageWork work; !tree.is_at_meeting(pass.node);)
        pass.advance(tree, kFar, workspace, work, [](double, bool) { return false; });
    };
    EXPECT_THROW(sweep(), std::bad_alloc);
    workspace.drop_scratch();
    EXPECT_NO_THROW(RawArray<char>(workspace.pool, 20 << 20));
  });
}

}  // namespace
}  // namespace ktour::frontier
