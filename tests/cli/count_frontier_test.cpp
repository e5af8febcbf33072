#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"
#include "frontier/frontier.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kClosed7x8 = "34524432316\n";  // OEIS A193054

class CountFrontier : public support::ShellTest {
 protected:
  // What the folder `run` has saved; 0 before it exists.
  double share_done() const {
    const support::Outcome status = run("ktour status run --json");
    return status.out.empty() ? 0 : json::parse(status.out)["share_done"].get<double>();
  }
};

TEST_F(CountFrontier, AutoPicksAMethodAndSaysWhich) {
  const auto large = run("ktour count --board 6x12 --closed");
  EXPECT_EQ(large.out, "964730606632516\n");  // OEIS A175881
  EXPECT_THAT(large.err, HasSubstr("by the frontier method"));
  EXPECT_THAT(run("ktour count --board 5x5 --strict-warnsdorff").err, HasSubstr("by search"));
  EXPECT_THAT(run("ktour count --board 5x5 --depth 2").err, HasSubstr("by search"));
}

TEST_F(CountFrontier, AutoLeavesALongPrefixOnAWideBoardToSearch) {
  const std::string problem = "--board 20 --prefix \"$(ktour solve --board 20 --format moves | cut -d' ' -f1-380)\"";
  EXPECT_EQ(std::stoi(output("ktour count " + problem)), std::stoi(output("ktour enumerate " + problem + " | wc -l")));
}

TEST_F(CountFrontier, EqualsSearchWithEachKindOfPin) {
  folder.write("ragged", "#.....\n......\n..#...\n......\n.....#\n......\n");
  for (const char* const problem :
       {"--board 5x6", "--board 6x5 --undirected", "--board 5x6 --closed --start b2", "--board 5x6 --closed --end b2",
        "--board 5x6 --start a1 --end f1", "--board 6x6 --closed --prefix 'a1 b3 c5'",
        "--board 5x6 --end a1 --by-start", "--board 6x6 --closed --end c3 --by-start",
        "--board 3x10 --closed --by-start", "--map ragged --by-start", "--board 1", "--board 4x4"}) {
    const std::string command = std::string("ktour count ") + problem + " --method ";
    EXPECT_EQ(output(command + "frontier"), output(command + "search")) << problem;
  }
}

TEST_F(CountFrontier, IsExactFarBeyond64Bits) {
  EXPECT_EQ(output("ktour count --board 40x5 --closed"), "772473271844923268504474277422663237674924998\n");  // A175855
}

TEST_F(CountFrontier, RefusesWhatOnlySearchCanDo) {
  const std::string command = "ktour count --board 5x5 --method frontier ";
  expect_failure(command + "--strict-warnsdorff", 2, {"--strict-warnsdorff", "--method search"});
  expect_failure(command + "--depth 3", 2, {"--depth"});
  expect_failure("ktour count --board 5x5 --cross-check --out run --slice 1/2", 2, {"--cross-check"});
  expect_failure("ktour count --board 20 --method frontier", 3, {"too wide", "--estimate"});
}

TEST_F(CountFrontier, AutoRefusesWhatIsOutOfReachAndMakesNoFolder) {
  expect_failure("ktour count --board 8x12 --memory 100M --out run", 3,
                 {"e+2", "--estimate", "--method search", "--method frontier"});
  expect_failure("ktour count --board 20 --closed", 3, {"--estimate", "--method search", "too wide"});
  EXPECT_EQ(output("ls"), "");
}

TEST_F(CountFrontier, StaysUnderTheMemoryCapByWorkingInPasses) {
  for (const std::string threads : {"3", "256"}) {
    const json record = json::parse(output("ktour count --board 7x8 --closed --memory 32M --json -j " + threads));
    EXPECT_EQ(record["count"].get<std::string>() + "\n", kClosed7x8);
    EXPECT_EQ(record["method"], "frontier");
    EXPECT_GT(record["passes"], 1);
    EXPECT_LE(record["peak_memory_bytes"], 32 << 20);
  }
}

