#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour::support {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kGrid = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
const std::string kLine = "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\n", kReverse = "a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3\n";

class Verify : public ShellTest {
 protected:
  // The stdout of commands whose answer is no.
  std::string faults(const std::string& commands) const {
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.status, 1) << commands << "\n" << outcome.err;
    return outcome.out;
  }

  void expect_damage(const std::string& harm, const char* words) const {
    const Outcome outcome = run("rm -rf copy; cp -r run copy; cd copy; " + harm + "; cd ..; ktour verify copy --json");
    EXPECT_EQ(outcome.status, 3) << harm;
    EXPECT_THAT(outcome.err, HasSubstr(words)) << harm;
    EXPECT_THAT(outcome.out, Not(HasSubstr(R"("valid":true)"))) << harm;
  }
};

TEST_F(Verify, SaysWhatItFoundAndHowItReadIt) {
  folder.write("tour", "My tour\n" + std::string(kGrid));
  EXPECT_EQ(output("ktour verify tour"),
            "1 valid tour: open, on 3x4, from a3 to a2\n"
            "read as a grid of step numbers from 1; 1 line of other text passed over\n");
  const auto json = nlohmann::json::parse(output("ktour verify - --json < tour"));
  EXPECT_EQ(json["valid"], true);
  EXPECT_EQ(json["tours"], "1");
  EXPECT_EQ(json["end"], "a2");
}

TEST_F(Verify, ChecksTheProblemsOptions) {
  folder.write("tour", kGrid);
  folder.write("map", "1 . . .\n. . . .\n. . . 6\n");
  output("ktour verify tour --board 3x4 --prefix 'a3 c2' --end 2,1");
  EXPECT_THAT(faults("ktour verify tour --closed"), HasSubstr("it is not closed"));
  EXPECT_THAT(faults("ktour verify tour --start a1"), HasSubstr("step 1, the start, is a3, but must be a1"));
  EXPECT_THAT(faults("ktour verify tour --map map"), HasSubstr("line 3: step 6 is b1, but must be d1"));
  EXPECT_THAT(faults("ktour verify tour --board 8"), HasSubstr("the grid is 3x4, but the board is 8x8"));
  EXPECT_THAT(faults("ktour solve --board 5 --start a1 --move-order classic | ktour verify - --strict-warnsdorff"),
              HasSubstr("breaks Warnsdorff's rule"));
  expect_failure("ktour verify tour --start h8", 2, {"--start", "3x4"});
}

TEST_F(Verify, RepeatsFollowTheConvention) {
  folder.write("tours", kLine + kReverse + "\n" + kLine);
  EXPECT_THAT(faults("ktour verify tours"),
              AllOf(HasSubstr("the tour on line 4 repeats the one on line 1"), HasSubstr("2 of 3 tours")));
  EXPECT_THAT(faults("ktour verify tours --undirected"), HasSubstr("1 of 3 tours"));
  EXPECT_THAT(output("ktour verify tours --allow-repeats"), StartsWith("3 valid tours"));
}

TEST_F(Verify, ListsTheFirstFaultsOrEveryVerdict) {
  std::string text = kLine;
  for (int i = 0; i < 12; ++i) text += kReverse.substr(3);
  folder.write("tours", text + kLine);
  EXPECT_THAT(faults("ktour verify tours"),
              AllOf(StartsWith("tour 2, line 2: 11 squares of 12; a2 is never visited\n"), HasSubstr("and 3 more")));
  const auto lines = lines_of(faults("ktour verify tours --each"));
  EXPECT_EQ(lines.at(0), "tour 1, line 1: valid, open, on 3x4, from a3 to a2");
  EXPECT_THAT(lines.at(13), HasSubstr("line 14 repeats the one on line 1"));
  const auto json = nlohmann::json::parse(faults("ktour verify tours --each --json"));
  EXPECT_EQ(json["valid"], false);
  EXPECT_EQ(json["verdicts"].size(), 14);
  EXPECT_EQ(json["faults"][0]["squares"][0], "a2");
}

