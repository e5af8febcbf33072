// --piece, --wrap and --graph in verify and draw.
#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using VerifyPieces = support::ShellTest;

// OEIS A158651.
TEST_F(VerifyPieces, EveryFormatIsCheckedAsAFileAndAsARun) {
  for (const std::string format : {"moves", "grid", "csv", "jsonl", "npy"}) {
    output("rm -rf run; ktour enumerate --board 3 --piece king --out run --shard-size 500 --format " + format);
    for (const char* const check : {"run", "run --board 3", "run/tours-* --piece king --board 3"}) {
      EXPECT_THAT(output(std::string("ktour verify ") + check), StartsWith("784 valid tours on 3x3 (king)"))
          << format << check;
    }
    EXPECT_THAT(run("ktour verify run --undirected").out, HasSubstr("392 of 784 tours")) << format;
  }
  expect_failure("ktour verify run --piece wazir", 2, {"3x3 (king)", "--piece"});
  expect_failure("ktour verify run --board 3 --wrap cols", 2, {"3x3 (king)", "--wrap"});
}

TEST_F(VerifyPieces, TheTextShowsTheBoardAndTheOptionsTheMoves) {
  folder.write("rows", "1 2 3\n4 5 6\n");
  EXPECT_THAT(output("ktour verify rows --piece king --wrap cols --start a2"),
              StartsWith("1 valid tour: closed, on 2x3"));
  EXPECT_THAT(run("ktour verify rows --piece king").out, HasSubstr("step 3 to 4, c2 to a1, is not a king's move"));
  EXPECT_THAT(output("ktour verify rows --piece king --wrap cols --properties --json"),
              HasSubstr(R"("crossings":null,"turns":null)"));
  EXPECT_THAT(output("echo a1 b2 a2 b1 | ktour verify - --piece king --properties"),
              StartsWith("tour 1: closed; 1 crossing; turns: 4 of 45°, 0 of 90°, 0 of 135°, 0 of 180°"));
  expect_failure("echo 0,1,2,3,4,5 | ktour verify - --piece king --wrap both", 2,
                 {"does not show its board", "--board"});
}

TEST_F(VerifyPieces, PaddingAsNumPySavesItIsAWrongTour) {
  output(R"(ktour enumerate --board 5 -n 4 --format npy --out run && "$PYTHON" -c '
import numpy
tours = numpy.load("run/tours-00000000.npy").astype(int)
tours[2] = -1
numpy.savetxt("padded", tours)')");
  const support::Outcome outcome = run("ktour verify padded");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ::testing::HasSubstr("tour 3, line 3"));
}

TEST_F(VerifyPieces, AGraphMayHaveAnyDegree) {
  output("for a in $(seq 65); do for b in $(seq $a); do echo city_of_$a city_of_$b; done; done > k65");
  output("ktour enumerate --graph k65 --closed -n 300 --out run");
  EXPECT_THAT(output("ktour verify run"), StartsWith("300 valid tours on a graph of 65 vertices"));
  EXPECT_THAT(
      run("(cat run/tours-*; head -1 run/tours-* | tr ' ' '\\n' | tac) | ktour verify - --graph k65 --closed").out,
      HasSubstr("the tour on line 301 repeats the one on line 1"));
  folder.write("triangle", "a b\nb c\nc a\n");
  EXPECT_THAT(output("echo b a c | ktour verify - --graph triangle --closed --each"), HasSubstr("valid, closed"));
  expect_failure("ktour verify run --graph triangle", 2, {"--graph"});
  expect_failure("ktour verify run --properties", 2, {"--properties", "--graph"});
  expect_failure("echo b a c | ktour draw - --graph triangle", 2, {"--graph", "cannot be drawn"});
  expect_failure("ktour draw --graph triangle", 2, {"--graph", "cannot be drawn"});
}

TEST_F(VerifyPieces, AnyPieceIsDrawn) {
  EXPECT_THAT(output("ktour solve --piece king --wrap both | ktour draw - --piece king --wrap both"),
              HasSubstr("<title>8x8 (king"));
  EXPECT_THAT(output("ktour puzzle --board 4 --piece king --limit 2 | ktour draw --map - --piece king"),
              HasSubstr("2. 4x4 (king), "));
  EXPECT_EQ(run("ktour solve --piece king | ktour draw - --piece zebra").status, 1);
}

}  // namespace
}  // namespace ktour
