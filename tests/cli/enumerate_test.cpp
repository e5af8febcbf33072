#include <set>

#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using Enumerate = support::ShellTest;

TEST_F(Enumerate, TheFirstToursAreSpreadOverTheTree) {
  std::set<std::string> tours, starts, openings;
  for (const std::string& line : support::lines_of(output("ktour enumerate --limit 10,000"))) {
    tours.insert(line);
    starts.insert(line.substr(0, 2));
    openings.insert(line.substr(0, 29));
  }
  EXPECT_EQ(tours.size(), 10000);
  EXPECT_EQ(starts.size(), 64);
  EXPECT_GE(openings.size(), 4000);
}

TEST_F(Enumerate, CyclesAndTheirTwinsAreDistinctAndWrittenFromTheCorner) {
  output("ktour enumerate --closed -n 100k --out run; ktour resume run -n 400k; ktour verify run");
  EXPECT_EQ(output("cat run/tours-* | grep -c '^a8 c7 .* b6$'"), "400000\n");
  EXPECT_EQ(output("cat run/tours-* | cksum"), output("ktour enumerate --closed -n 400k | cksum"));
  EXPECT_GT(std::stoi(output("ktour enumerate --closed -n 4000 | cut -c 1-44 | sort -u | wc -l")), 3800);
}

// Each had a limit of 1,500 tours, and the last two have a slice that has not begun. Only the last plan has twins.
TEST_F(Enumerate, StoredClosedListingsEndWithEachCycleOnce) {
  for (const std::string name : {"release-1.1/closed", "release-1.1/closed-sliced", "stopped-twins"}) {
    output("rm -rf run; mkdir run; zstd -dc '" KTOUR_SOURCE_DIR "/tests/data/" + name + ".tar.zst' | tar x -C run");
    EXPECT_EQ(output("ktour resume run -n 30k >/dev/null && ktour merge run"), "9862\n");
    EXPECT_THAT(output("ktour verify run --json"), HasSubstr(R"("valid":true,"tours":"9862")"));
  }
}

TEST_F(Enumerate, ShardsHoldWhatStdoutWouldHaveGot) {
  for (const std::string format : {"moves", "grid", "csv", "jsonl"}) {
    const std::string command = "ktour enumerate -n 10k --format " + format;
    output("rm -rf plain packed; " + command + " >expected && " + command + " --shard-size 1000 --out plain && " +
           command + " --shard-size 3e3 --zstd --out packed && cat plain/tours-* | cmp - expected && " +
           "zstd -dc packed/tours-* | cmp - expected && " + command + " --zstd | zstd -d | cmp - expected");
    EXPECT_EQ(output("ls plain/tours-* | wc -l; ls packed/tours-* | wc -l; ls plain/_SUCCESS"),
              "10\n4\nplain/_SUCCESS\n");
  }
}

