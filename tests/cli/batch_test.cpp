#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;

class Batch : public support::ShellTest {
 protected:
  nlohmann::json status(const std::string& run) const {
    return nlohmann::json::parse(output("ktour status --json " + run));
  }
  std::string snapshot() const { return output("find run -type f | sort | xargs cksum"); }

  void expect_untouched(const std::string& command, int exit_status, std::initializer_list<const char*> words) const {
    const std::string before = snapshot();
    expect_failure(command, exit_status, words);
    EXPECT_EQ(snapshot(), before) << command;
  }
};

class Killed : public Batch, public ::testing::WithParamInterface<std::tuple<std::string, bool>> {};

TEST_P(Killed, FiftyTimesItEndsWithTheSameShards) {
  const auto& [kind, zstd] = GetParam();
  // A cut of the join has some million tours, so nearly every kill falls inside one.
  const std::string options = kind == "join" ? "--method join --closed --format raw --limit 900k --shard-size 170k"
                                             : "--depth 1 --limit 120k --shard-size 17k --format " + kind;
  output("list='ktour enumerate --quiet " + options + (zstd ? " --zstd" : "") + R"('
    $list --out calm || exit
    finish() { $list --out run && diff -r -x _run calm run && rm -r run; }
    RANDOM=1
    for ((kills = 0, pause = 60; kills < 50;)); do
      $list --out run --checkpoint-every 0.002 --threads $((1 + RANDOM % 3)) &
      sleep "$((5 + RANDOM % pause))e-3"
      kill -9 $! 2>/dev/null
      wait $! 2>/dev/null
      case $? in
        137) kills=$((kills + 1)) ;;
        0) finish || exit; pause=$((pause * 3 / 4 + 1)) ;;
        *) exit 1 ;;
      esac
    done
    finish)");
}

INSTANTIATE_TEST_SUITE_P(Formats, Killed,
                         ::testing::Combine(::testing::Values("moves", "grid", "csv", "jsonl", "npy", "join"),
                                            ::testing::Bool()),
                         [](const auto& test) {
                           return std::get<0>(test.param) + (std::get<1>(test.param) ? "_zstd" : "");
                         });

TEST_F(Batch, SignalsStopItAtACheckpoint) {
  for (const std::string signal : {"INT", "TERM"}) {
    expect_failure(
        "rm -rf run; ktour count --method search --out run & until [ -e run/_run/journal ]; do sleep 0.01; done; "
        "kill -" +
            signal + " $!; wait $!",
        75, {"SIG", "ktour resume run"});
    EXPECT_EQ(status("run").at("state"), "stopped");
  }
}

// Each slice has nothing to do, and so never looks for a stop itself.
TEST_F(Batch, AStopIsSeenBetweenSlices) {
  output("ktour count --board 3x4 --slice 1/20000 --out run");
  expect_failure("ktour resume run -q & until [ -e run/slice-00003 ]; do sleep 0.01; done; kill $!; wait $!", 75,
                 {"SIGTERM"});
  expect_failure("ktour resume run -q --time-limit 0.001", 75, {"time limit"});
}

TEST_F(Batch, SlicesOfASampleWithoutATourAreMerged) {
  // The first has a simple reason, and the second has none.
  for (const std::string problem : {"--board 5 --closed", "--board 3x6"}) {
    expect_failure("rm -rf run; ktour sample -n 10 --slice 2/3 --out run " + problem, 1, {"no such tour"});
    expect_failure("ktour resume run", 1, {"no such tour"});
    EXPECT_EQ(output("ktour merge run"), "0\n");
    expect_failure("ktour resume run --slice 2", 1, {"no such tour"});
  }
}

