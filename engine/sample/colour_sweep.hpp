// A tour of a bipartite graph as a row of choices.
//
// Every edge joins the two colours, so a tour is known once each vertex of one colour, a chooser, has named its two
// neighbours. The vertices of the other colour are receivers. An end of an open tour has kOutside for one neighbour.
//
// The choosers are taken in order across the board, and each is one level of a decision diagram. All that later levels
// need to know about earlier ones concerns the few receivers that have neighbours among both.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/mates.hpp"
#include "graph/sweep.hpp"

namespace ktour::sampling {

// A vertex's index in Graph::vertices(). Unlike the vertices' own numbers, these have no gaps.
using Node = int;

inline Node node_of(const std::vector<Vertex>& vertices, Vertex vertex) {
  return static_cast<Node>(std::ranges::lower_bound(vertices, vertex) - vertices.begin());
}

struct LevelChoice {
  std::array<Node, 2> to;    // the chooser's neighbours in the tour; only the second may be kOutside
  std::array<Node, 2> ends;  // receivers that become ends of the tour at this level, padded with kOutside

  bool operator==(const LevelChoice&) const = default;
};

struct SweepLevel {
  Node chooser = 0;
  std::vector<LevelChoice> choices;
};

// One choice for each level, by its index in SweepLevel::choices.
using ChoiceRow = std::span<const std::uint16_t>;

// Every tour of the problem, apart from its direction and first square, is one row of choices. The choices respect
// pinned ends and forced edges, but not the steps of other pins.
struct ColourSweep {
  std::vector<Square> squares;  // by node
  bool closed = false;
  std::vector<Node> receivers;
  int chooser_ends = 0, receiver_ends = 0;  // how many of the tour's ends lie on each colour
  std::vector<SweepLevel> levels;

  int nodes() const { return static_cast<int>(squares.size()); }

  // The squares in order along the one path or cycle that the choices form.
  Tour trace(ChoiceRow choices) const;
};

// Why the board cannot be swept in this way, if it cannot: a clause that can follow "since".
std::optional<std::string> why_no_sweep(const Board& board);

// The sweeps worth comparing: either colour chooses, along each of routes_across.
// The problem must have at least two squares, no obstacle, and a board that can be swept.
std::vector<ColourSweep> sweeps_of(const Problem& problem);

}  // namespace ktour::sampling
