// --require, --forbid and --symmetry, --prefixes, and --dry-run of a listing.
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using Conditions = support::ShellTest;
using Prefixes = support::ShellTest;
using DryRun = support::ShellTest;

TEST_F(Conditions, MovesAreReadInEveryForm) {
  const std::string with = output("ktour enumerate --board 5 | grep 'a1 b3\\|b3 a1' | grep 'b3 c5\\|c5 b3' | sort");
  ASSERT_NE(with, "");
  for (const std::string moves : {"a1-b3 b3-c5", "A1-B3-C5", "b3 a1, c5 b3", "(5,1)-(3,2); 3,2-1,3"}) {
    EXPECT_EQ(output("ktour enumerate --board 5 --require '" + moves + "' | sort"), with) << moves;
  }
  EXPECT_EQ(output("ktour enumerate --board 5 --method join --forbid b3-c5 | sort"),
            output("ktour enumerate --board 5 | grep -v 'b3 c5\\|c5 b3' | sort"));
}

TEST_F(Conditions, BadOnesAreRefusedByName) {
  expect_failure("ktour solve --require a1-b2", 2, {"--require", "not a knight's move"});
  expect_failure("ktour solve --forbid 'a1-b3 c3'", 2, {"--forbid", "two squares"});
  expect_failure("ktour solve --require a1-b3 --forbid b3-a1", 2, {"--require", "--forbid", "both"});
  expect_failure("ktour solve --symmetry round", 2, {"--symmetry", "half-turn"});
  expect_failure("ktour solve --board 5x6 --symmetry diagonal", 2, {"--symmetry diagonal", "square board"});
  expect_failure("ktour sample -n 1 --closed --symmetry half-turn", 2, {"--symmetry", "enumerate"});
  expect_failure("ktour enumerate --closed --symmetry half-turn --method join", 2, {"--symmetry", "--method join"});
  expect_failure("ktour count --closed --symmetry half-turn --estimate", 2, {"--symmetry", "--estimate"});
}

TEST_F(Conditions, ANoHasItsReason) {
  expect_failure("ktour solve --closed --forbid a1-b3", 1, {"a1", "only one neighbour"});
  expect_failure("ktour solve --require 'd4-b3 d4-c2 d4-e2'", 1, {"d4", "three moves"});
  expect_failure("ktour solve --require a1-b3-d4-c2-a1", 1, {"loop"});
  expect_failure("ktour solve --board 2000 --closed --symmetry quarter-turn", 1, {"colour"});
  expect_failure("ktour solve --symmetry left-right", 1, {"middle"});
  expect_failure("ktour solve --board 50 --closed --symmetry half-turn --strict-warnsdorff --start a1", 3,
                 {"undecided"});
}

TEST_F(Conditions, ARunKeepsThemThroughSlicesAndLimits) {
  const std::string problem = "ktour enumerate --board 6x7 --closed --symmetry half-turn --forbid c3-d5 ";
  const std::string all = output(problem + "| sort");
  output(problem + "--out run --slice 1/2 --limit 50 --shard-size 20 && ktour resume run --limit 1e4");
  EXPECT_EQ(output("cat run/slice-*/tours-* | sort"), all);
  const std::string again = " --board 6x7 --closed --out run --slice 1/2 --limit 1e4 --shard-size 20";
  expect_failure("ktour enumerate --symmetry half-turn --forbid c3-e4" + again, 2, {"--forbid"});
  expect_failure("ktour enumerate --symmetry top-bottom --forbid c3-d5" + again, 2, {"--symmetry"});
  expect_failure("ktour enumerate --symmetry half-turn --forbid c3-d5 --require a1-b3" + again, 2, {"--require"});
}

TEST_F(Conditions, SymmetricToursOfALargeBoardAreListedAlikeOnAnyThreads) {
  const std::string command = "ktour enumerate --board 18 --closed --symmetry quarter-turn -n 300 ";
  EXPECT_EQ(output(command + "-j 1 | tee tours | cksum"), output(command + "-j 3 | cksum"));
  EXPECT_THAT(output("ktour verify tours --board 18 --closed"), HasSubstr("300 valid tours"));
}

