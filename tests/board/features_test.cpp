#include "board/features.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "base/base.hpp"
#include "board/names.hpp"

namespace ktour {
namespace {

using FeatureList = std::vector<Feature>;

FeatureList listed(Features features) {
  FeatureList list;
  for (int i = 0; i < static_cast<int>(Feature::count_of_features); ++i) {
    if (features.has(static_cast<Feature>(i))) list.push_back(static_cast<Feature>(i));
  }
  return list;
}

std::string refusal(const Abilities& method, const Problem& problem) {
  try {
    require_honoured(method, problem);
  } catch (const InputError& error) {
    return with_flags(marked_text(error));
  }
  return "";
}

TEST(Features, EachOptionGivesItsOwn) {
  using enum Feature;
  const std::pair<Problem, FeatureList> cases[] = {
      {{}, {}},
      {{.board = Board(5, 5, {12})}, {holes}},
      {{.board = Board::of_graph({"a", "b", "c"}, {{0, 1}, {1, 2}})}, {graph}},
      {{.board = Board(6, 6, {}, parse_piece("zebra"), Wrap::none)}, {piece}},
      {{.board = Board(6, 6, {}, Piece(), Wrap::cols)}, {wrap}},
      {{.board = Board(5, 5, {}, Piece(), Wrap::both)}, {wrap, uncoloured}},
      {{.pins = {{0, 0}}}, {start}},
      {{.pins = {{63, 1}}}, {end}},
      {{.pins = {{0, 0}, {1, 10}}}, {start, prefix}},
      {{.pins = {{1, 10}}}, {clues}},
      {{.closed = true}, {closed}},
      {{.undirected = true}, {undirected}},
      {{.classes = true}, {classes}},
      {{.strict_warnsdorff = true}, {strict_warnsdorff}},
      {{.required = {{0, 10}}}, {require}},
      {{.forbidden = {{0, 10}}}, {forbid}},
      {{.symmetry = kHalfTurn}, {symmetry}},
      {{.where = parse_conditions("turns=4")}, {where}},
      {{.weights = MoveWeights()}, {weights}},
  };
  for (const auto& [problem, features] : cases) EXPECT_EQ(listed(features_of(problem)), features) << describe(problem);
}

TEST(Features, ARefusalNamesTheOptionAndOnlyAMethodThatCanHelp) {
  const Problem king{.board = Board(4, 4, {}, parse_piece("king"), Wrap::none)};
  EXPECT_EQ(refusal(abilities::kJoin, {.closed = true}), "");
  EXPECT_EQ(refusal(abilities::kJoin, {.classes = true}),
            "--method join cannot be used with --classes; use --method search");
  EXPECT_EQ(refusal(abilities::kMoveOrder, king),
            "--move-order cannot be used with --piece king; leave out --move-order");

  const Abilities narrow{"narrow", {}, &abilities::kJoin, "join"};
  EXPECT_EQ(refusal(narrow, {.closed = true}), "narrow cannot be used with --closed; join");
  EXPECT_EQ(refusal(narrow, {.classes = true}), "narrow cannot be used with --classes");
}

// The manual's section on methods: the sentence before its table, and the table's cells.
struct MethodsSection {
  MethodsSection() {
    std::ifstream page(KTOUR_SOURCE_DIR "/docs/commands.md");
    std::string line;
    while (std::getline(page, line) && line != "## Which method serves which option") continue;
    while (std::getline(page, line) && !line.starts_with("## ")) {
      if (line.starts_with("|")) {
        std::istringstream cells(line.substr(1));
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '|');) rows.back().push_back(cell.substr(1, cell.size() - 2));
      } else if (rows.empty()) {
        taken_by_all += line + " ";
      }
    }
  }

  std::string taken_by_all;
  std::vector<std::vector<std::string>> rows;
};

TEST(Features, TheManualSaysWhatTheMethodsDeclare) {
  using namespace abilities;
  const MethodsSection manual;
  ASSERT_FALSE(manual.rows.empty());
  ASSERT_THAT(manual.rows.front(),
              ::testing::ElementsAre("option", "search", "join", "frontier", "`sample`", "`--estimate`", "`solve`"));
  const std::array columns{&kSearch, &kScoredJoin, &kFrontier, &kSample, &kEstimate, &kSolve};
  for (int i = 0; i < static_cast<int>(Feature::count_of_features); ++i) {
    const auto feature = static_cast<Feature>(i);
    std::string name = with_flags(name_of(feature));
    if (name.starts_with("--")) name = "`" + name + "`";
    const auto names_it = [&](const std::string& text) { return text.find(name) != std::string::npos; };
    const auto row = std::ranges::find_if(manual.rows, [&](const auto& cells) { return names_it(cells.front()); });
    const bool has_row = row != manual.rows.end();
    EXPECT_NE(has_row, names_it(manual.taken_by_all)) << name;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      EXPECT_EQ(columns[column]->honoured.has(feature), !has_row || row->at(column + 1) != "no")
          << columns[column]->name << " with " << name;
    }
  }
}

}  // namespace
}  // namespace ktour
