#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Statistics : public support::ShellTest {};

// The table is made from the verifier's prose, which has its own code.
TEST_F(Statistics, ACensusIsTheSameByEveryRoad) {
  const std::string census = "ktour count --board 6 --closed --by crossings";
  const std::string table = output(
      "ktour enumerate --board 6 --closed | ktour verify - --properties | "
      "grep -oE '[0-9]+ crossings' | sort -n | uniq -c | awk '{print $2, $1}'");
  for (const std::string method : {"join", "search"}) {
    const std::string line = census + " --method " + method;
    EXPECT_EQ(output(line + " --cross-check"), table);
    EXPECT_EQ(output(line + " --out " + method + " >/dev/null; ktour resume " + method), table);
    const std::string slice = line + " --out sliced-" + method + " --slice ";
    EXPECT_EQ(output(slice + "2/3"), "");
    EXPECT_THAT(output(slice + "1/3 --json"), HasSubstr(R"({"slice_count":)"));
    expect_failure("ktour merge sliced-" + method, 1, {"--array=3"});
    EXPECT_EQ(output("ktour resume sliced-" + method + "; ktour merge sliced-" + method), table);
  }
  for (const std::string& line : {census + " --json", std::string("ktour merge sliced-join --json")}) {
    const auto record = nlohmann::json::parse(output(line));
    EXPECT_EQ(record.at("count"), "9862");
    EXPECT_EQ(record.at("total_checked"), true);
    for (const auto& [key, row] : {std::pair{"least", record.at("by").front()}, {"greatest", record.at("by").back()}}) {
      folder.write("tour", record.at(key).dump());
      output("ktour verify tour --closed --where crossings=" + row.at("value").dump());
    }
  }
  for (const std::string& job : {census, std::string("ktour count --closed --by turns --slice 2/9 --out none")})
    EXPECT_GT(nlohmann::json::parse(output(job + " --dry-run --json")).at("seconds"), 0);
  expect_failure("ktour count --board 6 --closed --by turns --out join", 2, {"--by crossings, not --by turns"});
}

// Wherever the stops fall, the answer is the same.
TEST_F(Statistics, AStoppedCensusGoesOnWhereItWas) {
  for (const std::string job : {"--board 6x8 --closed --method join", "--board 5x7 --method search"}) {
    const std::string line = "ktour count --by turns:90 -q " + job;
    EXPECT_EQ(output("rm -rf run; for limit in 0.02 0.05 0.1 0.2; do " + line +
                     " --out run --time-limit $limit >/dev/null; done; ktour resume run"),
              output(line));
  }
}

// These runs are never regenerated: every later release must finish them from their saved work. The census has a
// slice that is complete, one that is stopped and one that has not begun, so its cuts and their folding must stay.
TEST_F(Statistics, StoredRunsAreFinished) {
  output("zstd -dc '" KTOUR_SOURCE_DIR "/tests/data/stopped-statistics.tar.zst' | tar x");
  EXPECT_THAT(output("ktour status census --json"), HasSubstr(R"({"state":"stopped","tours":"23828788")"));
  EXPECT_EQ(output("ktour resume census && ktour merge census | cksum"), "192550210 312\n");
  EXPECT_EQ(output("ktour resume scored | cksum"), "2014431574 103\n");
  for (const auto& [name, tours] : {std::pair{"joined", "8026"}, {"weighed", "143"}}) {
    EXPECT_THAT(output(fmt::format("ktour resume {0} -n 1e6 && ktour verify {0} --json", name)),
                HasSubstr(fmt::format(R"("valid":true,"tours":"{}")", tours)));
  }
}

// OEIS A309273 and A329370, each times 4.
TEST_F(Statistics, MagicToursAreThePublishedOnes) {
  EXPECT_EQ(output("ktour count --board 4x7 --by magic-columns | tail -1"), "7 36\n");
  EXPECT_EQ(output("ktour count --board 4x8 --where magic-columns=8"), "64\n");
  EXPECT_EQ(output("ktour enumerate --board 4x6 --where 'magic-rows >= 4' | ktour verify - --board 4x6 --where "
                   "magic-rows=4 --json | cut -d, -f1,2"),
            "{\"valid\":true,\"tours\":\"64\"\n");
  expect_failure("ktour count --board 6 --closed --by magic-rows", 2, {"where a cycle begins", "--start"});
  expect_failure("ktour count --board 5 --classes --by magic-rows", 2, {"--classes"});
  expect_failure("ktour count --board 4x6 --by magic-rows --method join", 2, {"--method search"});
}