TEST_F(CountFrontier, ABareCountIsBegun) {
  expect_failure("ktour count --memory 3G --dry-run >&2; ktour count --memory 3G --time-limit 0.1s", 75, {"frontier"});
}

TEST_F(CountFrontier, AgreesWithTheQuickPublishedSymmetricCounts) {
  std::ifstream file(KTOUR_SOURCE_DIR "/tests/data/symmetric-counts.tsv");
  std::string options, count, source;
  std::getline(file, source);
  int checked = 0;
  while (std::getline(file, options, '\t') && std::getline(file, count, '\t') && std::getline(file, source)) {
    if (options[std::size("--board")] > '6' && count.size() > 7) continue;
    EXPECT_EQ(output("ktour count --method frontier " + options), count + "\n") << options << ", from " << source;
    ++checked;
  }
  EXPECT_GT(checked, 45);
}

TEST_F(CountFrontier, SlicesInOneFolderOrInSeveralAddUp) {
  const std::string command = "ktour count --board 6x7 --classes --slice ";
  output(command + "1/3 --out run -j1; " + command + "3/3 --out other --memory 40M; cp -r other/slice-0003 run/");
  expect_failure("ktour merge run", 1, {"--array=2"});
  EXPECT_EQ(json::parse(run("ktour merge run --json").out)["parts"].size(), 2U);
  const json second = json::parse(output("ktour resume run --slice 2 --json"));
  EXPECT_EQ(second["method"], "frontier");

  const json merged = json::parse(output("ktour merge run --json"));
  EXPECT_EQ(merged["count"].get<std::string>() + "\n", output("ktour count --board 6x7 --classes"));
  EXPECT_EQ(json::parse(output("ktour status run --json"))["tours"], merged["count"]);
  EXPECT_EQ(merged["parts"][1]["count"], second["slice_count"]);
  mpq_class sum;
  for (const json& part : merged["parts"]) {
    EXPECT_NE(part["count"], "0");
    sum += mpq_class(part["count"].get<std::string>()) + mpq_class(part.value("fraction", "0"));
  }
  EXPECT_EQ(sum.get_str(), merged["count"]);
}

TEST_F(CountFrontier, AStoppedSliceIsResumedUnderAnotherCap) {
  const std::string command = "ktour count --board 7x8 --closed --slice 2/2 --out run -j1 --time-limit ";
  for (double seconds = 0.01; share_done() == 0 && !HasFailure(); seconds *= 1.3) {
    expect_failure(fmt::format("{}{}", command, seconds), 75, {});
  }
  EXPECT_EQ(output("ktour resume run --memory 28M && ktour merge run"), kClosed7x8);
}

TEST_F(CountFrontier, ASlicedRunKeepsItsMethodAndANewOneTakesWhatSuits) {
  const auto method = [&](const std::string& options) {
    return json::parse(output("ktour count --board 5x6 --json " + options))["method"];
  };
  EXPECT_EQ(method("--out a --slice 1/2 --method search"), "search");
  EXPECT_EQ(method("--out a --slice 2/2"), "search");
  EXPECT_EQ(output("ktour merge a"), "37568\n");  // OEIS A306282
  EXPECT_EQ(method("--out b --slice 1/2"), "frontier");
  EXPECT_EQ(method("--out c --slice 1/2 --strict-warnsdorff"), "search");
  EXPECT_EQ(json::parse(output("ktour count --board 20 --out d --slice 1/2 --dry-run --json"))["method"], "search");
}

TEST_F(CountFrontier, ADryRunForecastsTheMemoryWithinAFactorOfTwoAndMakesNothing) {
  for (const std::string job : {"--board 7x8 --closed", "--board 7x8 --closed --memory 40M", "--board 6x9",
                                "--board 7x7 --slice 2/3 --out run", "--board 5x6 --method search"}) {
    const json forecast = json::parse(output("ktour count --json --dry-run -j2 " + job));
    EXPECT_EQ(output("ls"), "");
    const json record = json::parse(output("ktour count --json -j2 " + job + "; rm -rf run"));
    EXPECT_EQ(forecast["method"], record["method"]);
    EXPECT_GT(forecast["seconds"], 0);
    EXPECT_THAT(forecast["memory_bytes"].get<double>() / record["peak_memory_bytes"].get<double>(),
                testing::AllOf(testing::Gt(0.5), testing::Lt(2)))
        << job;
  }
  expect_failure("ktour count --dry-run --estimate", 2, {"--dry-run", "--estimate"});
}