TEST_F(Enumerate, NumPyAndJsonReadTheShards) {
  folder.write("check.py", R"(
import glob, json, sys, numpy as np
rows, cols, dtype = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
expected = np.loadtxt("tours.csv", delimiter=",", dtype=int)
for folder in "plain", "packed":
    tours = np.concatenate([np.load(name) for name in sorted(glob.glob(folder + "/tours-*.npy"))])
    assert tours.dtype == dtype and np.array_equal(tours, expected)
assert (np.sort(expected) == np.arange(rows * cols)).all()
assert (abs(np.diff(expected // cols) * np.diff(expected % cols)) == 2).all()
for tour, line in zip(expected, open("tours.jsonl"), strict=True):
    closed = abs((tour[0] // cols - tour[-1] // cols) * (tour[0] % cols - tour[-1] % cols)) == 2
    assert json.loads(line) == {"moves": [chr(97 + s % cols) + str(rows - s // cols) for s in tour], "closed": closed}
)");
  for (const std::string board : {"5 6 uint8", "16 16 uint8", "16 17 uint16"}) {
    output("set -e; set -- " + board +
           R"(; rm -rf plain packed; run="ktour enumerate --board $1x$2 --depth 0 --limit 700"
      $run --format csv >tours.csv; $run --format jsonl >tours.jsonl
      $run --format npy --shard-size 300 --out plain; $run --format npy --shard-size 300 --zstd --out packed
      zstd -qd packed/tours-*; $PYTHON check.py "$@")");
  }
}

TEST_F(Enumerate, EveryKernelAndThreadCountGivesTheSameBytes) {
  for (const std::string problem :
       {"--depth 1 -n 400k", "--closed --depth 3 -n 200k --zstd", "--board 10x9 --depth 0 -n 100k"}) {
    const std::string command = "ktour enumerate " + problem;
    const std::string expected = output("KTOUR_ISA=scalar " + command + " -j 1 | cksum");
    EXPECT_EQ(output("KTOUR_ISA=avx2 " + command + " -j 2 | cksum"), expected) << problem;
    EXPECT_EQ(output(command + " -j 7 | cksum"), expected) << problem;
    EXPECT_NE(output(command + " --seed 1 | cksum"), expected) << problem;
  }
}

TEST_F(Enumerate, LargeAndNarrowBoardsGiveValidTours) {
  for (const std::string problem :
       {"3x21", "12x5", "10x9 --closed", "12x12", "32x32 --closed", "3x100 --closed", "4x50", "200x5"}) {
    EXPECT_THAT(output("ktour enumerate -n 300 --board " + problem + " | ktour verify - --json --board " + problem),
                HasSubstr(R"("tours":"300")"))
        << problem;
  }
}

TEST_F(Enumerate, NoToursIsAnAnswerWithAReason) {
  expect_failure("ktour enumerate --start a1 --end h8", 0, {"colour"});
  expect_failure("ktour enumerate --board 2x32", 0, {"no such tour"});
  expect_failure("ktour enumerate --board 1001 --closed", 0, {"colour"});
  EXPECT_EQ(output("ktour enumerate --board 3 --zstd | zstd -d"), "");
  EXPECT_EQ(output("ktour enumerate --board 1"), "a1\n");
}

TEST_F(Enumerate, BadProblemsAreRefused) {
  expect_failure("ktour enumerate --start z9", 2, {"--start", "z9", "a1 to h8"});
  expect_failure("ktour enumerate --prefix 'a1 b2'", 2, {"--prefix", "a1 to b2", "b3"});
  expect_failure("ktour enumerate --prefix 'a1 b3 a1'", 2, {"--prefix", "a1 stands twice"});
  expect_failure("ktour enumerate --prefix 'a1 b3' --start h8", 2, {"--start", "a1"});
  expect_failure("ktour enumerate --start a1 --undirected", 2, {"--undirected"});
  expect_failure("ktour enumerate --closed --strict-warnsdorff", 2, {"--start"});
  expect_failure("ktour enumerate --board 33", 2, {"1,024"});
  expect_failure("ktour enumerate --depth 20", 2, {"--depth 20", "10,000,000"});
  expect_failure("ktour enumerate --format npy", 2, {"--out"});
  expect_failure("ktour enumerate --slice 1/2", 2, {"--out"});
}

TEST_F(Enumerate, AClosedPipeEndsItQuietly) {
  const support::Outcome outcome = run("trap '' PIPE; ktour enumerate --quiet | head -n 1 | wc -w");
  EXPECT_EQ(outcome.out, "64\n");
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Enumerate, ItStopsEvenWithStdoutBlocked) {
  expect_failure("mkfifo pipe; exec 3<>pipe; ktour enumerate --time-limit 0.2s >pipe", 75, {"time limit"});
  expect_failure("ktour enumerate -n 10k >/dev/full", 3, {"stdout", "No space left"});
}

TEST_F(Enumerate, ItSaysWhatItWillWriteAndWarnsIfItCannotFit) {
  expect_failure("ktour enumerate --board 5 --start a5 -n 10 >file", 0,
                 {"from a5 (row 1, column 1)", "search", "750 bytes"});
  expect_failure("ulimit -f 1000; ktour enumerate -n 1e15 --out run", 3, {"192 PB", "will not fit"});
}

TEST_F(Enumerate, MoveOrderGoesOnFromTheTourThatSolvePrints) {
  const std::string problem = " --start 3,4 --move-order '-2,1 -1,2 1,2 2,1 2,-1 1,-2 -1,-2 -2,-1' --format moves";
  const auto tours = support::lines_of(output("ktour enumerate -n 3000" + problem));
  EXPECT_EQ(std::set(tours.begin(), tours.end()).size(), 3000);
  EXPECT_EQ(tours.front() + "\n", output("ktour solve" + problem));
}

}  // namespace
}  // namespace ktour
