#include "cli/shell.hpp"

namespace ktour::support {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Draw : public ShellTest {
 protected:
  // The texts of an SVG file, as a real XML parser reads them.
  std::string texts_of(const std::string& file) const {
    return output(
        "$PYTHON -c 'import sys, xml.etree.ElementTree as E; print(*\" "
        "\".join(E.parse(sys.argv[1]).getroot().itertext()).split())' " +
        file);
  }
};

TEST_F(Draw, EveryLayoutOfATourGivesOnePicture) {
  const std::string picture = output("ktour solve --board 6 --closed | ktour draw - | tee tour.svg");
  for (const std::string format : {"moves", "csv", "jsonl"}) {
    EXPECT_EQ(output("ktour solve --board 6 --closed --format " + format + " | ktour draw -"), picture) << format;
  }
  EXPECT_THAT(picture, HasSubstr("class=\"closing\""));
  EXPECT_THAT(texts_of("tour.svg"),
              AllOf(HasSubstr("6x6: closed tour"), HasSubstr("a b c d e f 1 2 3 4 5 6"), HasSubstr("34 35 36")));
}

TEST_F(Draw, SeveralToursMakeASheet) {
  output("ktour enumerate --board 5 > tours");
  EXPECT_EQ(output("ktour draw tours --limit 7 | tee sheet.svg | grep -c 'class=\"start\"'"), "7\n");
  EXPECT_THAT(texts_of("sheet.svg"), HasSubstr("7. open tour"));
  EXPECT_THAT(run("ktour draw tours").err, AllOf(HasSubstr("the first 24 tours"), HasSubstr("--limit")));
}

TEST_F(Draw, PagesHoldWholePuzzlesAtOneScale) {
  output("ktour puzzle --board 5 --limit 7 > puzzles; ktour draw --map puzzles --per-page 3 > book.html");
  EXPECT_THAT(folder.read("book.html"), AllOf(HasSubstr("<title>7 puzzles of 5x5"), HasSubstr("break-before: page")));
  EXPECT_EQ(output("grep '^<svg' book.html | uniq -c | awk '{print $1}'"), "3\n");
  output("awk '/^<svg/ { page++ } page { print > page \".svg\" }' book.html");
  EXPECT_THAT(texts_of("2.svg"), AllOf(HasSubstr(" 4. "), HasSubstr(" 6. "), Not(HasSubstr(" 7. "))));
  EXPECT_THAT(texts_of("3.svg"), HasSubstr(" 7. "));
  EXPECT_EQ(output("ktour enumerate --board 5 -n 5 | ktour draw - --per-page 1 | grep -c '^<svg'"), "5\n");
  expect_failure("ktour draw --map puzzles --per-page 0", 2, {"--per-page"});
}

TEST_F(Draw, AMapAloneIsThePuzzle) {
  folder.write("map", "1 . . #\n. . . .\n. 11 . .\n");
  EXPECT_THAT(output("ktour draw --map map | tee puzzle.svg"),
              AllOf(HasSubstr("class=\"holes\""), Not(HasSubstr("class=\"path\""))));
  EXPECT_THAT(texts_of("puzzle.svg"), HasSubstr("1 11 3x4 with 1 hole, 2 clues"));
}

TEST_F(Draw, AWrongTourIsDrawnUpToItsFault) {
  expect_failure("printf '1 4 7 10\\n12 9 2 5\\n3 8 11 6\\n' | ktour draw - > wrong.svg", 1, {"step 5 to 6, d2 to d1"});
  EXPECT_THAT(folder.read("wrong.svg"), HasSubstr("class=\"fault\""));
  EXPECT_THAT(texts_of("wrong.svg"), HasSubstr("2 3 4 5 1 3x4: step 5 to 6"));
  expect_failure(R"(printf '1 4 7 10\n12 9 2 5\n3 6 \xff\xef\xbf\xbe 8\n' | ktour draw - > odd.svg)", 1,
                 {"no step number"});
  EXPECT_THAT(texts_of("odd.svg"), HasSubstr(R"('\xff)"));
}

TEST_F(Draw, RefusesWhatItCannotDraw) {
  expect_failure("ktour draw", 2, {"FILE", "--map"});
  expect_failure("echo hello | ktour draw -", 2, {"no tour"});
  expect_failure("ktour draw - --board 1001", 2, {"1,000,000"});
  expect_failure("ktour draw - --limit 0", 2, {"--limit"});
}

}  // namespace
}  // namespace ktour::support