TEST_F(CountFrontier, SaysWhatMemoryItWouldNeed) {
  expect_failure("ktour count --board 7x20 --closed --method frontier --memory 32M", 3, {"would need", "--estimate"});
}

TEST_F(CountFrontier, JsonHoldsWhatIsNeededToRepeatTheCount) {
  const json record = json::parse(output("ktour count --board 6x6 --start a6 --method frontier --json"));
  EXPECT_EQ(record["count"], "524486");
  EXPECT_EQ(record["method"], "frontier");
  EXPECT_EQ(record["convention"], "directed");
  EXPECT_EQ(record["definition"]["steps"]["1"], "a6");
  EXPECT_GT(std::stoull(record["states"].get<std::string>()), std::stoull(record["peak_states"].get<std::string>()));
  for (const char* const key : {"problem", "seconds", "peak_memory_bytes", "version"})
    EXPECT_TRUE(record.contains(key)) << key;
}

TEST_F(CountFrontier, CrossChecksEveryKindOfCount) {
  folder.write("clues", "1 . . . .\n. . . . .\n. . 13 . .\n. . . . .\n. . . . 25\n");
  const auto checked_by = [&](const std::string& problem) {
    const json record = json::parse(output("ktour count --cross-check --json " + problem));
    EXPECT_NE(record["way"], record["cross_checked_by"]);
    return record["cross_checked_by"].get<std::string>();
  };
  EXPECT_THAT(checked_by("--board 6x8 --closed"), HasSubstr("frontier"));
  EXPECT_THAT(checked_by("--board 4x5 --method search --by-start"), HasSubstr("frontier"));
  EXPECT_THAT(checked_by("--map clues"), HasSubstr("search"));
  EXPECT_THAT(checked_by("--board 4x5 --classes --method search"), HasSubstr("frontier"));
  EXPECT_THAT(checked_by("--board 5x6 --strict-warnsdorff --require a1-b3 --forbid c3-d5"), HasSubstr("search"));
  EXPECT_THAT(checked_by("--board 4x5 --strict-warnsdorff --by-start --end a1"), HasSubstr("search"));
}

TEST_F(CountFrontier, ACrossCheckSaysWhichChecksItMade) {
  const support::Outcome outcome = run("ktour count --board 5x5 --cross-check --json");
  EXPECT_THAT(outcome.err, HasSubstr("a plain recount of all the tours"));
  const json checks = json::parse(outcome.out)["checks"];
  EXPECT_EQ(checks.size(), 3);
  for (const char* const check : {"second_count", "remainder", "recount"}) EXPECT_TRUE(checks.contains(check)) << check;
}

TEST_F(CountFrontier, MergeChecksTheSumOfSlicesByOtherCode) {
  output("for k in 1 2; do ktour count --board 5x6 --method frontier --slice $k/2 --out run; done");
  const json checks = json::parse(output("ktour merge run --cross-check --json"))["checks"];
  EXPECT_EQ(checks.size(), 2);
  for (const char* const check : {"remainder", "recount"}) EXPECT_TRUE(checks.contains(check)) << check;

  const std::filesystem::path file = folder.path() / "run/slice-0002/_run/checkpoint";
  Checkpoint wrong = read_checkpoint(file);
  std::string work;
  read_work(file, [&](const ReadPiece& read, std::uint64_t size) { read(work.assign(size, '\0')); });
  wrong.tours += 8;
  write_checkpoint({file, File::Mode::replace}, wrong, [&](const WritePiece& write) { write(work); });
  expect_failure("ktour merge run --cross-check", 3, {"CROSS-CHECK FAILED", "37576", "37568"});
  expect_failure("ktour enumerate -n 9 --out list && ktour merge list --cross-check", 2, {"--cross-check", "verify"});
}

