// --skip and `ktour rank`.
#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;

class Skip : public support::ShellTest {
 protected:
  void expect_same(const std::string& one, const std::string& other) const {
    const std::string tours = output(one);
    EXPECT_FALSE(tours.empty()) << one;
    EXPECT_TRUE(tours == output(other)) << one << "\n" << other;
  }
};

TEST_F(Skip, LeavesOutTheFirstTours) {
  for (const std::string job :
       {"enumerate --board 5x6 --method join", "enumerate --board 5x6 --seed 4 --method join", "enumerate --board 5x6",
        "enumerate --board 5 --classes --move-order classic", "enumerate --board 12 --closed --method join",
        "sample --board 5 --seed 2", "sample --board 5 --distinct", "sample --board 6 --closed --any-start"}) {
    expect_same("ktour " + job + " --skip 100 -n 900", "ktour " + job + " -n 1000 | tail -n +101");
  }
  expect_same("ktour enumerate --board 5x6 --skip 37k", "ktour enumerate --board 5x6 | tail -n 568");
}

TEST_F(Skip, PastTheEndTheListIsEmpty) {
  for (const std::string job : {"enumerate --method join", "enumerate", "sample --distinct -n 5"}) {
    expect_failure("ktour " + job + " --board 5 --skip 1728", 0, {"no tour is left"});
    expect_failure("ktour " + job + " --board 5 --skip 1e40", 0, {"no tour is left"});
  }
  expect_failure("ktour enumerate --board 5 --skip -1", 2, {"--skip"});
}

TEST_F(Skip, SamplesGoOnBeyondAWord) {
  const std::string sample = "ktour sample --board 6 --closed --skip ";
  expect_same(sample + "18446744073709551616 -n 3", sample + "18446744073709551613 -n 6 | tail -n 3");
  EXPECT_NE(output(sample + "18446744073709551616 -n 3"), output(sample + "0 -n 3"));
}

TEST_F(Skip, SaysWhatIsSlow) {
  expect_failure("ktour enumerate --skip 1e15 -n 1 --time-limit 0.1", 75, {"slow", "--method join"});
  expect_failure("ktour enumerate --board 30 --closed --method join --skip 1e200 --out run", 3, {"would take"});
  output("test ! -e run");
}

TEST_F(Skip, IsKeptWithItsRun) {
  for (const std::string job : {"enumerate --board 5x6 --method join", "enumerate --board 5x6", "sample --board 5",
                                "sample --board 5 --distinct"}) {
    output("set -e; rm -rf run; ktour " + job + " --skip 700 -n 0 --out run; ktour resume run -n 10");
    expect_same("ktour resume run -n 900 && cat run/tours-*", "ktour " + job + " -n 1600 | tail -n 900");
    expect_failure("ktour " + job + " -n 900 --out run", 2, {"--skip 700"});
    EXPECT_THAT(output("ktour verify run --json"), HasSubstr(R"("valid":true,"tours":"900")"));
    EXPECT_THAT(output("ktour " + job + " --skip 700 -n 900 --dry-run --json"), HasSubstr(R"("tours":"900")"));
  }
}

TEST_F(Skip, SlicesShareWhatIsLeft) {
  const auto in_slices = [](const std::string& job, const std::string& out) {
    return "for k in 1 2 3; do ktour " + job + " --slice $k/3 --out " + out + " || exit; done; ";
  };
  const std::string join = "enumerate --board 5x6 --method join --skip 30001", search = "enumerate --board 5x6";
  expect_same(in_slices(join, "join") + "sort join/*/tours-*", "ktour " + join + " | sort");
  EXPECT_EQ(output("ktour merge join"), "7567\n");
  expect_same(in_slices("sample --board 6 --closed --skip 1e12 -n 100", "draws") + "sort draws/*/tours-*",
              "ktour sample --board 6 --closed --skip 1e12 -n 100 | sort");
  expect_same(in_slices(search + " -n 1001", "head") + in_slices(search + " --skip 1001", "tail") +
                  "sort {head,tail}/*/tours-*",
              "ktour " + search + " | sort");
}

// These stopped runs are never regenerated: every later release must finish them from their saved work.
TEST_F(Skip, StoppedRunsAreFinished) {
  output("zstd -dc '" KTOUR_SOURCE_DIR "/tests/data/stopped-skips.tar.zst' | tar x");
  EXPECT_THAT(run("ktour resume join").err, HasSubstr("carrying on after"));
  EXPECT_EQ(output("cat join/tours-* | zstd -dc | cksum"), "2044909090 5760000\n");
  EXPECT_THAT(output("ktour status search --json"), HasSubstr(R"({"state":"stopped","tours":"0")"));
  EXPECT_THAT(output("ktour resume search && ktour verify search --json"), HasSubstr(R"("valid":true,"tours":"486")"));
}

using RankCommand = Skip;

TEST_F(RankCommand, IsTheInverseOfSkip) {
  const std::string list = "ktour enumerate --board 6 --closed --method join ";
  EXPECT_EQ(output(list + "--skip 9859 --format grid | ktour rank --closed -"), "9859\n9860\n9861\n");
  EXPECT_EQ(output(list + "--skip 70 -n 2 --seed 3 --format npy --out run && ktour rank run --seed 3"), "70\n71\n");
  // Backwards, from another square, and twice.
  EXPECT_EQ(output(list + R"(--skip 5000 -n 1 | tr ' ' '\n' | tac | paste -sd ' ' | sed -E 's/(.{9})(.*)/\2 \1/' >t &&
                             ktour rank --closed t t)"),
            "5000\n5000\n");
}

TEST_F(RankCommand, KeepsALineForAWrongTour) {
  const support::Outcome outcome = run("ktour enumerate --board 5 --method join -n 3 | sed '2s/ ..$//' | ktour rank -");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "0\n-\n2\n");
  EXPECT_THAT(outcome.err, HasSubstr("tour 2"));
  expect_failure("ktour solve --board 5 >t && ktour rank --classes t", 2, {"--classes"});
}

}  // namespace
}  // namespace ktour
