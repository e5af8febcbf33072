#include <gmock/gmock.h>

#include "base/base.hpp"
#include "board/board.hpp"
#include "board/directions.hpp"
#include "support/brute_force.hpp"

namespace ktour {
namespace {

using ::testing::ElementsAre;

Tour first_neighbours(const Board& board) {
  const Neighbours squares = board.neighbours(0);
  return {squares.begin(), squares.end()};
}

TEST(Moves, APieceIsItsLeapsInAnyOrder) {
  EXPECT_EQ(parse_piece("1,1 + 1,0 + 0,1"), parse_piece("King"));
  EXPECT_EQ(name_of(parse_piece("4,3+5,0")), "fiveleaper");
  EXPECT_EQ(name_of(parse_piece("wazir+knight")), "0,1+1,2");
  EXPECT_TRUE(Board(8, 8, {}, parse_piece("(2,1)"), Wrap::none).is_plain());
  for (const char* const text : {"", "1", "0,0", "1,2+", "1,2,3", "-1,2", "kings", "1,99999999999"}) {
    EXPECT_THROW(parse_piece(text), InputError) << text;
  }
}

TEST(Moves, ThoseThatCoincideAreOneAndNoneStaysInPlace) {
  EXPECT_THAT(first_neighbours(Board(1, 2, {}, parse_piece("king"), Wrap::both)), ElementsAre(1));
  EXPECT_THAT(first_neighbours(Board(4, 4, {}, {}, Wrap::both)), ElementsAre(6, 9, 11, 14));
  EXPECT_THAT(first_neighbours(Board(3, 4, {}, parse_piece("wazir"), Wrap::cols)), ElementsAre(1, 3, 4));
  EXPECT_EQ(Board(11, 11, {}, parse_piece("fiveleaper"), Wrap::none).neighbours(60).size(), 12);
}

TEST(Moves, ARoomyBoardIsInOnePieceAndHasItsTrueColours) {
  int roomy = 0;
  for (const char* const piece : {"wazir", "king", "knight", "camel", "zebra", "giraffe", "1,2+2,2", "2,4+0,3"}) {
    for (int size = 0; size < 4 * 9 * 9; ++size) {
      const Board board(size % 9 + 1, size / 9 % 9 + 1, {}, parse_piece(piece), static_cast<Wrap>(size / 81));
      if (!is_roomy_for_its_piece(board)) continue;
      ++roomy;
      const std::vector<int> distance = board.distances_from(0);
      bool has_colours = true;
      for (Square square = 0; square < board.cells(); ++square) {
        ASSERT_TRUE(distance[square] >= 0 && board.neighbours(square).size() >= 2) << describe(board);
        for (const Square other : board.neighbours(square)) has_colours &= distance[other] != distance[square];
      }
      ASSERT_EQ(board.has_colours(), has_colours) << describe(board);
    }
  }
  EXPECT_GT(roomy, 500);
}

TEST(Moves, AVertexIsNamedAsInItsGraph) {
  const Board graph = Board::of_graph({"(0,1)", "(1,1)", "-1", "1", "2", "New-York", "x"}, {});
  EXPECT_THAT(parse_squares(graph, "[(0, 1), (1,1)] New-York,x"), ElementsAre(0, 1, 5, 6));
  EXPECT_THAT(parse_squares(graph, "-1 2-1 -> -1"), ElementsAre(2, 4, 3, 2));
  EXPECT_THAT(parse_moves(graph, "1-2-x New-York-x (0,1) -1"),
              ElementsAre(Edge{3, 4}, Edge{4, 6}, Edge{5, 6}, Edge{0, 2}));
  for (const char* const text : {"", "X", "-2", "1 2", "12", "a1"})
    EXPECT_THROW(parse_square(graph, text), InputError) << text;
  EXPECT_THROW(parse_moves(graph, "1-2 x"), InputError);
}

TEST(Moves, NoObstacleIsGivenWhereAnyGraphHasATour) {
  Random random(5);
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    const Problem problem = support::random_problem(
        random, {.move_conditions = i % 2 == 0, .symmetry = i % 3 == 0, .pieces = true, .graphs = true});
    const auto obstacle = find_obstacle(problem);
    if (!obstacle) continue;
    ++refused;
    ASSERT_THAT(support::brute_force(problem), ::testing::IsEmpty()) << describe(problem) << ": " << *obstacle;
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace ktour