TEST_F(Verify, InputWithoutATourIsRefused) {
  expect_failure("ktour verify -", 2, {"standard input", "no tour"});
  expect_failure("ktour verify absent", 2, {"'absent'", "No such file"});
  expect_failure("ktour verify /dev/zero", 2, {"not text"});
  expect_failure("mkdir empty; ktour verify empty", 2, {"holds no run"});
  expect_failure("ktour verify - --input-format morse", 2, {"--input-format", "indexes"});
  expect_failure("printf '0 6 8 1\\n7 9 2 11\\n5 3 10 4\\n' | ktour verify -", 2,
                 {"two ways", "--input-format indexes"});
}

TEST_F(Verify, TextFromTheFileIsEscaped) {
  folder.write("tour", "1 4 7 10\n12 9 2 5\n3 6 \xC2\x9B\xFFm 8\n");
  EXPECT_THAT(faults("ktour verify tour"), HasSubstr(R"('\xc2\x9b\xffm')"));
}

TEST_F(Verify, ReadsWhatNumPySavesAndPrints) {
  folder.write("save.py", R"(
import numpy as np
grid = np.loadtxt("tour")
np.save("grid.npy", grid)
np.save("pairs.npy", np.array(np.unravel_index(grid.argsort(axis=None), grid.shape)).T.copy())
np.savetxt("saved.txt", grid)
open("floats.txt", "w").write(str(grid))
open("repr.txt", "w").write(repr(grid.astype(np.int16)))
)");
  output("ktour solve --board 6x30 --start c2 > tour && $PYTHON save.py");
  for (const std::string file : {"grid.npy", "pairs.npy", "saved.txt", "floats.txt", "repr.txt"}) {
    EXPECT_THAT(output("ktour verify " + file), HasSubstr("on 6x30, from c2")) << file;
  }
}

TEST_F(Verify, FindsARepeatBeyondItsMemory) {
  output("ktour enumerate --limit 50000 > tours; sed -n 777p tours > again; cat again >> tours; mkdir spill");
  EXPECT_THAT(faults("TMPDIR=spill ktour verify tours --memory 1M"),
              HasSubstr("line 50001 repeats the one on line 777"));
  EXPECT_EQ(output("ls -A spill"), "");
  expect_failure("TMPDIR=absent ktour verify tours --memory 1M", 3, {"TMPDIR", "--memory"});
  expect_failure("ktour verify tours --memory 1M --each > /dev/null", 3, {"--each", "--memory"});
}

TEST_F(Verify, StopsWhileItWaitsForInput) {
  expect_failure("mkfifo pipe; ktour verify pipe --time-limit 0.1s", 75, {"time limit"});
}

TEST_F(Verify, PassesARunInEveryFormat) {
  for (const std::string format : {"moves", "grid", "csv", "jsonl", "npy", "grid --zstd", "npy --zstd"}) {
    output("rm -rf run; ktour enumerate --board 5x5 --shard-size 500 --out run --format " + format);
    EXPECT_THAT(output("ktour verify run"),
                AllOf(StartsWith("1,728 valid tours on 5x5, all open, all distinct"), HasSubstr("4 shards")))
        << format;
    EXPECT_THAT(output("ktour verify run/tours-00000003.*"), StartsWith("228 valid tours on 5x5")) << format;
  }
}

TEST_F(Verify, HoldsARunToMoreThanItsOwnProblem) {
  for (const std::string format : {"moves", "npy --zstd", "raw"}) {
    output("rm -rf run; ktour enumerate --board 5x6 --shard-size 9000 --out run --format " + format);
    for (const auto& [options, words] :
         {std::pair{"--undirected", "18,784 of 37,568 tours on 5x6 are valid; 18,784 repeats"},
          {"--closed", "8 of 37,568 tours on 5x6 are valid; 37,088 wrong; 472 repeats"}}) {
      const std::string command = std::string("ktour verify run ") + options, found = faults(command);
      EXPECT_THAT(found, HasSubstr(words)) << format;
      EXPECT_EQ(faults("KTOUR_ISA=scalar " + command + " --memory 1M"), found) << format;
    }
  }
}