TEST_F(CountFrontier, TakesLongStripsThatSearchDoesNot) {
  const std::string alone = output("ktour count --board 3x1400 --closed --out run");
  EXPECT_EQ(output("ktour merge run"), alone);
  EXPECT_EQ(output("ktour count --board 1360..1400x3 --closed | tail -1"), "1400 " + alone);
  EXPECT_EQ(output("ktour count --board 2x3000 --piece wazir --undirected"), "8997002\n");  // n * n - n + 2
  expect_failure("ktour count --board 3x1400 --method search", 2, {"1,024"});
  expect_failure("ktour count --board 70", 2, {"1,024"});
  expect_failure("ktour count --board 3x40000", 2, {"100,000"});
}

TEST_F(CountFrontier, ACrossCheckThatDiffersFailsLoudly) {
  RunSpec job{"count", {.board = Board(5, 6)}};
  job.options = {{"method", "frontier"}, {"cross-check", ""}};
  {
    FrontierCount wrong({.board = Board(5, 5)});
    wrong.work({});
    RunFolder folder_of_run({folder.path() / "run", job});
    folder_of_run.begin();
    folder_of_run.commit(folder_of_run.checkpoint(), [&](const auto& write) {
      const auto write_span = [&](std::span<const char> bytes) { write({bytes.data(), bytes.size()}); };
      wrong.save(write_span);
      FrontierCount(job.problem).save(write_span);
    });
  }
  expect_failure("ktour resume run", 3, {"CROSS-CHECK FAILED", "1728", "37568"});
  expect_failure("ktour merge run", 1, {"not complete"});
}

TEST_F(CountFrontier, AStoppedCountPrintsNothingAndIsResumed) {
  expect_failure("ktour count --closed -j1 --time-limit 0.1s", 75, {"time limit"});
  // The limit grows until it falls within the work, however fast the machine is.
  for (double seconds = 0.001; share_done() == 0 && !HasFailure(); seconds *= 1.5) {
    expect_failure(
        fmt::format("ktour count --board 7x8 --closed --out run -j1 --method frontier --time-limit {}", seconds), 75,
        {"resume"});
  }
  EXPECT_EQ(json::parse(output("ktour status run --json"))["state"], "stopped");
  expect_failure("ktour merge run", 1, {"not complete"});
  expect_failure("ktour count --board 7x8 --closed --out run --method search", 2, {"--method frontier"});
  EXPECT_EQ(output("ktour resume run -j3"), kClosed7x8);
  EXPECT_EQ(output("ktour count --board 7x8 --closed --out run"), kClosed7x8);
  EXPECT_EQ(output("ktour merge run"), kClosed7x8);
  EXPECT_EQ(json::parse(output("ktour status run --json"))["state"], "complete");
}

TEST_F(CountFrontier, SurvivesBeingKilledAgainAndAgain) {
  const std::string command = "ktour count --board 6x7 --by-start --cross-check --method frontier";
  int kills_within_the_work = 0;
  // Each life is a little longer, until the second count is under way. Without --foreground, timeout would kill itself
  // too, and not wait for the run's lock to be free.
  for (double seconds = 0.005, share = 0; share < 0.6; seconds *= 1.25) {
    const support::Outcome life =
        run(fmt::format("timeout --foreground -s KILL {} {} -j2 --out run --checkpoint-every 0.01s", seconds, command));
    ASSERT_THAT(life.status, testing::AnyOf(0, 124, 128 + SIGKILL)) << life.err;
    share = share_done();
    kills_within_the_work += share > 0 && share < 1 ? 1 : 0;
  }
  EXPECT_GT(kills_within_the_work, 1);
  EXPECT_EQ(output("ktour resume run"), output("ktour count --board 6x7 --by-start"));
  EXPECT_EQ(json::parse(output("ktour merge run --json"))["count"], "779938932");  // OEIS A306282
}

}  // namespace
}  // namespace ktour
