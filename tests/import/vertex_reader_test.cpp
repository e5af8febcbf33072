#include <fmt/ranges.h>

#include "import/read_all.hpp"

namespace ktour::support {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Each vertex is joined to the next, and the last to the first.
Board ring_of(const std::vector<std::string>& names) {
  std::vector<Edge> edges;
  edges.reserve(names.size());
  for (int i = 0; i < std::ssize(names); ++i) edges.emplace_back(i, (i + 1) % names.size());
  return Board::of_graph(names, edges);
}

TEST(VertexReader, NamesOfEveryKindAreReadInEveryLayout) {
  const std::vector<Tour> tours{{1, 2, 3, 4, 0}, {3, 2, 1, 0, 4}};
  for (const std::vector<std::string>& names :
       std::vector<std::vector<std::string>>{{"0", "1", "2", "3", "4"},
                                             {"1", "2", "3", "4", "5"},
                                             {"-2", "-1", "0", "1", "20"},
                                             {"b3", "a1", "c2", "A1", "h8"},
                                             {"Zürich", "moves", "closed", "Saint-Étienne-du-Rouvray", "x=1"},
                                             {":", "a:b", "=", "false", "7:"},
                                             {"(0,0)", "(0,1)", "(1,1)", "(2,1)", "(1,0)"}}) {
    const Board graph = ring_of(names);
    for (const Format format : {Format::moves, Format::csv, Format::jsonl, Format::npy}) {
      const std::string text = written(graph, tours, format);
      EXPECT_EQ(accepted(text, {graph}), tours) << text;
      if (format == Format::npy) continue;
      EXPECT_EQ(accepted("Found 2 paths in all\n" + text, {graph}), tours) << text;
    }
    for (const auto& [opening, between, closing] : {std::array{"", "\n", "\n"},
                                                    {"['", "', '", "']\n"},
                                                    {"Tour 1: ", " -> ", "\n"},
                                                    {"Path ", ",", "\n\n"},
                                                    {"{", "} -> {", "}\n\n"},
                                                    {"[", ", ", "], "}}) {
      std::string text;
      for (const Tour& tour : tours) {
        std::vector<std::string> words;
        for (const Square vertex : tour) words.push_back(names[vertex]);
        text += fmt::format("{}{}{}", opening, fmt::join(words, between), closing);
      }
      EXPECT_EQ(accepted(text, {graph}), tours) << text;
    }
  }
}

TEST(VertexReader, ACycleMayEndAsItsToolsEndIt) {
  const Board graph = ring_of({"1", "2", "3", "4"});
  for (const char* const text : {"NAME : ring\nDIMENSION : 4\nTOUR_SECTION\n2\n1\n4\n3\n-1\nEOF\n", "2 1 4 3 2",
                                 "2\n1\n4\n3\n2\n", "2-1-4-3-2", "2.0,1.0,4.0,3.0", "1.0e+00 0.0e+00 3.0e+00 2.0e+00"})
    EXPECT_THAT(accepted(text, {graph}), ElementsAre(Tour{1, 0, 3, 2})) << text;
}

TEST(VertexReader, ATourMayBeItsEdgesInAnyOrder) {
  const Board graph = ring_of({"1", "2", "3", "4", "5", "6"});
  for (const char* const text :
       {"1-2 1-6 2-3 3-4 4-5 5-6", "1 2\n1 6\n3 2\n5 6\n4 5\n3 4\n", "[(1, 2), (3, 4), (5, 6), (3, 2), (4, 5)]",
        "1 -> 2, 2 -> 3, 3 -> 4, 4 -> 5, 5 -> 6, 6 -> 1", "1 2\n3 4\n5 6\n", "6\n0 1 2 3\n4 5\n"})
    EXPECT_THAT(accepted(text, {graph}), ElementsAre(Tour{0, 1, 2, 3, 4, 5})) << text;
  const Board two_triangles =
      Board::of_graph(graph.vertex_names(), {{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}, {2, 3}});
  for (const char* const text :
       {"1-2 2-3 3-1 4-5 5-6 6-4", "1-2 2-3 3-4 4-5 5-6 6-4", "1-2 2-3 3-4 4-5 5-6 6-1", "1-2 2-3 3-4 4-5",
        "1-2 2-3 3-4 4-5 5-6 9-9", "1-2 2-3 3-4 4-5 5-6 5-6", "1-1 1-2 2-3 3-4 4-5 5-6"})
    EXPECT_THAT(accepted(text, {two_triangles}), IsEmpty()) << text;
}

TEST(VertexReader, NoListOfVerticesIsPassedOver) {
  const Board graph = ring_of({"a", "b", "c", "d"});
  for (const char* const text :
       {R"({"t1":["a","c","b","d"],"t2":["a","b","c","d"]})", R"([["a","b"],["c","d"]])", R"([["a"],["b","c","d"]])",
        "a\nb\nz\nc\nd\n", "a b c d\na x y d\n", "a,b,c,d\nw,x,y,z\n", "a b\n-1\nc d\n", "? ? ? ?\na b c d\n",
        "a b c d\na x\n", R"({"train":["a","b","c","d"],"test":["w","x","y","z"]})"})
    EXPECT_THAT(accepted(text, {graph}), IsEmpty()) << text;
  EXPECT_THAT(accepted(R"({"n": 4, "ends": ["a", "d"], "path": ["a", "b", "c", "d"], "ok": true})", {graph}),
              ElementsAre(Tour{0, 1, 2, 3}));
}

TEST(VertexReader, ATsplibFileHoldsClosedToursAndNothingElse) {
  const Board ring = ring_of({"1", "2", "3", "4"}),
              path = Board::of_graph(ring.vertex_names(), {{0, 1}, {1, 2}, {2, 3}});
  const auto file = [](const std::string& section) {
    return "NAME : 4 towns\nTYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n" + section;
  };
  EXPECT_THAT(accepted(file("1 2\n3 4 -1\n2 1 4 3\n-1\n-1\nEOF\n") + file("4 1 2 3"), {ring}),
              ElementsAre(Tour{0, 1, 2, 3}, Tour{1, 0, 3, 2}, Tour{3, 0, 1, 2}));
  EXPECT_THAT(read_all(file("1\n2\n99\n3\n4\n-1\n"), {ring}).faults,
              ElementsAre("line 7: step 3, '99', is no vertex of the graph"));
  EXPECT_THAT(read_all(file("1 2 3 4 -1\n"), {path}).faults, ElementsAre(HasSubstr("written as closed")));
  EXPECT_THAT(read_all(file("1 2 -1 3 4 -1 -1\n"), {ring}).faults,
              ElementsAre(HasSubstr("2 vertices of 4"), HasSubstr("2 vertices of 4")));
  EXPECT_THAT(read_all(file("1 2 3 -1"), {ring_of({"1", "2", "3"})}).faults, ElementsAre(HasSubstr("DIMENSION is 4")));
  EXPECT_THAT(accepted(file("0 1 2 3 -1"), {ring}), IsEmpty());
  EXPECT_THAT([&] { read_all(file("1 2 3 4 -1\nEOF\n1 3"), {ring}); }, is_refused_with("outside a TOUR_SECTION"));
  EXPECT_THAT(accepted(file("1 2 4 3 -1"), {.piece = parse_piece("wazir")}), ElementsAre(Tour{0, 1, 3, 2}));
  EXPECT_THAT(read_all("TYPE: TOUR\nTOUR_SECTION\n1 7 9 2 8 10 3 12 6 4 11 5 -1").faults,
              ElementsAre(HasSubstr("written as closed")));
}

TEST(VertexReader, AColumnThatNumbersTheRowsIsNoPartOfATour) {
  const Board graph = ring_of({"0", "1", "2", "3"});
  EXPECT_THAT(accepted(",0,1,2,3\n0,0,3,2,1\n1,1,2,3,0\n", {graph}), ElementsAre(Tour{0, 3, 2, 1}, Tour{1, 2, 3, 0}));
  EXPECT_THAT(accepted("step,vertex\n1,2\n2,1\n3,0\n4,3\n", {graph}), ElementsAre(Tour{2, 1, 0, 3}));
  EXPECT_THAT(read_all(",0,1,2,3\n0,0,3,2,1\n1,0,0,0,0\n", {graph}).faults, ElementsAre(HasSubstr("line 3")));
}

TEST(VertexReader, FaultsAreNamedWithTheirLines) {
  const Board graph = ring_of({"1", "2", "3", "4", "5"});
  const std::pair<const char*, const char*> cases[] = {
      {"1 2 3 4 5\n1 2 3 4\n2 3 4 5 1\n", "line 2: 4 vertices of 5; 5 is never visited"},
      {"1 2 3\n5 4\n", "line 2: step 3 to 4, 3 to 5, is not an edge of the graph"},
      {"1 2 3 4 5\n0 1 2 3 4\n", "line 2: step 1, '0', is no vertex of the graph"},
      {"1 2 x 4 5", "line 1: step 3, 'x', is no vertex of the graph"},
      {"1 2 3 4 5 6", "line 1: step 6, '6', is no vertex of the graph"},
  };
  for (const auto& [text, fault] : cases) EXPECT_THAT(read_all(text, {graph}).faults, ElementsAre(fault)) << text;
  EXPECT_THAT(accepted("0 1 2 3 4", {graph, InputFormat::squares}), IsEmpty());
  EXPECT_THAT([&] { read_all("1 2 3 4 5", {graph, InputFormat::grid}); }, is_refused_with("--graph"));
  EXPECT_THAT([&] { read_all("a1 b3 c5", {graph}); }, is_refused_with("no tour"));
}

}  // namespace
}  // namespace ktour::support