TEST_F(Verify, ReadsRawBytes) {
  output("ktour enumerate --board 5x5 --shard-size 500 --out run --format raw --zstd");
  EXPECT_THAT(output("ktour verify run"), StartsWith("1,728 valid tours on 5x5"));
  EXPECT_THAT(output("ktour verify run/tours-* --input-format raw --board 5"), StartsWith("1,728 valid tours on 5x5"));
  EXPECT_THAT(output("ktour enumerate -n 9 --format raw | ktour verify - --input-format raw"),
              StartsWith("9 valid tours on 8x8"));
  expect_failure("ktour verify run/tours-*", 2, {"--input-format raw", "--board"});
}

TEST_F(Verify, TakesSeveralFilesAsOneList) {
  folder.write("train", kReverse + kLine);
  folder.write("my \x1B[2Jtest", kGrid);
  EXPECT_THAT(faults("ktour verify train my*"), StartsWith("tour 3: the tour on line 1 of $'my \\x1b[2Jtest' repeats "
                                                           "the one on line 2 of train (tour 2)\n2 of 3 tours"));
  EXPECT_THAT(output("ktour solve --board 5 | ktour verify train -"), StartsWith("3 valid tours on 3x4 and 5x5"));
  expect_failure("ktour verify train absent", 2, {"'absent'"});
  expect_failure("ktour verify - -", 2, {"only once"});
  expect_failure("mkdir run; ktour verify train run/", 2, {"run/tours-*"});
}

TEST_F(Verify, ReadsNpzAndEveryKindOfZstd) {
  folder.write("save.py", R"(
import numpy as np
tours = np.loadtxt("tours", delimiter=",", dtype=np.uint8)
np.savez("stored.npz", train=tours[:1000], weights=np.full(9, 0.5), test=tours[1000:].astype(int))
np.savez_compressed("leaky.npz", train=tours[:1000], test=tours[999:])
)");
  output(
      "ktour enumerate --board 5 --format csv > tours && $PYTHON save.py && pzstd -q tours -o p.zst && zstd -q "
      "--long=31 < tours > long.zst");
  for (const std::string file : {"stored.npz", "- < stored.npz", "p.zst", "long.zst"})
    EXPECT_THAT(output("ktour verify " + file), StartsWith("1,728 valid tours on 5x5")) << file;
  EXPECT_THAT(faults("ktour verify leaky.npz"),
              HasSubstr("row 1 of the array 'test' repeats the one on row 1000 of the array 'train'"));
  expect_failure("head -c 5000 leaky.npz | ktour verify -", 2, {"cut short"});
  expect_failure("$PYTHON -m zipfile -c book.xlsx tours && ktour verify book.xlsx", 2, {"save it as CSV"});
}

TEST_F(Verify, JudgesEveryRowThatNumPySaves) {
  folder.write("save.py", R"(
import numpy as np
tours = np.loadtxt("tours", delimiter=",", dtype=int)
zeros = np.zeros_like(tours)
np.save("late.npy", np.vstack([np.zeros((5000, 25), int), tours]))
np.save("flat.npy", tours.ravel())
np.save("by-column.npy", np.asfortranarray(tours))
np.save("grids.npy", np.asfortranarray(tours.argsort().reshape(-1, 5, 5)))
np.savez("labels.npz", name="x", closed=np.zeros(25, bool), label=zeros[:, 0], tours=tours, start=tours[:, :2] % 5)
np.savez("unfilled.npz", test=zeros[:3], train=tours)
np.savez("names.npz", train=tours, test=zeros.astype(str))
open("printed.txt", "w").write(str(np.vstack([zeros[:1], tours])))
)");
  output("ktour sample --board 5 --limit 25 --distinct --format csv > tours && $PYTHON save.py");
  for (const std::string file : {"flat.npy", "by-column.npy", "grids.npy", "labels.npz"})
    EXPECT_THAT(output("ktour verify " + file), StartsWith("25 valid tours on 5x5")) << file;
  EXPECT_THAT(faults("ktour verify late.npy"), HasSubstr("25 of 5,025 tours"));
  EXPECT_THAT(faults("ktour verify printed.txt"), HasSubstr("25 of 26 tours"));
  EXPECT_THAT(faults("ktour verify unfilled.npz"),
              AllOf(HasSubstr("row 3 of the array 'test'"), HasSubstr("25 of 28 tours")));
  expect_failure("ktour verify names.npz", 2, {"'test' has the shape of the tours"});
  expect_failure("ktour draw late.npy > sheet.svg", 1, {"a5 is visited twice"});
}

