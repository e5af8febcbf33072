#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using JoinCommand = support::ShellTest;

TEST_F(JoinCommand, WritesTheSearchsToursInEveryFormat) {
  for (const std::string options :
       {"--board 5x6", "--board 6 --closed --format csv", "--board 5 --format jsonl", "--board 3x10 --undirected",
        "--board 5 --start a1 --end e5 --format grid", "--board 6 --prefix 'a1 b3 c1 a2' --closed"}) {
    output("list() { ktour enumerate " + options +
           " \"$@\" | sort; }; list >search && list --method join >join && test -s join && cmp search join");
  }
}

TEST_F(JoinCommand, GivesTheSameBytesOnAnyCpuAndThreadsAndALongerLimitAppends) {
  output(R"(for board in 8 7x9 10; do
      list="ktour enumerate --method join --board $board --seed 3"
      $list -n 40k -j 1 >first || exit
      for isa in scalar avx2 avx512; do KTOUR_ISA=$isa $list -n 50k -j 3 | sed -n 1,40000p | cmp - first || exit; done
      ktour verify first --board $board || exit
    done)");
}

TEST_F(JoinCommand, RawIsTheRowsOfNpy) {
  for (const std::string board : {"8", "17"}) {
    output("rm -rf run; list='ktour enumerate --method join -n 999 --board " + board + R"('
      $list --format raw >raw && $list --format npy --out run &&
      "$PYTHON" -c 'import numpy; assert numpy.load("run/tours-00000000.npy").tobytes() == open("raw", "rb").read()')");
  }
}

TEST_F(JoinCommand, SlicesHoldEachTourOnce) {
  EXPECT_EQ(output("ktour enumerate --method join --board 6x7 --closed --format raw --slice 1/16 --out run && "
                   "ktour resume run && ktour merge run"),
            "1067638\n");
  EXPECT_THAT(output("ktour verify run"), HasSubstr("1,067,638"));
}

TEST_F(JoinCommand, ARunKeepsItsMethod) {
  output(R"(ktour enumerate --method join -n 300 >expected && ktour enumerate --method join -n 100 --out run &&
    ktour resume run -n 200 && ktour enumerate -n 300 --out run && cat run/tours-* | cmp - expected)");
  expect_failure("ktour enumerate --method search -n 400 --out run", 2, {"--method"});
  expect_failure("ktour enumerate -n 1 --out other && ktour enumerate --method join -n 2 --out other", 2, {"--method"});
}

TEST_F(JoinCommand, RefusesByNameWhatItCannotDo) {
  folder.write("clues", ". . . . .\n. . . . .\n. . 9 . .\n. . . . .\n. . . . .\n");
  const std::string list = "ktour enumerate --method join --out run ";
  expect_failure(list + "--map clues", 2, {"--method join", "clues"});
  for (const char* const option : {"--classes", "--strict-warnsdorff"}) expect_failure(list + option, 2, {option});
  expect_failure(list + "--depth 3", 2, {"--depth", "--method join"});
  expect_failure(list + "--move-order classic", 2, {"--move-order", "--method join"});
  expect_failure("ktour count --method join", 2, {"--method join"});
  output("test ! -e run");
}

// No simple reason rules these out, and trying everything would take hours.
TEST_F(JoinCommand, LikeEveryCommandSeesThatThereIsNoTourWhereSolveDoes) {
  for (const std::string board : {" --board 12x8 --piece zebra", " --board 4x20 --wrap cols --closed"}) {
    const std::string problem = board + " --time-limit 60";
    expect_failure("ktour solve" + problem, 1, {"there are no"});
    expect_failure("ktour enumerate --method join" + problem, 0, {"no such tour"});
    expect_failure("ktour sample -n 1" + problem, 1, {"no such tour"});
    EXPECT_EQ(output("ktour count --estimate" + problem), "0\n");
    EXPECT_EQ(output("rm -rf run; ktour enumerate --method join --out run --slice 1/1" + problem +
                     " && ktour resume run && ktour merge run"),
              "0\n");
  }
  EXPECT_THAT(output("ktour count --board 4x20 --wrap cols --closed --json"),
              HasSubstr("a proof that there is no tour"));
}

// Each search would take an hour or more, so it is a long one on any machine.
TEST_F(JoinCommand, IsSuggestedByALongSearchOnlyIfATrialShowsAGain) {
  constexpr std::string_view kTrial = "in a trial, a join was ";
  for (const std::string problem : {"--closed", "--board 7x7"}) {
    const std::string log = output("rm -f log; ktour enumerate -j 1 -v " + problem + R"( >/dev/null 2>log &
      until grep -qs 'in a trial' log || ! kill -0 $! 2>/dev/null; do sleep 0.05; done
      kill $!; wait; cat log)");
    const std::size_t trial = log.find(kTrial);
    ASSERT_NE(trial, std::string::npos) << log;
    EXPECT_EQ(trial, log.rfind(kTrial));
    const double gain = std::stod(log.substr(trial + kTrial.size()));
    const bool is_suggested = log.find("--method join") != std::string::npos;
    EXPECT_TRUE(is_suggested ? gain >= 3 : gain <= 3) << log;
  }
  EXPECT_THAT(run("ktour enumerate -n 1000 -v").err, ::testing::Not(HasSubstr("join")));
}

}  // namespace
}  // namespace ktour
