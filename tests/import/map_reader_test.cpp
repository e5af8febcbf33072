#include "import/read_all.hpp"
#include "support/brute_force.hpp"
#include "support/scratch.hpp"

namespace ktour::support {
namespace {

using namespace std::string_literals;

TEST(MapReader, EverySpellingIsTheSameMap) {
  const Problem wanted{.board = Board(4, 5, {3, 15}), .pins = {{0, 0}, {11, 7}, {17, 19}}};
  const std::string plain = "1 . . # .\n. . 12 . .\n. . . . .\n# . . . 18\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : plain) utf16 += {c, '\0'};
  for (
      const std::string& text : {
          plain,
          utf16,
          "\n\nPuzzle 7 (4 x 5), hard\n\n" + plain + "\nGood luck!\n",
          "# my map\n" + plain,
          "4 5\n" + plain,
          "\uFEFF1;;;#;\r\n;;12;;\r\n;;;;\r\n#;;;;18\r\n"s,
          "Puzzle 7\n1;;;#;\n;;12;;\n;;;;\n#;;;;18"s,
          "1\t\t\t#\t\n\t\t12\t\t\n\t\t\t\t\n#\t\t\t\t18\n"s,
          "\"1\",\"\",\"\",\"#\",\"\"\n\"\",\"\",\"12.0\",\"\",\"\"\n,,,,\n#,,,,1.8E+01\n"s,
          "1 | 0 | 0 | # | 0\n0 | 0 | 12 | 0 | 0\n0 | 0 | 0 | 0 | 0\n# | 0 | 0 | 0 | 18\n"s,
          "+--+--+\n| 1|  |  | #|  |\n+--+--+\n|  |  |12|  |  |\n|  |  |  |  |  |\n| #|  |  |  |18|\n+--+--+\n"s,
          ",,,,,,\n,1,.,.,#,.,\n,.,.,12,.,.,\n,.,.,.,.,.,\n,#,.,.,.,18,\n,,,,,,\n"s,
          "1 . . x .\n. . 12 . .\n. . . . .\nX . . . 18\n"s,
          "+---+\n| 1 | 0 | 0 | - | 0 |\n|---|---|---|---|---|\n| 0 | 0 | 12 | 0 | 0 |\n| 0 | 0 | 0 | 0 | 0 |\n| - | 0 | 0 | 0 | 18 |\n"s,
          "01 .. .. ## ..\r.. .. 12 .. ..\r.. .. .. .. ..\r## .. .. .. 18"s,
          "   a b c d e\n4 | 1 . . # .\n3 | . . 12 . .\n2 | . . . . .\n1 | # . . . 18\n"s,
          "[[1, 0, 0, \"#\", 0], [0, 0, 12, 0, 0], [0, 0, 0, 0, 0], [\"#\", 0, 0, 0, 18]]"s,
          "１，·，·，＃，·\n·，·，１２，·，·\n·，·，·，·，·\n＃，·，·，·，１８\n"s,
      }) {
    EXPECT_EQ(parse_map(text), wanted) << text;
  }
}

TEST(MapReader, AMapWithoutNumbersNeedsNoSeparator) {
  EXPECT_EQ(parse_map("...#\n####\n....\n"), Problem{Board(3, 4, {3, 4, 5, 6, 7})});
  EXPECT_EQ(parse_map("Ring\n…\n.#.\n...\n"), Problem{Board(3, 3, {4})});
  EXPECT_EQ(parse_map("."), Problem{Board(1, 1)});
}

TEST(MapReader, CrossesAndDashesAreHolesBesideWrittenSquares) {
  const Problem wanted{.board = Board(4, 4, {0, 3, 8, 9, 10, 11}), .pins = {{0, 13}}};
  for (const char* const text :
       {"X..X\n....\nXXXX\n.1..\n", "-00-\n0000\n----\n0100\n", "Title\n-----\n- . . -\n. . . .\n- - - -\n. 1 . .\n",
        "xx .. .. xx\n.. .. .. ..\nxx xx xx xx\n.. 01 .. ..\n"}) {
    EXPECT_EQ(parse_map(text), wanted) << text;
  }
}

TEST(MapReader, TheLastStepOrTheNamedHolesSettleOtherMarks) {
  const Problem wanted{.board = Board(3, 4, {3, 8}), .pins = {{0, 0}, {9, 11}}};
  for (const char* const text :
       {"1 0 0 .\n0 0 0 0\n. 0 0 10\n", " 1 __ __ ..\n__ __ __ __\n.. __ __ 10\n", "1 0 0 -1\n0 0 0 0\n-1 0 0 10\n",
        "1 - - x\n- - - -\nx - - 10\n", "1,,,x\n,,,\nx,,,10\n", "1,0,0,\n0,0,0,0\n,0,0,10\n",
        "1 - - #\n- - - -\n# - - 10\n"}) {
    EXPECT_EQ(parse_map(text), wanted) << text;
  }
  for (const auto& [text, holes] : {std::pair{"1 . . 0\n. . . .\n0 . . 10\n", "0"},
                                    {"1 # # -1\n# # # #\nX # # 10\n", "-1 x"},
                                    {"a b c d\n1 o o ■\no o o o\n■ o o 10\n", "■"},
                                    {"1 x x 99\nx x x x\nNA x x 10\n", "99,NA"},
                                    {"1,x,x,\nx,x,x,x\n,x,x,10\n", "empty"}}) {
    EXPECT_EQ(parse_map(text, {.holes = holes}), wanted) << text;
  }
  EXPECT_EQ(parse_map("Ring\nooo\no*o\nooo\n", {.holes = "*"}), Problem{Board(3, 3, {4})});
}

TEST(MapReader, SeveralMapsMayFollowOneAnother) {
  const Scratch folder;
  folder.write("two", "1 . . .\n. . . .\n. . . .\n\n. . . .\n. 3 . .\n. . . .\n");
  folder.write("spaced", "1 . . .\n\n. . . .\n\n. . . .\n");
  const Problem first{Board(3, 4), {{0, 0}}}, second{Board(3, 4), {{2, 5}}};
  EXPECT_THAT(read_maps(folder.path() / "two"), ::testing::ElementsAre(first, second));
  EXPECT_THAT(read_maps(folder.path() / "spaced"), ::testing::ElementsAre(first));
}

TEST(MapReader, PuzzlesThatShareNoClueAreNotOneMap) {
  const std::string first = "1 . . .\n. . . .\n. . . .\n\n";
  EXPECT_THAT([&] { parse_map(first + ". . . .\n. 3 . .\n. . . .\n"); }, is_refused_with("holds 2 puzzles"));
  EXPECT_EQ(parse_map(first + ". . . .\n. 13 . .\n. . . .\n").board, Board(6, 4));
  EXPECT_EQ(parse_map(first + ". . . .\n. . . .\n. . . .\n").board, Board(6, 4));
}

TEST(MapReader, NumbersAlongAnEdgeAreCluesWhereAWrapMakesThemMoves) {
  const char* const text = "1 2 3 4\n. . . .\n. . . .\n";
  const Problem clued{Board(3, 4), {{0, 0}, {1, 1}, {2, 2}, {3, 3}}};
  EXPECT_EQ(parse_map(text, {.piece = parse_piece("camel"), .wrap = Wrap::rows}), clued);
  EXPECT_EQ(parse_map(text, {.piece = parse_piece("camel")}), Problem{Board(2, 4)});
  EXPECT_EQ(parse_map(text, {.wrap = Wrap::cols}), Problem{Board(2, 4)});
}

TEST(MapReader, AWrittenGridWithStepsLeftOutIsAMap) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const Problem problem = random_problem(random);
    const std::vector<Tour> tours = brute_force(problem);
    if (tours.empty()) continue;
    const Board& board = problem.board;
    std::string text = written(board, {tours.front()}, Format::grid);
    Problem wanted{board};
    for (int step = 0; step < board.squares(); ++step) {
      const Square square = tours.front()[step];
      if (random.below(2) == 0) {
        wanted.pin(step, square);
      } else {
        text.replace(3 * square + board.row(square), 3, "  .");
      }
    }
    ASSERT_EQ(parse_map(text), wanted) << text;
  }
}

