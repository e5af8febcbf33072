#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using Usage = support::ShellTest;

TEST_F(Usage, BadValuesAreNamedWithWhatWouldBeRight) {
  expect_failure("ktour count --board 0x5", 2, {"--board", "0x5", "at least 1"});
  expect_failure("ktour enumerate --limit -1", 2, {"--limit", "-1", "whole number"});
  expect_failure("ktour enumerate --limit 1.5", 2, {"--limit", "1.5"});
  expect_failure("ktour enumerate --limit 10.000", 2, {"--limit", "10.000"});
  expect_failure("ktour enumerate --limit 1,5", 2, {"--limit", "1,5"});
  expect_failure("ktour enumerate --limit 1000000000000000001", 2, {"1,000,000,000,000,000,000"});
  expect_failure("ktour count --threads 0", 2, {"--threads", "'0'", "from 1"});
  expect_failure("ktour enumerate --format xml", 2, {"--format", "xml", "jsonl"});
  expect_failure("ktour count --time-limit soon", 2, {"--time-limit", "soon", "90s"});
  expect_failure("ktour count --memory 8", 2, {"--memory", "8G"});
  expect_failure("ktour count --out run --slice 0/4", 2, {"--slice", "0/4", "from 1"});
  expect_failure("ktour solve --move-order '1,2 2,1'", 2, {"--move-order", "eight"});
  expect_failure("KTOUR_ISA=sse ktour --version", 2, {"KTOUR_ISA", "sse", "avx2"});
}

TEST_F(Usage, WrongWordsAreNamed) {
  expect_failure("ktour enumarate", 2, {"enumarate", "did you mean enumerate"});
  expect_failure("ktour enumerate --limt 5", 2, {"--limt", "did you mean --limit"});
  expect_failure("ktour enumerate --lim 5", 2, {"--lim", "did you mean --limit"});
  expect_failure("ktour count 6x6", 2, {"stray word", "6x6"});
  expect_failure("ktour solve --start 3 4", 2, {"did you mean --start 3,4?"});
  expect_failure("ktour verify --end 3, 4 -", 2, {"did you mean --end 3,4?"});
  expect_failure("ktour count --limit 5", 2, {"--limit", "enumerate"});
  expect_failure("ktour count --board 5 --board 6", 2, {"--board", "twice"});
  expect_failure("ktour count --board", 2, {"--board"});
  expect_failure("ktour count --out --closed", 2, {"--out"});
  expect_failure("ktour resume", 2, {"DIR"});
}

TEST_F(Usage, TextThatLooksLikeAMarkedOptionIsPrintedAsItIs) {
  output("printf '‹out› a\\na b\\nb ‹\\n' > graph");
  expect_failure("ktour solve --graph graph --prefix '‹out› b'", 2, {"--prefix '‹out› b': ‹out› to b is not"});
  expect_failure("ktour solve --graph graph --start '‹out›' --end b", 1, {"from vertex ‹out› to vertex b"});
  expect_failure("ktour solve --graph graph --require '‹-b' --forbid '‹-b'", 2, {"‹-b is given to both --require"});
  expect_failure("ktour solve --map '‹out›'", 2, {"‹out›"});
  EXPECT_THAT(output("ktour count --graph graph --start '‹out›' --json"), HasSubstr("from vertex ‹out›\""));
  EXPECT_THAT(output("echo '‹out› b a ‹' | ktour verify --graph graph - || true"), HasSubstr(" ‹out› to b"));
}

TEST_F(Usage, AWaitForTheMapCanBeStopped) {
  output("mkfifo map");
  for (const std::string command : {"enumerate --out run", "count --out run", "sample -n 1 --out run", "solve"}) {
    expect_failure("timeout -s KILL 60 ktour " + command + " --map map --time-limit 0.01s", 75, {"time limit"});
  }
}

TEST_F(Usage, HelpIsShortAndOpensWithExamples) {
  for (const std::string command :
       {"", "enumerate", "count", "solve", "sample", "resume", "status", "merge", "verify", "puzzle", "draw"}) {
    const auto lines = support::lines_of(output("ktour " + command + " --help"));
    ASSERT_GT(lines.size(), 3) << command;
    EXPECT_EQ(lines[2], "Examples");
    EXPECT_LE(lines.size(), 50) << command;
  }
  EXPECT_EQ(output("ktour"), output("ktour --help"));
}

TEST_F(Usage, VersionNamesTheInstructionSet) {
  EXPECT_THAT(output("KTOUR_ISA=scalar ktour --version"), HasSubstr("(scalar)"));
}

TEST_F(Usage, BashCompletesCommandsOptionsAndValues) {
  const auto complete = [&](const std::string& words) {
    return output("source <(ktour --bash-completion); COMP_WORDS=(ktour " + words +
                  "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ktour; echo ${COMPREPLY[*]}");
  };
  EXPECT_EQ(complete("en"), "enumerate\n");
  EXPECT_EQ(complete("count --c"), "--closed --classes --cross-check --checkpoint-every\n");
  EXPECT_EQ(complete("enumerate --format j"), "jsonl\n");
  EXPECT_EQ(complete("count --method ''"), "auto search frontier join\n");
  EXPECT_EQ(complete("solve --format n"), "\n");
  EXPECT_EQ(complete("puzzle --cl"), "--closed --clues\n");
}

TEST_F(Usage, HelpListsOnlyWhatTheCommandTakes) {
  for (const auto& [command, lacks] : {std::pair{"enumerate", "frontier"},
                                       {"count", "backtrack"},
                                       {"solve", "npy"},
                                       {"sample", "--symmetry"},
                                       {"puzzle", "--classes"},
                                       {"draw", "--graph"}}) {
    EXPECT_THAT(output(std::string("ktour help ") + command), ::testing::Not(HasSubstr(lacks))) << command;
  }
  EXPECT_THAT(output("ktour --man-page"), HasSubstr("antidiagonal\n.br\nFor: enumerate, count, solve, verify, puzzle"));
}

TEST_F(Usage, ARunNamesTheOptionInWhichItsProblemDiffers) {
  output("ktour enumerate --board 5 -n 1 --out run");
  for (const std::string option : {"piece king", "wrap cols", "start a1", "closed", "undirected", "classes",
                                   "strict-warnsdorff", "require a1-b3", "forbid a1-b3", "symmetry half-turn"}) {
    const std::string words = "another problem (see --" + option.substr(0, option.find(' '));
    expect_failure("ktour enumerate --board 5 -n 1 --out run --" + option, 2, {words.c_str()});
  }
}

TEST_F(Usage, ADryRunRefusesAFolderThatHoldsAnotherJob) {
  output("ktour enumerate --board 5 -n 1 --out run");
  for (const std::string job : {"enumerate --board 6 -n 1", "enumerate --board 5 -n 1 --method join",
                                "sample --board 5 -n 1", "count --board 5", "count --board 5 --by crossings"}) {
    expect_failure("ktour " + job + " --out run --dry-run", 2, {"holds a run with"});
  }
  output("ktour enumerate --board 5 -n 1 --out run --dry-run");
}

TEST_F(Usage, ABoardWithNoTourStillRefusesOptionsThatNeedAFolder) {
  for (const std::string job :
       {"enumerate --slice 1/2", "enumerate --format npy", "sample -n 1 --format npy", "count --checkpoint-every 5s"}) {
    expect_failure("ktour " + job + " --board 1001 --closed", 2, {"needs a folder"});
  }
}

}  // namespace
}  // namespace ktour
