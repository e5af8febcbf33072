#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using Sample = support::ShellTest;

class Estimate : public support::ShellTest {
 protected:
  // A slow machine may need the longer time that the program then asks for.
  std::string reliable_output(const std::string& command) const {
    std::string text = "unreliable";
    for (int seconds = 1; seconds <= 16 && text.find("unreliable") != std::string::npos; seconds *= 4) {
      text = output(command + " --time-limit " + std::to_string(seconds));
    }
    return text;
  }
};

TEST_F(Sample, IsTheSameAtAnyThreadsAndOnlyGrowsWithTheLimit) {
  const std::string all = output("ktour sample --board 6x6 --limit 5000 --seed 7 -j 1");
  EXPECT_EQ(std::ranges::count(all, '\n'), 5000);
  EXPECT_EQ(output("ktour sample --board 6x6 --limit 5000 --seed 7 -j 5 --memory 50M"), all);
  EXPECT_THAT(all, StartsWith(output("ktour sample --board 6x6 --limit 1234 --seed 7")));
  EXPECT_NE(output("ktour sample --board 6x6 --limit 5000 --seed 8"), all);
  EXPECT_EQ(output("ktour sample --limit 0"), "");
}

TEST_F(Sample, WritesToursThatVerifyInEveryFormat) {
  for (const std::string format : {"moves", "grid", "csv", "jsonl"}) {
    EXPECT_THAT(output("ktour sample --board 6x6 --closed --start c3 -n 300 --zstd --format " + format +
                       " | zstd -d | ktour verify - --board 6x6 --closed --start c3 --allow-repeats"),
                HasSubstr("300 valid tours"));
  }
  EXPECT_EQ(output("ktour sample --board 3x200 --closed -n 50 --format npy --out run && \n"
                   "ktour verify run/tours-* --board 3x200 --closed >&2 &&\n"
                   "$PYTHON -c \"import glob, numpy; print(numpy.load(*glob.glob('run/tours-*')).shape)\""),
            "(50, 600)\n");
}

TEST_F(Sample, ReachesJustWhatEnumerateLists) {
  folder.write("clues.txt", ". . . . .\n. . . . .\n. . 9 . .\n. . . . .\n. . . . .\n");
  for (const std::string problem : {"--map clues.txt", "--board 5x5 --strict-warnsdorff", "--board 5x5 --classes",
                                    "--board 3x10 --closed", "--board 3x7 --undirected", "--board 1x1"}) {
    EXPECT_EQ(output("ktour sample -n 10000 " + problem + " | sort -u"),
              output("ktour enumerate " + problem + " | sort"))
        << problem;
  }
}

TEST_F(Sample, SlicesHoldTheDrawsOfAWholeRun) {
  const std::string command = "ktour sample --board 6x6 --limit 1000 --seed 3";
  EXPECT_EQ(output("for k in 1 2 3; do " + command + " --out run --slice $k/3; done; ktour merge run"), "1000\n");
  EXPECT_EQ(output("cat run/slice-*/tours-* | sort"), output(command + " | sort"));
}

TEST_F(Sample, ResumesAndExtendsToTheSameTours) {
  for (const std::string options : {"--any-start", "--distinct"}) {
    const std::string command = "ktour sample --board 6x7 --closed --seed 2 " + options;
    const std::string begin = "rm -rf run; " + command + " -n 30000 --out run --shard-size 7000 --time-limit 0.001";
    // The limit grows until the run ends, so that some stops fall among the draws on any machine.
    int status = run(begin).status;
    for (double seconds = 0.002; status == 75; seconds *= 1.3) {
      status = run("ktour resume run --time-limit " + std::to_string(seconds)).status;
    }
    EXPECT_EQ(status, 0);
    EXPECT_EQ(output("ktour resume run --limit 40000 && cat run/tours-* | cksum"),
              output(command + " -n 40000 | cksum"));
  }
  expect_failure("ktour sample --board 6x7 --closed --seed 2 -n 40000 --out run", 2, {"distinct"});
}