TEST_F(Statistics, EveryCommandHonoursAConditionOrRefusesIt) {
  const std::string where = " --board 6 --closed --where 'crossings<=54, turns>34' ";
  const std::string tours = output("ktour enumerate --board 6 --closed | ktour verify - --each --json" + where +
                                   "| grep -o '\"valid\":true' | wc -l || true");
  ASSERT_GT(std::stoi(tours), 10);
  EXPECT_EQ(output("ktour count" + where), tours);
  const std::string listing = output("ktour enumerate" + where + "| sort");
  for (const std::string method : {"join", "search"}) {
    const std::string line = "ktour enumerate --shard-size 7 --method " + method + " --out " + method + where;
    EXPECT_EQ(output(line + "-n 9 && ktour resume " + method + " -n 1e6 && ktour verify -q " + method +
                     " >/dev/null && sort " + method + "/tours-*"),
              listing);
  }
  EXPECT_EQ(output("ktour enumerate --skip 3" + where), output("ktour enumerate" + where + "| tail -n +4"));
  EXPECT_EQ(output("ktour sample --distinct -n 1e4" + where + "| sort"), listing);
  output("ktour solve" + where + "| ktour verify -" + where);
  output("ktour puzzle" + where + ">map && ktour solve --closed --map map | ktour verify -" + where);
  EXPECT_EQ(output("ktour count --closed --where 'crossings<=54,turns>34' --board 6x5..6 | tail -1"), "6 " + tours);
  EXPECT_EQ(output("echo a1 | ktour count --prefixes -" + where), std::to_string(2 * std::stoi(tours)) + "\n");
  for (const char* const refused :
       {"count --estimate", "count --by-start", "count --method frontier", "solve --move-order classic",
        "solve --method warnsdorff", "enumerate --move-order classic", "enumerate --method join --skip 1", "rank join"})
    expect_failure(std::string("ktour ") + refused + where, 2, {"--where"});

  expect_failure("ktour solve --board 5 --where crossings=1", 1, {"there are no open tours of 5x5 with crossings=1"});
  expect_failure("ktour sample -n 1 --board 5 --where crossings=1", 1, {"no such tour"});
  EXPECT_THAT(output("ktour sample -n 1 --board 5 --where crossings=1 --dry-run"),
              ::testing::HasSubstr("tours:   none"));
  expect_failure("ktour sample -n 1 --board 6x7 --where crossings=1", 3, {"too rare"});
  EXPECT_EQ(output("ktour count --closed --where 'turns>64'"), "0\n");
}

TEST_F(Statistics, BadQuestionsAreRefusedByName) {
  for (const char* const condition : {"crossings", "crossings!=3", "crossings<=1,000", "crossings<7.5", "turns=<4", ""})
    expect_failure(std::string("ktour count --where '") + condition + "'", 2, {"--where"});
  expect_failure("ktour count --by corners", 2, {"the statistics are"});
  expect_failure("ktour count --by turns:45", 2, {"37, 53, 90, 127, 143, 180"});
  expect_failure("ktour count --by crossings --wrap cols", 2, {"--wrap"});
  expect_failure("ktour count --by weight", 2, {"--weights"});
  expect_failure("ktour count --by turns --estimate", 2, {"--by", "--estimate"});
  expect_failure("ktour count --by turns --board 3x4..8", 2, {"--by", "range"});
  expect_failure("ktour solve --minimize turns --maximize turns", 2, {"--minimize", "--maximize"});
  expect_failure("ktour count --board 10 --by turns", 3, {"out of easy reach"});
}

