#include <gmock/gmock.h>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Names, BoardsAreReadInEverySpelling) {
  for (const char* text : {"8x8", "8X8", "8*8", "8×8", "8", " 8 x 8 "}) EXPECT_EQ(parse_board(text), Board(8, 8));
  EXPECT_EQ(parse_board("5x6"), Board(5, 6));
  EXPECT_EQ(parse_board("Xiangqi"), Board(10, 9));
}

TEST(Names, BadBoardsAreRefused) {
  for (const char* text : {"", "0x5", "-3", "8x", "x8", "8x8x8", "8.5", "5001x5000", "99999999999999999999"}) {
    EXPECT_THROW(parse_board(text), InputError) << text;
  }
}

TEST(Names, SquaresAreReadInEverySpelling) {
  for (const char* text : {"d6", "D6", "3,4", "(3, 4)", "[3,4]", "3，4", " d 6 ", "3 4"}) {
    EXPECT_EQ(parse_square(Board(), text), 19) << text;
  }
  EXPECT_THAT(parse_squares(Board(), "a8 2,3 (3, 5)->d4-c2"), ElementsAre(0, 10, 20, 35, 50));
}

TEST(Names, BadSquaresAreRefusedWithTheRange) {
  for (const char* text : {"z9", "a0", "a9", "0,0", "-1,2", "1,-2", "3", "", "a1 b3", "a", "1.5,2"}) {
    EXPECT_THAT([&] { parse_square(Board(), text); }, ThrowsMessage<InputError>(HasSubstr("a1 to h8"))) << text;
  }
  EXPECT_THAT([] { parse_square(Board(3, 4, {0}), "a3"); }, ThrowsMessage<InputError>(HasSubstr("hole")));
}

TEST(Names, AProblemsWordsHoldEachOptionThatChangesItsCount) {
  EXPECT_EQ(describe(Problem{}), "open tours of 8x8");
  EXPECT_EQ(describe(Problem{.undirected = true}), "open tours of 8x8 up to reversal");
  EXPECT_EQ(describe(Problem{.closed = true, .undirected = true}), "closed tours of 8x8");
  EXPECT_EQ(describe(Problem{.closed = true, .classes = true}), "closed tours of 8x8 up to symmetry");
  EXPECT_EQ(describe(Problem{.strict_warnsdorff = true}), "open tours of 8x8 that follow Warnsdorff's rule");
}

// A manifest keeps a condition as its name.
TEST(Names, AConditionReadsBackOrIsRefused) {
  for (const char* text : {"weight>4611686018427387902", "weight<-4611686018427387902", "turns>5,turns<3"}) {
    EXPECT_EQ(parse_conditions(name_of(parse_conditions(text))), parse_conditions(text)) << text;
  }
  for (const char* text : {"weight>4611686018427387903", "weight<-4611686018427387903"}) {
    EXPECT_THROW(parse_conditions(text), InputError) << text;
  }
}

TEST(Names, EveryNameReadsBack) {
  const Board board(12, 710);
  EXPECT_EQ(square_name(board, 26), "aa12");
  EXPECT_EQ(square_name(board, 702), "aaa12");
  for (Square s = 0; s < board.cells(); ++s) ASSERT_EQ(parse_square(board, square_name(board, s)), s);
}

}  // namespace
}  // namespace ktour
