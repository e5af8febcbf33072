#include <gmock/gmock.h>

#include "import/import.hpp"

namespace ktour {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<std::string> vertices_of(std::string_view text) { return parse_graph(text).board.vertex_names(); }

// A triangle with a tail, whatever its names.
std::vector<Edge> paw() { return {{0, 1}, {0, 2}, {1, 2}, {2, 3}}; }

TEST(GraphReader, EveryFormGivesTheSameGraph) {
  const Board expected = Board::of_graph({"1", "2", "3", "4"}, paw());
  for (const char* const text : {
           "3 4\n1 2\n2 3\n3 1\n",
           "\xEF\xBB\xBF# a comment\r\n1\t2 # and another\r\n\r\n2 1\r\n2 2\r\n2 3\r\n1 3\r\n4 3",
           "Source,Target,Weight\n\"1\",\"2\",1\n2,3,0.5\n1,3,2\n3,4,1e3\n",
           "1 2 {}\n2 3 {'weight': 4, 'label': 'a) b'}\n1 3 {}\n3 4 {}\n",
           "[(1, 2, None), (1, 3, None), (2, 3, None), (3, 4, None)]\n",
           "[(1, 2, None),\n (1, 3, None), (2, 3, None),\n (3, 4, None)]\n",
           "#-c\n# GMT Mon Jan  1 00:00:00 2024\n# \n1 2 3\n2 3\n3 4\n4\n",
           "Source,Target,Type,Weight\n1,2,Undirected,1\n2,3,Undirected,\n1,3\n3,4,Undirected,2\n",
           "[['1', '2'], ['1', '3'], ['2', '3'], ['3', '4']]\n",
           "(1, 2),\n(2, 3),\n1 -- 3;\n3 -> 4\n4->3\n",
           "c it's a graph (\np edge 4 4\ne 1 2\ne 2 3\nc\ne 3 1\ne 4 3\n",
           ("NAME : x\nCOMMENT : it's: small\nTYPE : HCP\nDIMENSION : 4\nEDGE_DATA_FORMAT : "
            "EDGE_LIST\nEDGE_DATA_SECTION\n"
            " 1 2\n 2 3\n 1 3\n 3 4\n-1\nEOF\n"),
           "TYPE: HCP\nDIMENSION: 4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n3 2\n4 -1\n-1\n",
           "TYPE : HCP\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n1 3\n3 4\nEOF",
           "p edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\ne 1 3\ne 3 1\ne 3 4\ne 4 3\n",
           "p sp 4 5\ne 1 2\ne 2 3\ne 1 3\na 3 4 7\na 4 3 7\n",
           "%%MatrixMarket matrix coordinate pattern symmetric\n%\n4 4 4\n2 1\n3 1\n3 2\n4 3\n",
           "%%MatrixMarket matrix array integer symmetric\n4 4\n0\n1\n1\n0\n0\n1\n0\n0\n1\n0\n",
           ",source,target\n0,1,2\n1,2,3\n2,1,3\n3,3,4\n",
           "weight;to;from\n0,5;1;2\n1,5;2;3\n2;1;3\n1;3;4\n",
           "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 1 3\n\"4\" 3 4\n",
           "My roads, exported today\n\n,,\nsource,target,\n1,2,\n2,3,\n1,3,\n3,4,\n",
           "| u | v |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n| 1 | 3 |\n| 3 | 4 |\n",
           "The paw graph\n4 4\n1 2\n2 3\n1 3\n3 4\n",
           "```csv\nfrom;to;km\n1;2;1 200\n2;3;1\n1;3;1\n3;4;1\n```\n",
           "4\n1 2\n2 3\n1 3\n3 4\n",
           "1,2.0\n2,3.0\n1,3.0\n3,4.0\n",
           "1.0e+00 2.0e+00\n2.0e+00 3.0e+00\n1.0e+00 3.0e+00\n3.0e+00 4.0e+00\n",
           "(1, 2), (2, 3)\n(1, 3), (3, 4)\n",
           "1-2, 2-3, 1-3\n3-4\n",
           "1 -- 2 -- 3 -- 1\n3 <-> 4\n",
           "edges = [[1, 2], [2, 3],\n  [1, 3], [3, 4]]\n",
           "1: 2 3\n2: 1, 3\n3: [1, 2, 4]\n4:3\n",
           "{1: [2, 3], 2: [1, 3],\n 3: [1, 2, 4], 4: [3]}\n",
           "1 2 3\n2 3\n3 4\n4\n",
           "2 3\n1 3\n1 2 4\n3\n",
           "4 4\n2 3\n1 3\n1 2 4\n3\n",
           ",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n",
       }) {
    EXPECT_NO_THROW(EXPECT_TRUE(parse_graph(text) == Problem{expected}) << text) << text;
  }
}

TEST(GraphReader, MatricesAndNautysLinesCountFromZero) {
  const Board expected = Board::of_graph({"0", "1", "2", "3"}, paw());
  for (const char* const text :
       {"0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n", "4\n0110\n1010\n1101\n0010\n", "1,1,1,0\n1,1,1,0\n1,1,1,1\n0,0,1,1\n",
        "[[0. 2.5 1. 0.]\n [2.5 0. 1. 0.]\n [1. 1. 0. 1.]\n [0. 0. 1. 0.]]\n", "[[1, 2], [0, 2], [0, 1, 3], [2]]",
        "0,1,2,3\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", "Cx", ">>graph6<<Cx\r\n", ":CcM\n"}) {
    EXPECT_NO_THROW(EXPECT_TRUE(parse_graph(text) == Problem{expected}) << text) << text;
  }
}

TEST(GraphReader, ATextOfTwoMeaningsNeedsItsFormat) {
  const char* const sized = "5 4\n1 2\n2 3\n3 4\n3 5\n";
  const char* const ring = "1 4\n0 2\n1 3\n2 4\n0 3\n";
  const char* const headed = "left right\na b\nb c\n";
  for (const char* const text : {sized, ring, headed})
    EXPECT_THAT([&] { parse_graph(text); }, ThrowsMessage<InputError>(HasSubstr("--graph-format edges"))) << text;
  EXPECT_EQ(parse_graph(sized, GraphFormat::edges).board.edges().size(), 5);
  EXPECT_EQ(parse_graph(sized, GraphFormat::dimacs).board.edges().size(), 4);
  EXPECT_TRUE(parse_graph(ring, GraphFormat::edges).board.is_move(0, 2));
  EXPECT_TRUE(parse_graph(ring, GraphFormat::neighbours).board.is_move(0, 1));
  EXPECT_EQ(parse_graph(headed, GraphFormat::edges).length(), 5);
}

TEST(GraphReader, ATextOfOneSensibleMeaningHasThat) {
  EXPECT_EQ(parse_graph("0 1 1\n1 0 1\n1 1 0\n").board.edges().size(), 3);
  EXPECT_EQ(parse_graph("0 1 3\n1 0 2\n2 1 3\n3 2 0\n").board.edges().size(), 4);
  EXPECT_EQ(parse_graph("4 5\n0 1\n1 2\n2 3\n3 0\n0 2\n").length(), 4);
  EXPECT_EQ(parse_graph("5 7\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n4 1\n").length(), 5);
  EXPECT_EQ(parse_graph("0,0,1\n1,0,2\n2,1,2\n3,2,3\n4,0,3\n").length(), 4);
  EXPECT_EQ(parse_graph("[[1, 2, 3], [0, 2, 4], [1, 0, 5], [4, 0, 5], [3, 1, 5], [2, 3, 4]]").board.edges().size(), 9);
  EXPECT_EQ(parse_graph("source,target,weight\n1,2,5\n2,3,1\n3,1,4\n").board.edges().size(), 3);
  EXPECT_EQ(parse_graph("s 1\nt 2\n1 2\n2 3\n3 1\n").length(), 5);
  EXPECT_EQ(parse_graph("s 1 2 3\n1 2\n2 3\n3\n").length(), 4);
  EXPECT_EQ(parse_graph("p q r s\nq p\nr p\ns p\n").length(), 4);
  EXPECT_EQ(parse_graph("a 1\n").length(), 2);
  EXPECT_EQ(parse_graph("node1 node2\nnode2 node3\n").length(), 3);
  EXPECT_EQ(parse_graph("u v\nv w\n").length(), 3);
  EXPECT_EQ(parse_graph("u,v\na,b\n").length(), 2);
  EXPECT_EQ(parse_graph("v1 v2\nv3 v4\n").length(), 4);
  EXPECT_EQ(parse_graph("%%MatrixMarket matrix coordinate real general\n3 3 3\n1 2 1\n2 1 1\n1 3 0\n").length(), 3);
}

// Each is a triangle, and would pass for a graph that has no cycle.
TEST(GraphReader, OtherWordsDoNotBecomeVertices) {
  for (const char* const text :
       {"Triangle\na b\nb c\nc a\n", "a b\nb c\nc a\nEND\n", "3\na b\nb c\nc a\n", "0 1\n1 2\n2 0\n-1\n",
        "1 2\n2 3\n3 1\n0\n", "1 2\n2 3\n3 1\nthe end\n", "e 1 2\ne 2 3\ne 3 1\n", "graph { a -- b; b -- c; c -- a }\n",
        "graph G {\na -- b;\nb -- c;\nc -- a;\n}\n", "Triangle\na b c\nb a c\nc a b\n",
        "Triangle:\na: b c\nb: a c\nc: a b\n", "a: b:1, c:2\nb: a:1, c:3\nc: a:2, b:3\n",
        "a: (b,1) (c,2)\nb: (a,1) (c,3)\nc: (a,2) (b,3)\n", "{0: {1: 2, 2: 1}, 1: {0: 2, 2: 1}, 2: {0: 1, 1: 1}}",
        R"({"n": 3, "edges": [[1,2],[2,3],[3,1]]})", "nodes: a b c\nedges: a-b b-c c-a\n"}) {
    EXPECT_THROW(parse_graph(text), InputError) << text;
  }
  EXPECT_EQ(parse_graph("a b\nb c\nc a\nd\n", GraphFormat::neighbours).board.squares(), 4);
}

TEST(GraphReader, FixedEdgesAreRequired) {
  const Problem problem =
      parse_graph("TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\nFIXED_EDGES :\n3 2\n-1\nEOF\n");
  EXPECT_THAT(problem.required, ElementsAre(Edge{1, 2}));
}

TEST(GraphReader, AnArcWithoutItsReverseIsRefused) {
  for (const char* const text :
       {"a -> b\nb -> a\nb -> c\n", "a→b\n", "A directed graph\n1 2\n2 3\n", "1 <- 2\n", "p sp 2 1\na 1 2 5\n",
        "Source,Target,Type\na,b,Directed\n", "from,to,directed\na,b,True\n", "# Directed graph\n1 2\n",
        "0 1 0\n0 0 1\n1 0 0\n", "a: b c\nb: a\nc:\n", "&AO\n",
        "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n"}) {
    EXPECT_THAT([&] { parse_graph(text); }, ThrowsMessage<InputError>(HasSubstr("is directed"))) << text;
  }
}

TEST(GraphReader, NamesAreKeptAsWritten) {
  EXPECT_THAT(vertices_of("♘ ♞\n♞ O’Hare\nO’Hare Ａ\n"), ElementsAre("♘", "♞", "O’Hare", "Ａ"));
  EXPECT_THAT(vertices_of("→→ →←\n→← ↑\n"), ElementsAre("→→", "→←", "↑"));
  EXPECT_THAT(vertices_of("1.1 1.10\n1.10 01\n"), ElementsAre("1.1", "1.10", "01"));
  EXPECT_THAT(vertices_of("0-0 0-1\n0-1 1-1\n"), ElementsAre("0-0", "0-1", "1-1"));
  EXPECT_THAT(vertices_of("9:30 9:45\n9:45 :\n"), ElementsAre("9:30", "9:45", ":"));
  const Board cities = parse_graph("New York,\"Paris (Texas, USA)\"\nNew York,York\n").board;
  EXPECT_THAT(cities.vertex_names(), ElementsAre("New York", "Paris (Texas, USA)", "York"));
  EXPECT_THAT(parse_squares(cities, "York New York Paris (Texas, USA)"), ElementsAre(2, 0, 1));
}

TEST(GraphReader, NamesThatAreAlmostAlikeBringAWarning) {
  std::string said;
  const Control control{.on_message = [&](Level /*level*/, std::string_view message) { said = message; }};
  EXPECT_EQ(parse_graph("Bonn,Ulm\nUlm,BONN\n", {}, control).length(), 3);
  EXPECT_THAT(said, HasSubstr("'Bonn' and 'BONN'"));
}

TEST(GraphReader, ReadingStaysUnderTheMemoryCap) {
  const Control tight{.memory = 8 << 20, .host_bytes = resident_bytes()};
  EXPECT_THAT([&] { parse_graph("p edge 900000 0\n", {}, tight); },
              ThrowsMessage<ResourceError>(HasSubstr("--memory")));
}

TEST(GraphReader, IndexesFollowNumbersOrElseFirstAppearance) {
  EXPECT_THAT(vertices_of("10 9\n-1 10\n"), ElementsAre("-1", "9", "10"));
  EXPECT_THAT(vertices_of("c 9\np Köln\n"), ElementsAre("c", "9", "p", "Köln"));
  EXPECT_THAT(vertices_of("(1, 0) (0, 0) {}\n"), ElementsAre("(1,0)", "(0,0)"));
  EXPECT_THAT(vertices_of("[((1, 0), (0, 0))]"), ElementsAre("(1,0)", "(0,0)"));
  EXPECT_EQ(parse_graph("p edge 3 1\ne 1 2\n").length(), 3);
}

TEST(GraphReader, ABadLineIsNamed) {
  for (const auto& [text, words] :
       {std::pair{"a b\n\nc\n", "line 3"},
        {"a b c\n", "line 1"},
        {"1 2 3\n2 3\n", "line 2: some edges have a weight"},
        {"a b\nback\\slash a\n", "line 2"},
        {"source,target\na,b\n,c\n", "line 3: ', c' has an empty cell"},
        {"source,target\na,b\nsource,target\nc,d\n", "line 3"},
        {"1 2\n2 3\nTotal 2\n", "line 3"},
        {"1 2\n2 3\n0 0\n", "line 3"},
        {"3 9\n1 2\n2 3\n", "cut short"},
        {"Cx\nC~\n", "--graphs"},
        {"[(1, 2), (2, 3)]\n[(1, 3), (2, 3)]\n", "line 2: a second graph"},
        {"p edge 2 1\ne 1 2\np edge 2 0\n", "line 3: a second graph"},
        {"DIMENSION : 2\nEDGE_DATA_SECTION\n1 2\n-1\nEOF\nNAME : b\n", "line 6: a second graph"},
        {"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n", "cut short"},
        {"a \xC0\xAF\n", "line 1"},
        {"p edge 3 2\ne 1 4\n", "line 2"},
        {"p edge 3 3\ne 1 2\n", "cut short"},
        {"p edge 3 4\ne 1 2\ne 2 3\n", "cut short? If its header counts both directions"},
        {"3 4\n1 2 7\n2 3 7\n", "cut short"},
        {"[(1, 2),\n (2, 3),\n", "cut short"},
        {"#\n# GMT Mon\n1 1\n2 {}\n2 0\n", "line 4: this is a multiline"},
        {"TYPE : TSP\n", "only HCP"},
        {"TYPE : HCP\nDIMENSION : 2\nEDGE_DATA_SECTION\n1 2", "cut short"},
        {"TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n", "cut short"},
        {"# nothing\n", "no graph"}}) {
    EXPECT_THAT([bad = text] { parse_graph(bad); }, ThrowsMessage<InputError>(HasSubstr(words))) << text;
  }
}

}  // namespace
}  // namespace ktour