TEST_F(Prefixes, EachLineGetsWhatItsOwnCommandWouldPrint) {
  output(
      "ktour enumerate --board 5x6 -n 40 | cut -d' ' -f1-7 > list; printf 'a1\\nb1 c3\\n(1,1) 2,3\\n' >> list; "
      "echo c3 a2 b4 c2 e1 d3 >> list");
  EXPECT_EQ(output("ktour count --board 5x6 --prefixes list -j 3"),
            output("while read p; do ktour count --board 5x6 --prefix \"$p\"; done < list"));
  EXPECT_EQ(
      output("ktour solve --board 5x6 --end f5 --prefixes - -j 3 < list"),
      output(
          "while read p; do ktour solve --board 5x6 --end f5 --prefix \"$p\" --format moves || echo -; done < list"));
}

TEST_F(Prefixes, AnIllegalOneHasNoTour) {
  folder.write("list", "a1 a2\r\na1 b3 a1\r\n\r\na1\r\n\r\n");
  EXPECT_EQ(output("ktour count --board 5 --prefixes list"), "0\n0\n1728\n304\n");
  EXPECT_EQ(output("ktour count --board 5 --prefixes list --start c3 --method frontier"), "0\n0\n64\n0\n");
  EXPECT_EQ(
      output("printf '[0, 7]\\n0 1\\n1' | ktour solve --board 5 --prefixes - --input-format indexes --format csv | "
             "cut -d, -f1-2"),
      "0,7\n-\n-\n");
}

// OEIS A175855 gives the closed tours of 5x18, which no brief search can count.
TEST_F(Prefixes, AShortOneIsCountedByTheMethodThatSuitsIt) {
  EXPECT_EQ(output("printf '\\nb1 b2\\n' | ktour count --board 5x18 --closed --prefixes -"), "161514101568508400\n0\n");
}

TEST_F(Prefixes, BadInputIsNamed) {
  expect_failure("printf 'a1\\nhello\\n' | ktour count --prefixes -", 2, {"--prefixes", "line 2"});
  expect_failure("echo 0 17 | ktour solve --prefixes -", 2, {"line 1", "--input-format indexes"});
  expect_failure("echo 64 | ktour solve --prefixes - --input-format indexes", 2, {"line 1", "64"});
  expect_failure("ktour solve --prefixes missing", 2, {"missing"});
  expect_failure("ktour solve --input-format indexes", 2, {"--prefixes"});
  for (const std::string option : {"--prefix a1", "--classes", "--by-start", "--out run", "--json", "--estimate"}) {
    expect_failure("echo a1 | ktour count --prefixes - " + option, 2, {"--prefixes", "cannot be used"});
  }
  expect_failure("echo a1 | ktour solve --prefixes - --format grid", 2, {"--format grid"});
}

TEST_F(DryRun, ASmallJobIsForecastToTheByteAndNothingIsWritten) {
  for (const std::string job :
       {"enumerate --board 5x6 --zstd", "enumerate --board 6 --closed --method join --format csv",
        "enumerate --board 5 --move-order classic -n 100", "sample --board 6 -n 2000 --zstd"}) {
    const auto forecast = nlohmann::json::parse(output("ktour " + job + " --dry-run --json"));
    EXPECT_EQ(forecast.at("bytes"), output("ktour " + job).size()) << job;
    EXPECT_GT(forecast.at("memory_bytes"), 1e6);
    EXPECT_GT(forecast.at("seconds"), 0);
  }
  const std::string slice = "ktour enumerate --board 5x6 --slice 2/3 --out run";
  const auto forecast = nlohmann::json::parse(output(slice + " --dry-run --json"));
  EXPECT_EQ(output("ls"), "");
  EXPECT_EQ(forecast.at("bytes"), output(slice + " && cat run/slice-0002/tours-*").size());
  expect_failure("ktour enumerate --json", 2, {"--json", "--dry-run"});
}

// OEIS A001230 gives 13,267,364,410,532 closed tours, and each takes 64 bytes.
TEST_F(DryRun, ALargeJobIsScaledUp) {
  const auto forecast = nlohmann::json::parse(
      output("ktour enumerate --closed --method join --format npy --slice 7/1000 --out run --dry-run --json -j 1"));
  EXPECT_EQ(forecast.at("method"), "join");
  EXPECT_NEAR(forecast.at("bytes").get<double>() / (13267364410.532 * 64), 1, 0.5);
  EXPECT_THAT(output("ktour sample --board 10x9 --closed -n 10 --dry-run"),
              ::testing::ContainsRegex("memory:  about 1\\.[67].? GB"));
}

}  // namespace
}  // namespace ktour