TEST_F(Verify, ChecksMovesAndSymmetry) {
  folder.write("tour", kGrid);
  output("ktour verify tour --require 'c2-a3 b3-d2' --forbid a3-b1");
  EXPECT_THAT(faults("ktour verify tour --require a3-b1"), HasSubstr("lacks the required move a3-b1"));
  EXPECT_THAT(faults("ktour verify tour --forbid c2-a3"), HasSubstr("a3 to c2, is a forbidden move"));
  EXPECT_THAT(faults("ktour enumerate --board 6 --closed | ktour verify - --closed --symmetry half-turn"),
              HasSubstr("78 of 9,862 tours"));
}

TEST_F(Verify, GivesTheProperties) {
  const auto json =
      nlohmann::json::parse(output("ktour enumerate --board 6 --closed | ktour verify - --properties --json"));
  int fewest = INT32_MAX, half_turns = 0;
  for (const auto& tour : json["properties"]) {
    fewest = std::min(fewest, std::stoi(tour["crossings"].get<std::string>()));
    half_turns += static_cast<int>(std::count(tour["symmetries"].begin(), tour["symmetries"].end(), "half-turn"));
  }
  EXPECT_EQ(json["properties"].size(), 9862);
  EXPECT_EQ(fewest, 52);
  EXPECT_EQ(half_turns, 78);
  folder.write("tours", kLine + kLine.substr(3) + kLine);
  EXPECT_THAT(faults("ktour verify tours --properties"),
              AllOf(StartsWith("tour 1: open; "), HasSubstr("not magic\ntour 3: open; ")));
  const auto both = nlohmann::json::parse(faults("ktour verify tours --properties --each --json"));
  EXPECT_EQ(both["verdicts"].size(), 3);
  EXPECT_EQ(both["properties"][1]["crossings"], nullptr);
  EXPECT_EQ(both["properties"][2]["magic"], false);
}

TEST_F(Verify, JsonIsWholeWhateverEndsTheCheck) {
  output("ktour enumerate --limit 50000 > tours; mkfifo pipe");
  const std::tuple<std::string, int, const char*> cases[] = {{"tours --memory 1M", 3, "raise --memory"},
                                                             {"- < <(head -999 tours; printf '\\1')", 2, "not text"},
                                                             {"<(head -999 tours) pipe --time-limit 0.2s", 75, ""}};
  for (const auto& [input, status, words] : cases) {
    for (const std::string lists : {"--each", "--each --properties"}) {
      const Outcome outcome = run(fmt::format("ktour verify {} --json {}", lists, input));
      EXPECT_EQ(outcome.status, status) << input;
      const auto json = nlohmann::json::parse(outcome.out);
      EXPECT_EQ(json["valid"], false);
      EXPECT_THAT(json["error"].get<std::string>(), AllOf(HasSubstr(words), Not(HasSubstr("‹"))));
    }
  }
}

TEST_F(Verify, HoldsItsMemoryCapOnManyThreads) {
  folder.write("peak.py", R"(
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
)");
  output("ktour enumerate --limit 1e6 --format npy --shard-size 20000 --out run");
  EXPECT_LT(std::stoi(output("TMPDIR=. $PYTHON peak.py ktour verify run -j 64 --memory 48M")), 48'000'000 / 1024);
}

TEST_F(Verify, ChecksAllSlicesTogether) {
  output("ktour enumerate --board 5x5 --shard-size 300 --out run --slice 2/3");
  EXPECT_THAT(output("ktour verify run"),
              AllOf(HasSubstr("so far: the run is not complete\n"), HasSubstr("1 of 3 slices complete")));
  EXPECT_EQ(nlohmann::json::parse(output("ktour verify run --json"))["complete"], false);
  output("ktour resume run && ktour merge run");
  EXPECT_EQ(nlohmann::json::parse(output("ktour verify run --json"))["tours"], "1728");
  EXPECT_EQ(output("ktour verify run --each | grep -c ' of slice-000./tours-.*: valid'"), "1728\n");
  EXPECT_THAT(faults("ktour verify run --undirected"), AllOf(HasSubstr("864 of 1,728"), HasSubstr(" of slice-000")));
  EXPECT_THAT(faults("ktour verify run --closed"),
              HasSubstr("tour 1, line 1 of slice-0001/tours-00000000.txt: it is not closed"));
  expect_failure("ktour verify run --board 6", 2, {"5x5", "--board"});
  expect_damage("rm -r slice-0002", "slice-0002");
  expect_damage("cp -r slice-0002 slice-0004", "slice-0004");
}

