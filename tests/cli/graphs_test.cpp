// Graphs as the real nauty, networkx and NumPy write them, one by one and as a stream.
#include "cli/shell.hpp"

namespace ktour::support {
namespace {

using GraphFiles = ShellTest;

TEST_F(GraphFiles, CubicGraphsHaveTheCyclesThatNautyCounts) {
  output("nauty-geng -cq -d3 -D3 12 > cubic");
  const std::string expected = output("nauty-cubhamg -c -V cubic 2>&1 | sed -nE 's/.* has ([0-9]+) cycles.*/\\1/p'");
  EXPECT_EQ(std::ranges::count(expected, '\n'), 85);
  EXPECT_EQ(output("ktour count --graphs cubic --closed"), expected);
  EXPECT_EQ(output("nauty-copyg -qsh cubic | ktour count --graphs - --closed -j 3"), expected);
}

TEST_F(GraphFiles, EachGraphOfAStreamMeetsTheConditions) {
  folder.write("check.py", R"(
import itertools, subprocess, networkx as nx
graphs = nx.read_graph6('all')
def ask(command, options):
    return subprocess.check_output(['ktour', command, '--graphs', 'all', *options.split()], text=True).splitlines()
def has(tour, a, b):
    return abs(tour.index(a) - tour.index(b)) == 1
for options, meets in {'': lambda t: True, '--undirected': lambda t: t[0] < t[-1],
                       '--prefix 4,0 --end 1': lambda t: t[:2] == (4, 0) and t[-1] == 1,
                       '--require 0-3 --forbid 1-2': lambda t: has(t, 0, 3) and not has(t, 1, 2)}.items():
    for graph, count, found in zip(graphs, ask('count', options), ask('solve', options), strict=True):
        tours = [t for t in itertools.permutations(range(5)) if nx.is_path(graph, t) and meets(t)]
        assert int(count) == len(tours), (options, graph.edges)
        assert tuple(map(int, found.split())) in tours if tours else found == '-', (options, graph.edges)
)");
  output("nauty-geng -q 5 > all && $PYTHON check.py");
}

TEST_F(GraphFiles, AStreamIsAnsweredAsItComesAndUpToABadLine) {
  EXPECT_EQ(
      output("mkfifo back; (echo C~; read -r first < back; echo \"$first\" > first; echo Bw) |"
             "timeout 60 ktour count --graphs - --closed | (read -r line; echo \"$line\" > back; cat); cat first"),
      "1\n3\n");
  const Outcome cut = run("printf 'C~\\nI??\\nC~\\n' | ktour count --graphs - --closed");
  EXPECT_EQ(cut.status, 2);
  EXPECT_EQ(cut.out, "3\n");
  EXPECT_THAT(cut.err, ::testing::HasSubstr("line 2"));
  for (const std::string option :
       {"--board 5", "--piece king", "--classes", "--by-start", "--out run", "--json", "--weights w"}) {
    expect_failure("echo C~ | ktour count --graphs - " + option, 2, {"--graphs", option.substr(0, 5).c_str()});
  }
}

TEST_F(GraphFiles, WhatCannotBeDoneIsRefusedByName) {
  output("nauty-genspecialg -gq -k200 > complete; yes 'a1 b3 c5' | head -1000000 > prefixes || true");
  expect_failure("ktour count --graph complete --method frontier", 3, {"too dense"});
  expect_failure("ktour count --graph complete --classes", 2, {"--classes", "--undirected"});
  expect_failure("ktour count --graph complete --holes .", 2, {"--holes", "--map"});
  expect_failure("ktour count --graph-format edges", 2, {"--graph-format"});
  expect_failure("ktour count --board 5 --prefixes prefixes --memory 24M", 3, {"prefixes", "--memory"});
}

TEST_F(GraphFiles, WhatOtherToolsWriteIsTheSameGraph) {
  folder.write("write.py", R"(
import networkx as nx, numpy as np
graph = nx.petersen_graph()
nx.write_edgelist(graph, 'g-data')
nx.write_edgelist(graph, 'g-bare', data=False)
nx.write_adjlist(graph, 'g-adjlist')
nx.write_graph6(graph, 'g-graph6')
nx.write_sparse6(graph, 'g-sparse6')
np.savetxt('g-matrix', nx.to_numpy_array(graph))
np.savetxt('g-edges', np.array(graph.edges), delimiter=',')
)");
  output(
      "$PYTHON write.py; for form in a A e; do nauty-showg -$form g-graph6 > g-$form; done; nauty-showg g-graph6 > "
      "g-lists");
  EXPECT_EQ(output("for file in g-*; do ktour count --graph $file --start 9 || echo $file; done | uniq -c | xargs"),
            "11 24\n");
}

}  // namespace
}  // namespace ktour::support
