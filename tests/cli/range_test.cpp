#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace ktour {
namespace {

using testing::HasSubstr;

class Ranges : public support::ShellTest {};

TEST_F(Ranges, AgreeWithThePublishedRows) {
  const std::map<std::string, int> longest{{"3 closed", 46}, {"5 closed", 40}, {"6 closed", 14},
                                           {"3 open", 28},   {"4 open", 24},   {"5 open", 18}};
  std::map<std::string, std::string> lines;
  std::ifstream table(KTOUR_SOURCE_DIR "/tests/data/published-counts.tsv");
  int compared = 0;
  for (std::string rows, cols, kind, convention, start, count, source;
       table >> rows >> cols >> kind >> convention >> start >> count && std::getline(table, source);) {
    const auto range = longest.find(fmt::format("{} {}", rows, kind));
    if (range == longest.end() || convention != "undirected" || start != "-" || std::stoi(cols) > range->second)
      continue;
    std::string& found = lines[range->first];
    if (found.empty()) {
      found = "\n" + output(fmt::format("ktour count --board {}x1..{} --{}", rows, range->second,
                                        kind == "closed" ? kind : convention));
    }
    EXPECT_THAT(found, HasSubstr(fmt::format("\n{} {}\n", cols, count))) << range->first;
    ++compared;
  }
  EXPECT_GT(compared, 80);
}

TEST_F(Ranges, MeanWhatEachBoardDoesAlone) {
  for (const auto& [board, options] : {std::pair{"3x{}", "--start a1"},
                                       {"{}x3", "--start a1 --end 1,3"},
                                       {"{}x3", "--prefix 'a1 b3' --closed"},
                                       {"{}x3", "--forbid b4-a2"},
                                       {"3x{}", "--classes"},
                                       {"3x{}", "--symmetry half-turn"},
                                       {"3x{}", "--wrap cols --closed"},
                                       {"{}x2", "--piece king --require a9-a8"}}) {
    const auto sized = [&, &pattern = board](const char* length) { return fmt::format(fmt::runtime(pattern), length); };
    EXPECT_EQ(output(fmt::format("ktour count --board {} {}", sized("1..12"), options)),
              output(fmt::format("for n in $(seq 12); do echo $n $(ktour count --board {} {} || echo 0); done",
                                 sized("${n}"), options)))
        << board << options;
  }
}

TEST_F(Ranges, OfSquareBoardsAndAsJson) {
  EXPECT_EQ(output("ktour count --board 4..6 --closed --method search"), "4 0\n5 0\n6 9862\n");
  EXPECT_EQ(nlohmann::json::parse(output("ktour count --board 3x9..10 --closed --cross-check --json"))["by_length"],
            nlohmann::json({{"9", "0"}, {"10", "16"}}));
}

TEST_F(Ranges, AreRefusedByNameWhereTheyMeanNothing) {
  for (const char* const option :
       {"--by-start", "--estimate", "--dry-run", "--out", "--graphs", "--prefixes", "--map"}) {
    const bool is_switch = std::string_view("--by-start --estimate --dry-run").find(option) != std::string_view::npos;
    expect_failure(fmt::format("echo . > file; ktour count --board 3x1..5 {} {}", option, is_switch ? "" : "file"), 2,
                   {option});
  }
  for (const char* const command : {"enumerate", "solve", "sample -n 1", "puzzle", "verify -", "draw -"})
    expect_failure(fmt::format("ktour {} --board 5x1..6", command), 2, {"--board", "range"});
  for (const char* const range : {"5x6..1", "1..2x3..4", "5x..6", "5x1..", "5x0..3", "3x1..40000"})
    expect_failure(fmt::format("ktour count --board {}", range), 2, {});
  expect_failure("ktour count --board 3x1..5 --start h1", 2, {"--start", "3x5"});
}

}  // namespace
}  // namespace ktour