TEST_F(Verify, ChecksOneSliceOrOnlyTheChecksums) {
  output("ktour enumerate --board 5x5 --limit 900 --shard-size 100 --out run --slice 2/3");
  const std::string report = output("ktour verify run --slice 2/3");
  EXPECT_EQ(report,
            "300 valid tours on 5x5, all open, all distinct\n"
            "read as a complete slice of enumerate, number 2 of 3, in 3 shards; lengths, checksums and counts agree\n"
            "not checked: the other slices, and repeats between slices\n");
  for (const char* const same : {"ktour verify run/slice-0002/", "cd run/slice-0002; ktour verify . --slice 2"})
    EXPECT_EQ(output(same), report);
  EXPECT_THAT(output("ktour verify run --slice 1"), HasSubstr("not complete"));
  EXPECT_THAT(output("ktour resume run; ktour verify run --checksums"),
              AllOf(StartsWith("9 shards as sealed\n"), HasSubstr("not checked: whether the tours are legal")));
  output("cp run/slice-0003/tours-00000000.txt run/slice-0003/tours-00000001.txt; ktour verify run --slice 2/3");
  for (const std::string check : {"run --checksums", "run --slice 3/3", "run/slice-0003 --checksums"})
    expect_failure("ktour verify " + check + " > report", 3, {"tours-00000001.txt has changed"});
  expect_failure("ktour verify run --slice 2/4", 2, {"K/3"});
  expect_failure("ktour verify run/slice-0002 --slice 1/3", 2, {"--slice"});
  expect_failure("cp -r run/slice-0002 run/copy; ktour verify run/copy", 2, {"not a slice"});
  expect_failure("ktour verify run --checksums --closed", 2, {"--checksums", "problem"});
  expect_failure("ktour verify run --checksums --each", 2, {"--checksums", "--each"});
  expect_failure("ktour verify run/slice-0001/tours-* --checksums", 2, {"--checksums", "folder"});
}

TEST_F(Verify, NamesTheDamageToARun) {
  output("ktour enumerate --board 5x5 --shard-size 500 --out run");
  expect_damage("truncate -s -75 tours-00000001.txt", "tours-00000001.txt is cut short");
  expect_damage("rm tours-00000002.txt", "tours-00000002.txt is missing");
  expect_damage("cp tours-00000000.txt tours-00000001.txt", "tours-00000001.txt has changed");
  expect_damage("cp tours-00000000.txt tours-00000009.txt", "tours-00000009.txt is not one of");
  expect_damage("truncate -s 30 _run/journal", "journal is damaged");
  expect_damage("truncate -s -3 _run/checkpoint", "checkpoint is damaged");
  expect_damage("truncate -s 30 _run/manifest.json", "manifest.json is damaged");
  EXPECT_THAT(output("rm run/tours-00000000.txt; ktour verify run --shards-moved"), StartsWith("1,228 valid tours"));
}

TEST_F(Verify, ACountHasNoToursToCheck) {
  EXPECT_THAT(output("ktour count --board 5x5 --out run && ktour verify run"), HasSubstr("keeps no tours"));
}

TEST_F(Verify, ASampleMayRepeatUnlessItIsDistinct) {
  output(
      "ktour sample --board 3x4 --limit 100 --out run; ktour sample --board 3x4 --limit 10 --distinct --out distinct");
  EXPECT_THAT(output("ktour verify run"), StartsWith("100 valid tours on 3x4, all open, repeats allowed"));
  EXPECT_THAT(output("ktour verify distinct"), StartsWith("10 valid tours on 3x4, all open, all distinct"));
}

}  // namespace
}  // namespace ktour::support
