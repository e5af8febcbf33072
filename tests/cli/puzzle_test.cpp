#include "cli/shell.hpp"

namespace ktour {
namespace {

using PuzzleCommand = support::ShellTest;

TEST_F(PuzzleCommand, EachMapReadsBackWithOneTour) {
  folder.write("holes", ". . . . .\n. . . . .\n. . . . .\n. . . . .\n# . . . .\n");
  for (const auto& [board, options] : {std::pair{"--board 8", ""},
                                       {"--board 6", "--closed"},
                                       {"--map holes", ""},
                                       {"--board 6 --start c3", "--forbid b2-d3 --require a2-c1"}}) {
    EXPECT_EQ(output(fmt::format(R"(ktour puzzle {0} {1} -n 3 | awk -v RS= '{{ print > "puzzle" NR }}' &&
      for k in 1 2 3; do ktour count --method search --map puzzle$k {1}; done)",
                                 board, options)),
              "1\n1\n1\n")
        << board;
  }
}

TEST_F(PuzzleCommand, TheSeedAloneDecidesThePuzzles) {
  const std::string three = output("ktour puzzle --board 6 -n 3 -j 1");
  EXPECT_THAT(output("ktour puzzle --board 6 -n 9 -j 3"), ::testing::StartsWith(three + "\n"));
  EXPECT_NE(output("ktour puzzle --board 6 -n 3 --seed 1"), three);
}

TEST_F(PuzzleCommand, GivesAsManyCluesAsAskedOrSaysWhyNot) {
  EXPECT_EQ(output("ktour puzzle --board 6 --clues 20 -n 2 | grep -oE '[0-9]+' | wc -l"), "40\n");
  expect_failure("ktour puzzle --board 5 --clues 1", 3, {"--clues"});
  expect_failure("ktour puzzle --board 5 --clues 26", 2, {"--clues", "25"});
  expect_failure("ktour puzzle --board 3x4 --clues 12 -n 17 >/dev/null", 3, {"after 16 puzzles", "--limit"});
  expect_failure("ktour puzzle --classes", 2, {"--classes"});
  expect_failure("ktour puzzle --board 4", 1, {"there are no"});
}

TEST_F(PuzzleCommand, KeepsTheEndsWhereverTheyFall) {
  for (const char* const piece : {"knight", "king", "wazir"}) {
    EXPECT_EQ(output(fmt::format(R"(ktour puzzle --board 6 --piece {0} --keep-ends -n 4 >all
      awk -v RS= '{{ print > "puzzle" NR }}' all
      for k in 1 2 3 4; do grep -owE '1|36' puzzle$k | wc -l; ktour count --map puzzle$k --piece {0}; done | xargs)",
                                 piece)),
              "2 1 2 1 2 1 2 1\n");
    EXPECT_NE(output("for k in 1 2 3 4; do xargs -n 1 <puzzle$k | grep -nx 1; done | sort -u | wc -l"), "1\n");
  }
  expect_failure("ktour puzzle --board 5 --keep-ends --clues 1", 2, {"--clues", "from 2"});
}

// A search alone needs minutes to show that such a puzzle has no second tour.
TEST_F(PuzzleCommand, EveryCommandSettlesAKingsPuzzle) {
  output("ktour puzzle --board 9 --piece king --keep-ends >puzzle");
  EXPECT_EQ(output("ktour count --map puzzle --piece king"), "1\n");
  EXPECT_EQ(output("ktour enumerate --map puzzle --piece king --format csv"),
            output("ktour solve --map puzzle --piece king --format csv"));
}

TEST_F(PuzzleCommand, SheetsShowThePuzzlesOrTheirAnswers) {
  output("ktour puzzle --board 5 -n 4 >puzzles");
  const auto count_in = [&](const std::string& options, const std::string& pattern) {
    return output("ktour draw --map puzzles " + options + " >sheet.svg; grep -cE '" + pattern + "' sheet.svg || true");
  };
  EXPECT_EQ(count_in("", "class=.clues"), "4\n");
  EXPECT_EQ(count_in("", "class=.path"), "0\n");
  EXPECT_EQ(count_in("--answers -n 3", "class=.path"), "3\n");
  EXPECT_EQ(
      output("ktour draw --map puzzles --answers --style print | grep -oE '#[0-9a-f]+' | LC_ALL=C sort -u | xargs"),
      "#000 #000000 #ddd #fff\n");
  expect_failure("ktour draw --board 4 --answers >/dev/null", 1, {"no answer"});
  expect_failure("ktour solve | ktour draw - --answers", 2, {"--answers"});
}

TEST_F(PuzzleCommand, ALongBoardIsScaledToWhatViewersOpen) {
  EXPECT_THAT(output("ktour solve --board 3x5000 | ktour draw - | sed -n 1p"),
              ::testing::ContainsRegex("width=\"1600[01]\" height=\"[0-9]+\" viewBox=\"0 0 50042 "));
}

}  // namespace
}  // namespace ktour