// The three cycles of this graph weigh 1+2+3+4, 1+20+3-9 and 2+20+4-9.
TEST_F(Statistics, WeightsComeFromAFileOrFromTheGraph) {
  const std::string table = "10 1\n15 1\n17 1\n";
  for (const char* const graph :
       {"a b 1\nb c 2\nc d 3\nd a 4\nb d 20\na c -9\n",
        "source,target,weight\r\na,b,1\r\nb,c,2\r\nc,d,3\r\nd,a,4.0\r\nb,d,20\r\na,c,-9\r\n",
        "1 2 {'weight':1}\n2 3 {'weight':2}\n3 4 {'weight':3}\n4 1 {'weight':4}\n2 4 {'weight':20}\n1 3 {'weight': -9}",
        "p edge 4 6\ne 1 2 1\ne 2 3 2\ne 3 4 3\ne 4 1 4\ne 2 4 20\ne 1 3 -9\n",
        "%%MatrixMarket matrix coordinate integer symmetric\n4 4 6\n2 1 1\n3 2 2\n4 3 3\n4 1 4\n4 2 20\n3 1 -9\n"}) {
    folder.write("graph", graph);
    EXPECT_EQ(output("ktour count --graph graph --closed --by weight"), table) << graph;
  }
  EXPECT_THAT(output("ktour solve --graph graph --closed --maximize weight --json"),
              HasSubstr(R"("value":17,"proved":true)"));
  EXPECT_EQ(output("ktour enumerate --graph graph --closed --where 'weight<16' --out run -n 1; ktour resume run -n 9; "
                   "cat run/tours-* | wc -l"),
            "2\n");
  folder.write("halves", "a b 1.5\nb c 2\nc a 3\n");
  EXPECT_EQ(output("ktour count --graph halves --closed"), "1\n");
  expect_failure("ktour count --graph halves --by weight", 2, {"a-b needs a whole number"});
  folder.write("gap", "source,target,weight\na,b,1\nb,c,\nc,a,3\n");
  expect_failure("ktour count --graph gap --by weight", 2, {"b-c needs a whole number"});

  const std::string weigh = "ktour count --board 6 --closed --by weight --weights weights";
  const int with = std::stoi(output("ktour count --board 6 --closed --require c3-e4"));
  for (const char* const weights : {"c3 e4 -7\n",
                                    "\xEF\xBB\xBF"
                                    "from,to,weight\r\n\"c3\",\"e4\",-7\r\n",
                                    "# one\n4,3 3,5 -7\ne4-c3 -7.0"}) {
    folder.write("weights", weights);
    EXPECT_EQ(output(weigh), fmt::format("-7 {}\n0 {}\n", with, 9862 - with)) << weights;
  }
  expect_failure(weigh + " --classes", 2, {"not symmetric"});
  expect_failure("ktour count --board 6 --weights weights", 2, {"--weights", "nothing here asks"});
  for (const char* const wrong : {"c3 e4 1\ne4 c3 2\n", "\nc3 c4 1\n", "\nc3 e4\n", "\nc3 e4 1,5\n"}) {
    folder.write("weights", wrong);
    expect_failure(weigh, 2, {"line 2"});
  }
}

// No machine scores all tours of 10x10, so the limit is always reached. A tour comes at once, or on a later try.
TEST_F(Statistics, ABestTourThatIsNotProvedSaysSo) {
  support::Outcome outcome;
  for (int tenths = 3; outcome.out.empty() && tenths < 1000; tenths *= 3)
    outcome = run(fmt::format("ktour solve --board 10 --minimize crossings --json --time-limit {}", tenths / 10.0));
  EXPECT_EQ(outcome.status, 75);
  EXPECT_THAT(outcome.err, HasSubstr("unproved"));
  const auto record = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(record.at("proved"), false);
  folder.write("tour", record.at("moves").dump());
  output("ktour verify tour --where crossings=" + record.at("value").dump());
}

TEST_F(Statistics, ACensusIsPlotted) {
  const std::string parse =
      " | $PYTHON -c 'import sys, xml.etree.ElementTree as E; print(*E.parse(sys.stdin).getroot().itertext())'";
  const std::string plot = output("ktour count --board 6 --closed --by crossings --json | ktour draw -" + parse);
  EXPECT_THAT(plot, ::testing::AllOf(HasSubstr("9,862 closed tours of 6x6 by crossings"), HasSubstr("logarithmic")));
  EXPECT_THAT(output(R"(printf '%s\r\n' '-3 10' '5 12' | ktour draw -)" + parse),
              ::testing::AllOf(HasSubstr("least -3 (10 tours)"), Not(HasSubstr("logarithmic"))));
  expect_failure(R"(printf '3 10\n5 12\n' | ktour draw - --limit 1)", 2, {"--limit", "census"});
}

}  // namespace
}  // namespace ktour
