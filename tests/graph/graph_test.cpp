#include "graph/graph.hpp"

#include <gmock/gmock.h>

#include "graph/quotient.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using testing::ElementsAre;

TEST(Graph, HasTheKnightsMovesOfAMap) {
  const Board board(4, 5, {0, 7, 13});
  const Graph graph(Problem{board});
  EXPECT_EQ(graph.size(), 17);
  EXPECT_TRUE(graph.is_bipartite());
  EXPECT_EQ(graph.vertices_of_colour(0), 9);
  for (Vertex a = 0; a < 20; ++a) {
    std::vector<Vertex> expected;
    for (Vertex b = 0; b < 20; ++b) {
      const int rows = a / 5 - b / 5, cols = a % 5 - b % 5;
      if (rows * rows + cols * cols == 5 && !board.is_hole(a) && !board.is_hole(b)) expected.push_back(b);
    }
    EXPECT_EQ(graph.neighbours(a), expected);
    EXPECT_EQ(graph.has_vertex(a), !board.is_hole(a));
  }
}

TEST(Graph, ConsecutivePinsForceEdgesAroundACycle) {
  Problem problem{Board(6, 6), {{0, 0}, {1, 8}, {3, 14}, {35, 13}}};
  const Graph open(problem);
  EXPECT_THAT(open.forced_neighbours(0), ElementsAre(8));
  EXPECT_FALSE(open.is_usable(0, 13));
  problem.closed = true;
  EXPECT_THAT(pinned_edges(problem), ElementsAre(Edge{0, 8}, Edge{13, 0}));
  const Graph closed(problem);
  EXPECT_THAT(closed.forced_neighbours(0), ElementsAre(8, 13));
  EXPECT_FALSE(closed.is_pinned_end(0));
}

TEST(Graph, EveryTourTakesTheForcedEdgesAndOnlyUsableOnesAndMapsToATour) {
  Random random(1);
  int tours = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Problem problem = support::random_problem(random);
    const Graph graph(problem);
    const SymmetryGroup group(problem);
    for (const Permutation& image : group.images) EXPECT_TRUE(graph.is_automorphism(image));
    for (Tour tour : support::brute_force(problem)) {
      ++tours;
      std::size_t forced = 0;
      for (int step = problem.closed ? 0 : 1; step < problem.length(); ++step) {
        const Vertex from = tour[(step + problem.length() - 1) % problem.length()];
        ASSERT_TRUE(graph.has_edge(from, tour[step]) && graph.is_usable(from, tour[step]));
        forced += graph.is_forced(from, tour[step]) ? 1 : 0;
      }
      ASSERT_EQ(forced, pinned_edges(problem).size());
      for (Square& square : tour) square = group.tour_images().back()[square];
      ASSERT_TRUE(support::is_tour(problem, tour));
    }
  }
  EXPECT_GT(tours, 100);
}

TEST(Graph, PinsKeepOnlyTheSymmetriesThatFixThem) {
  EXPECT_EQ(SymmetryGroup(Problem{Board(5, 5)}).images.size(), 8U);
  EXPECT_EQ(SymmetryGroup(Problem{Board(5, 5), {{0, 0}}}).images.size(), 2U);
}

TEST(SymmetryGroup, OnlyTheHalfTurnAndTheOtherMirrorKeepAMirror) {
  const SymmetryGroup group({.board = Board(4, 4), .symmetry = kLeftRight});
  EXPECT_THAT(std::span(group.symmetries).first(group.keeping_tours),
              ElementsAre(Symmetry{}, kTopBottom, kLeftRight, kHalfTurn));
  EXPECT_EQ(SymmetryGroup({.board = Board(4, 4), .symmetry = kQuarterTurn}).keeping_tours, 8U);
}

TEST(Quotient, KeepsTheOrbitsThatLieWhollyInTheGraph) {
  Problem problem{.board = Board(6, 6), .symmetry = kQuarterTurn};
  const Group turns = SymmetryGroup(problem).required;
  const Quotient whole(Graph(problem), turns);
  EXPECT_EQ(whole.orbits, 36 / 4);
  EXPECT_EQ(whole.edges.size(), 80U / 4);
  problem.forbid(0, 8);
  EXPECT_EQ(Quotient(Graph(problem), turns).edges.size(), 80U / 4 - 1);
  EXPECT_FALSE(Quotient(Graph(problem), turns).loses_forced_edge);
  problem.require(35, 27);
  EXPECT_TRUE(Quotient(Graph(problem), turns).loses_forced_edge);
}

TEST(Graph, MayHaveAnyDegreeAndOddCycles) {
  constexpr int kRim = 70;
  Graph wheel(kRim + 1);
  for (Vertex vertex = 0; vertex <= kRim; ++vertex) wheel.add_vertex(vertex, vertex % 2);
  Permutation rotation(kRim + 1, kRim);
  for (Vertex vertex = 0; vertex < kRim; ++vertex) {
    wheel.add_edge(vertex, rotation[vertex] = (vertex + 1) % kRim);
    wheel.add_edge(kRim, vertex);
  }
  EXPECT_EQ(wheel.max_degree(), kRim);
  EXPECT_FALSE(wheel.is_bipartite());
  EXPECT_EQ(wheel.distances_from(0)[35], 2);
  EXPECT_TRUE(wheel.is_automorphism(rotation));
  wheel.force_edge(0, 1);
  EXPECT_FALSE(wheel.is_automorphism(rotation));
}

TEST(Graph, RefusesAHugeBoard) { EXPECT_THROW(Graph(Problem{Board(65, 64)}), InputError); }

}  // namespace
}  // namespace ktour
