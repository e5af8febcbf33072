#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour {
namespace {

class CountBySearch : public support::ShellTest {
 protected:
  void expect_counts(std::initializer_list<std::pair<std::string, std::string>> rows) const {
    for (const auto& [problem, count] : rows)
      EXPECT_EQ(output("ktour count --method search " + problem), count + "\n") << problem;
  }
};

// OEIS A165134, A118067, A123935, A083386, A175881, A175855 and A070030.
TEST_F(CountBySearch, AgreesWithPublishedCounts) {
  expect_counts({{"--board 1", "1"},
                 {"--board 5", "1728"},
                 {"--board 6", "6637920"},
                 {"--board 3x17", "46801984"},
                 {"--board 11x4", "13367704"},
                 {"--board 5x8 --undirected", "18061054"},
                 {"--board 6 --closed", "9862"},
                 {"--board 6 --closed --start c4", "19724"},
                 {"--board 6x7 --closed", "1067638"},
                 {"--board 8x5 --closed", "44202"},
                 {"--board 3x20 --closed", "1448416"}});
}

// OEIS A169769, A169777 and A328341; George Jelliss's Knight's Tour Notes for 5x5 and 6x6.
TEST_F(CountBySearch, AgreesWithPublishedClasses) {
  expect_counts({{"--classes --board 6 --closed", "1245"},
                 {"--classes --board 3x20 --closed", "362192"},
                 {"--classes --board 5", "112"},
                 {"--classes --board 3x15", "460022"},
                 {"--classes --board 4x10", "303278"}});
}

TEST_F(CountBySearch, StrictWarnsdorffKeepsOnlyItsOwnTours) {
  expect_counts({{"--strict-warnsdorff --board 5", "320"},
                 {"--strict-warnsdorff --board 7", "388312"},
                 {"--strict-warnsdorff --start a1", "137300"}});
}

TEST_F(CountBySearch, ByStartIsWhatEachStartGives) {
  EXPECT_EQ(
      output("ktour count --method search --board 5 --by-start"),
      "304   0  56   0 304\n  0  56   0  56   0\n 56   0  64   0  56\n  0  56   0  56   0\n304   0  56   0 304\n");
}

// The fingerprint of the search. A refactoring keeps it; a change of pruning or order shows what it bought.
TEST_F(CountBySearch, ByStartRefusesWhatLeavesNoStartFree) {
  expect_failure("ktour count --board 5 --by-start --prefix 'a1 b3'", 2, {"--by-start", "--prefix"});
  expect_failure("ktour count --board 5 --by-start --classes", 2, {"--by-start", "--classes"});
}

TEST_F(CountBySearch, TheNumberOfNodesIsPinned) {
  for (const std::string settings : {"KTOUR_ISA=scalar ktour count -j 1", "ktour count -j 3"}) {
    const auto record =
        nlohmann::json::parse(output(settings + " --method search --board 6x6 --closed --depth 4 --json"));
    EXPECT_EQ(record.at("count"), "9862");
    EXPECT_EQ(record.at("nodes"), "105580");
  }
}

// Planning alone settles these: the first has two tours, and the second has none.
TEST_F(CountBySearch, TheRecordOfAPuzzleIsTrue) {
  folder.write("two.txt", ". . . 15 . 35\n. . 25 . 5 .\n. . 30 . . .\n. . . . . .\n. . . . 20 .\n. 10 . . . .\n");
  for (const std::string problem : {"--map two.txt", "--map two.txt --depth 90", "--board 4"}) {
    const auto record = nlohmann::json::parse(output("ktour count --method search --json " + problem));
    const auto kept =
        nlohmann::json::parse(output("rm -rf run; ktour count --method search --json --out run " + problem));
    EXPECT_NE(record.at("nodes"), "0") << problem;
    EXPECT_LT(record.at("depth"), problem == "--board 4" ? 16 : 36) << problem;
    EXPECT_EQ(kept.at("nodes"), record.at("nodes")) << problem;
    EXPECT_EQ(kept.at("depth"), record.at("depth")) << problem;
  }
}

TEST_F(CountBySearch, AStoppedCountPrintsNoNumber) {
  expect_failure("ktour count --method search --time-limit 0.2s", 75, {"time limit"});
}

}  // namespace
}  // namespace ktour