TEST_F(Sample, DistinctLeavesOutRepeatsAndEndsWithTheLastTour) {
  const std::string command = "ktour sample --board 5x5 --seed 1";
  EXPECT_EQ(output(command + " -n 1000 --distinct"), output(command + " -n 5000 | awk '!seen[$0]++ && ++n <= 1000'"));
  const support::Outcome all = run(command + " -n 1e18 --distinct | sort");
  EXPECT_EQ(all.out, output("ktour enumerate --board 5x5 | sort"));
  EXPECT_THAT(all.err, HasSubstr("only 1,728 tours"));
  EXPECT_EQ(output("ktour sample --board 5x6 --closed --any-start --distinct -n 100 | wc -l"), "8\n");
}

TEST_F(Sample, SaysWhyThereIsNoTour) {
  expect_failure("ktour sample --board 4x8 --closed -n 1", 1, {"no such tour"});
  expect_failure("ktour sample --board 5x5 --prefix 'a1 b3 c1 a2 c3' --end e5 -n 1 --out run", 1, {"no such tour"});
}

TEST_F(Sample, SlicesWithNoTourMergeToZero) {
  for (const std::string slice : {"1/2", "2/2"})
    expect_failure("ktour sample --board 4 -n 10 --out run --slice " + slice, 1, {"no such tour"});
  EXPECT_EQ(output("ktour merge run"), "0\n");
}

TEST_F(Sample, RefusesWhatItCannotDoExactly) {
  expect_failure("ktour sample -n 1 --memory 100M", 3, {"--memory", "enumerate --seed"});
  expect_failure("ktour sample -n 1 --board 16x16", 3, {"too wide", "enumerate --seed"});
  expect_failure("ktour sample -n 1e9 --board 6x9 --closed --distinct --memory 1G", 3,
                 {"--distinct", "enumerate --seed"});
  expect_failure("ktour sample -n 1 --distinct --out run --slice 1/2", 2, {"--slice", "enumerate --seed"});
  expect_failure("ktour sample -n 1 --any-start", 2, {"--closed"});
  expect_failure("ktour sample -n 1 --board 33", 2, {"1,024"});
  expect_failure("ktour sample", 2, {"--limit"});
}

TEST_F(Estimate, GivesAFigureWithItsErrorAndTheCostOfListing) {
  folder.write("check.py",
               "import json, math, sys\n"
               "r = json.load(sys.stdin)\n"
               "assert r['reliable'] and 0 < r['std_error'] and abs(r['estimate'] - 6637920) < 6 * r['std_error'], r\n"
               "assert math.isclose(r['log10_estimate'], math.log10(r['estimate'])), r\n"
               "assert math.isclose(r['listing_bytes'], 108 * r['estimate']), r\n");
  folder.write("estimate", reliable_output("ktour count --board 6x6 --estimate --seed 4 --json"));
  output("$PYTHON check.py < estimate");
  EXPECT_THAT(reliable_output("ktour count --board 6x6 --closed --estimate"),
              ::testing::ContainsRegex("^about [0-9.]+ tours, standard error .*\nlisting them would take .* of disk"));
}

TEST_F(Estimate, NeverPassesOffAGuessAsZero) {
  const std::string hasty = "ktour count --board 32x32 --estimate --time-limit 1e-9";
  EXPECT_THAT(output(hasty), StartsWith("unreliable"));
  EXPECT_THAT(output(hasty + " --json"), HasSubstr(R"("estimate":null,"std_error":null,"log10_estimate":null)"));
  const support::Outcome none = run("ktour count --board 7x7 --closed --estimate");
  EXPECT_EQ(none.out, "0\n");
  EXPECT_THAT(none.err, HasSubstr("no such tour"));
  expect_failure("ktour count --estimate --by-start", 2, {"--by-start", "--estimate"});
}

}  // namespace
}  // namespace ktour