TEST(MapReader, FaultsAreNamedByLineAndColumn) {
  const std::pair<const char*, const char*> cases[] = {
      {". . .\n. . . .\n. . .\n", "line 2, column 7: this row has 4 cells, but the row on line 1 has 3"},
      {"Title\n..\n...\n...\n", "line 2, column 2: this row has 2 cells"},
      {"5 . .\n. . .\n. 5 .\n", "line 3, column 3: the clue 5 is given twice, first at line 1, column 1"},
      {"1 . .\n. # .\n. . 9\n", "line 3, column 5: the clue 9 is out of range; 3x3 with 1 hole has 8 squares"},
      {"1 . 99999999999999999999\n", "line 1, column 5: the clue is out of range"},
      {"1 . o .\n. . . .\n", "line 1, column 5: 'o' is no cell"},
      {". . . .\n. . -2 .\n", "line 2, column 5: '-2' is no cell"},
      {". 0 0 .\n1 0 0 0\n0 0 6 0\n. 0 0 .\n", "line 1, column 1: '.' may be a hole or a square"},
      {"1 . oops .\n. . . .\n", "line 1, column 5: 'oops' is no cell"},
      {". . . .\n. . 2.5 .\n", "line 2, column 5: '2.5' is no cell"},
      {"....\n..o.\n", "line 2, column 3: 'o.' is no cell"},
      {"o o o o\n. . . .\n", "line 1, column 1: 'o' is no cell"},
      {"start,,,\n,,5,\n,,,\n", "line 1, column 1: 'start' is no cell"},
      {". . . .\n. . . .\nS . . E\n", "line 3, column 1: 'S' is no cell"},
      {",about 5,,\n,,7,\n,,,\n", "line 1, column 2: 'about' is no cell"},
      {"Soo#E\n.....\n.....\n", "line 1, column 1: 'Soo#E' is no cell"},
      {"x x x\nx - x\n", "line 1, column 1: 'x' may be a hole or a square"},
      {"# - -\n- 1 -\n", "line 1, column 3: '-' may be a hole or a square"},
      {"....\n----\n....\n", "line 2, column 1: these dashes may be a rule or a row of holes"},
      {"12..\n....\n", "needs spaces or commas"},
      {"10..\n....\n", "needs spaces or commas"},
      {"...\nanother map\n...\n", "line 2, column 1: 'another' is no cell"},
      {"1;;;;\n;;;;\n;;;12;\n", "makes the board 3x5, but the clues suit 3x4"},
      {". \x1b .\n", "not text"},
      {"##\n##\n", "only holes"},
      {"Just a title\n", "there is no map"},
      {"", "there is no map"},
  };
  for (const auto& [text, words] : cases) {
    const std::string_view map = text;
    EXPECT_THAT([&] { parse_map(map); }, is_refused_with(words)) << text;
  }
}

TEST(MapReader, HugeInputIsRefused) {
  EXPECT_THAT([] { parse_map(std::string(5 << 20, '.')); }, is_refused_with("over 4 MB"));
  EXPECT_THAT([] { parse_map(std::string(2 << 20, '\n')); }, is_refused_with("no row of a map"));
  EXPECT_THAT([] { read_map("/dev/zero"); }, is_refused_with("not text"));
}

TEST(MapReader, AFileIsNamedInItsErrors) {
  const Scratch folder;
  folder.write("ragged.txt", "...\n..\n");
  EXPECT_THAT([&] { read_map(folder.path() / "ragged.txt"); }, is_refused_with("ragged.txt': line 2"));
  EXPECT_THAT([&] { read_map(folder.path() / "absent.txt"); }, is_refused_with("absent.txt': No such file"));
  EXPECT_THAT([&] { read_map(folder.path()); }, is_refused_with("is a folder"));
}

}  // namespace
}  // namespace ktour::support