TEST_F(Batch, AStoppedCountIsMovedResumedAndRepeated) {
  // The limit grows until it falls within the work, however fast the machine is.
  const std::string command = "ktour count --board 6x8 --closed --method search -j 1 --out run --time-limit ";
  for (double seconds = 0.001; run("ktour status run --json | grep '\"tours\":\"[1-9]'").status != 0; seconds *= 1.5) {
    expect_failure(command + std::to_string(seconds), 75, {"stopped"});
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_EQ(output("mv run moved; ktour resume moved -j 3; ktour resume moved; ktour merge moved"),
            "55488142\n55488142\n55488142\n");
  EXPECT_EQ(status("moved").at("state"), "complete");
  EXPECT_EQ(status("moved").at("tours"), "55488142");
}

TEST_F(Batch, AHigherLimitStartsANewShard) {
  folder.write("puzzle", "1 . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . . #\n");
  output(
      "ktour enumerate --map puzzle -n 250 >expected && ktour enumerate --map puzzle -n 150 --shard-size 100 --out "
      "run");
  EXPECT_EQ(output("rm puzzle; mkdir away; mv run/tours-* away; echo mine >run/notes; ktour resume run --limit 250 && "
                   "cat away/* run/tours-* | cmp - expected && ls run && cat run/notes"),
            "_SUCCESS\n_run\nnotes\ntours-00000002.txt\nmine\n");
}

// The limits end shards early. Slice 1 is lost with its cuts at 7,500 and 11,000 tours; slice 2 never had the second.
TEST_F(Batch, ALostSliceCutsItsShardsAsBeforeUnderAnyHigherLimit) {
  for (const std::string job : {"enumerate", "enumerate --method join --zstd", "sample --board 6 --format npy"}) {
    output("set -e; rm -rf run old; list='ktour " + job + R"( --shard-size 5k --out run'
      $list -n 15k --slice 1/2; $list -n 15k --slice 2/2; $list -n 22k --slice 1/2; ktour resume run -n 40k
      cp -r run old; rm -r run/slice-000[12]
      $list -n 40k --slice 1/2 --checkpoint-every 0.001; ktour resume run
      diff -r -x _run old run; test -e run/slice-0001/tours-00000004*)");
  }
  expect_untouched("ktour resume run -n 39k", 2, {"lower"});
  expect_failure("rm -r run/slice-000[12]; ktour resume run -n 39k", 2, {"slice-0001", "--limit 39999"});
}

TEST_F(Batch, ALostSliceWithoutARecordIsCutAtTheFirstLimit) {
  output(
      R"(set -e; ktour enumerate -n 15k --shard-size 5k --slice 1/2 --out run; ktour resume run; ktour resume run -n 40k
    cp -r run old; rm -r run/slice-0001 run/_run/seals; ktour resume run; diff -r -x _run old run)");
}

TEST_F(Batch, AShardThatWouldDifferFromItsEarlierSelfGetsNoName) {
  output(R"(list='ktour enumerate -n 100 --slice 1/1'; $list --out run && $list --seed 1 --out other &&
    cp other/_run/seals/* run/_run/seals/ && rm -r run/slice-0001)");
  expect_failure("ktour resume run", 3, {"tours-00000000.txt would differ", "run/_run/seals/slice-0001"});
  output("! ls run/slice-0001/tours-* && rm run/_run/seals/slice-0001 && ktour resume run && ktour verify run");
}

TEST_F(Batch, AChangedCommandIsRefusedByName) {
  const std::string command = "ktour enumerate --out run ";
  output(command + "-n 100");
  expect_untouched(command + "-n 99", 2, {"--limit 99", "lower"});
  expect_untouched(command + "-n 100 --seed 1", 2, {"--seed 0", "--seed 1"});
  expect_untouched(command + "-n 100 --closed", 2, {"--closed"});
  expect_untouched(command + "-n 100 --board 6", 2, {"--board", "6x6"});
  expect_untouched(command + "-n 100 --format csv", 2, {"--format csv"});
  expect_untouched(command + "-n 100 --zstd", 2, {"--zstd"});
  expect_untouched(command + "-n 100 --depth 1", 2, {"--depth"});
  expect_untouched(command + "-n 100 --slice 1/2", 2, {"--slice"});
  expect_untouched("ktour count --method search --out run", 2, {"enumerate"});
  expect_failure("mkdir other; touch other/tours-old.txt; ktour enumerate -n 1 --out other", 2, {"tours-old.txt"});
  expect_failure("ktour resume other", 2, {"no run"});
}

TEST_F(Batch, ASecondWriterIsRefused) {
  const support::Outcome outcome = run(R"(list="ktour enumerate --board 6 --start a1 --shard-size 1000 --slice 1/1"
    $list --out calm || exit
    $list --out run --checkpoint-every 0.001 &
    until [ -e run/slice-0001/_run/journal ]; do :; done
    kill -STOP $!
    $list --out run; echo $?
    ktour status run --json | grep -o '^{"state":"[a-z]*"'
    kill -CONT $!
    wait $! && diff -r -x _run calm run)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "2\n{\"state\":\"running\"\n");
  EXPECT_THAT(outcome.err, HasSubstr("run/slice-0001 is in use"));
}

TEST_F(Batch, DamageIsNamedAndNothingIsOverwritten) {
  output("ktour enumerate -n 2500 --shard-size 1000 --out good");
  for (const std::string file : {"manifest.json", "checkpoint", "plan-*", "journal"}) {
    for (const std::string harm : {"truncate -s -5", "rm", "sed -i 1s/./X/"}) {
      output("rm -rf run; cp -r good run; " + harm + " run/_run/" + file);
      expect_untouched("ktour resume run --limit 3000", 3, {"damaged", file.substr(0, 4).c_str()});
    }
  }
  output(R"(rm -rf run; cp -r good run; sed -i 's/"format_version": 1/"format_version": 4/' run/_run/manifest.json)");
  expect_untouched("ktour resume run", 3, {"manifest.json", "format 4", "newer"});
}

TEST_F(Batch, AFileSizeLimitIsStatus3AndLosesNothing) {
  const std::string command = "ktour enumerate -n 30k --checkpoint-every 0.001 --out ";
  expect_failure("ulimit -f 2000; " + command + "run", 3, {"part-00000000", "too large", "make room"});
  output(command + "calm && ktour resume run && diff -r -x _run calm run");
}

TEST_F(Batch, SlicesFromSeparateFoldersHoldEachTourOnce) {
  output(
      "for k in 1 2 3 4 5; do ktour enumerate --board 5x6 --slice $k/5 --out part$k || exit; done; mkdir run; cp -r "
      "part[134]/* run");
  expect_failure("ktour merge run", 1, {"--array=2,5"});
  EXPECT_EQ(output("cp -r part[25]/* run; ktour merge run && ls run/_SUCCESS"), "37568\nrun/_SUCCESS\n");
  output("ktour enumerate --board 5x6 | sort >expected && sort run/slice-*/tours-* | cmp - expected");

  expect_failure("cp -r run/slice-0002 run/slice-0002-copy; ktour merge run", 1, {"slice-0002-copy"});
  expect_failure("rm -r run/slice-0003; mv run/slice-0002-copy run/slice-0003; ktour merge run", 1,
                 {"slice 2", "--array=3"});
  expect_failure(
      "rm -r run/slice-0003; ktour enumerate --board 5x6 --seed 1 --slice 3/5 --out other; cp -r other/slice* run; "
      "ktour merge run",
      1, {"another run"});
  expect_failure("rm -r run/slice-0003; truncate -s -1 run/slice-0001/tours-*; ktour resume run; ktour merge run", 1,
                 {"cut short", "--array=1"});
  output("test ! -e run/_SUCCESS");
}

TEST_F(Batch, MovedShardsAreNoReasonToRedoASlice) {
  output(
      "ktour enumerate --board 5 --slice 1/2 --out run && ktour resume run && ktour merge run && mv "
      "run/slice-0001/tours-* .");
  expect_untouched("ktour merge run", 1, {"missing", "--shards-moved"});
  for (const std::string command : {"merge", "verify"}) {
    EXPECT_THAT(run("ktour " + command + " run").err, ::testing::Not(::testing::ContainsRegex("remove|again|array")));
  }
  EXPECT_EQ(output("ktour merge run --shards-moved"), "1728\n");
}

TEST_F(Batch, StatusTellsOperatorsTheBytesTheTimeAndTheWriter) {
  const std::string process =
      output("ktour enumerate -n 2500 --shard-size 1000 --format npy --slice 2/2 --out run & wait $! && printf $!");
  const nlohmann::json record = status("run");
  EXPECT_EQ(record["bytes"].get<std::string>() + "\n", output("cat run/*/tours-* | wc -c"));
  EXPECT_EQ(record["pid"], std::stoi(process));
  EXPECT_EQ(record["host"].get<std::string>() + "\n", output("uname -n"));
  EXPECT_EQ(record["last_checkpoint"].get<std::string>() + "\n", output("date -u -r run/*/_run/checkpoint +%FT%TZ"));
  EXPECT_EQ(record["slices"][1]["pid"], record["pid"]);
  EXPECT_TRUE(record["slices"][0]["pid"].is_null() && record["slices"][0]["last_checkpoint"].is_null());
}

TEST_F(Batch, AHintCanBePastedAndNoPathMovesTheTerminal) {
  for (const std::string name : {"'my run'", "\"it's\"", "$'red\\e[31m\\n'", "'$(touch x)'", "./-r", "'‹out›'"}) {
    const support::Outcome stopped =
        run("ktour enumerate --board 5 --slice 1/2 --out " + name + " && ktour merge " + name);
    const std::size_t begin = stopped.err.find("`ktour resume") + 1;
    ASSERT_GT(begin, 0) << stopped.err;
    EXPECT_EQ(output(stopped.err.substr(begin, stopped.err.find("` or", begin) - begin) + " && ktour merge " + name),
              "1728\n");
    const std::string errors = run("for f in " + name + "/slice-0001/{tours-*,_run/checkpoint} " + name +
                                   "/_run/manifest.json; do echo >\"$f\"; "
                                   "for c in merge verify status resume; do ktour $c " +
                                   name + " >&2; done; done")
                                   .err;
    EXPECT_THAT(stopped.err + errors, ::testing::Not(HasSubstr("\x1b")));
  }
  expect_failure("ktour enumerate -n 1 --out -", 2, {"--out", "stdout"});
}

TEST_F(Batch, ACountByStartKeepsToOneConvention) {
  const support::Outcome outcome = run("ktour count --board 6 --closed --by-start --out run && ktour merge run");
  EXPECT_THAT(outcome.out, ::testing::StartsWith("19724 19724"));
  EXPECT_THAT(outcome.err, HasSubstr("counted 19,724"));
  EXPECT_THAT(outcome.err, ::testing::Not(::testing::ContainsRegex("9,862|each cycle once")));
}

TEST_F(Batch, ADamagedSliceHoldsUpNoOtherAndMergeSaysHowToRedoIt) {
  output("ktour count --board 5 --slice 1/3 --out run && rm run/slice-0001/_run/checkpoint");
  expect_failure("ktour resume run", 3, {"slice-0001", "damaged"});
  expect_failure("ktour merge run", 1, {"removed: run/slice-0001\n", "--array=1\n"});
  EXPECT_EQ(output("rm -r run/slice-0001; ktour resume run && ktour merge run"), "1728\n");
}

TEST_F(Batch, MergeNamesTheLimitThatMakesUpForDrySlices) {
  output("ktour enumerate --board 5 --depth 1 --limit 1500 --slice 1/6 --out run && ktour resume run");
  int top_ups = 0;
  for (; run("ktour merge run").status == 1; ++top_ups) {
    ASSERT_LT(top_ups, 6);
    output("ktour resume run --limit $(ktour merge run 2>&1 | grep -oP -- '--limit \\K[0-9]+')");
  }
  EXPECT_GT(top_ups, 0);
  EXPECT_EQ(output("ktour merge run; sort -u run/slice-*/tours-* | wc -l"), "1500\n1500\n");
}

TEST_F(Batch, SlicesOfACountPrintNothingUntilTheyAreMerged) {
  EXPECT_EQ(output("seq 8 | parallel --will-cite -j 8 ktour count --board 6 --method search --slice {}/8 --out run"),
            "");
  EXPECT_EQ(nlohmann::json::parse(output("ktour merge run --json")).at("count"), "6637920");
  EXPECT_THAT(output("ktour status run"), HasSubstr("8 of 8 complete"));
}

}  // namespace
}  // namespace ktour
