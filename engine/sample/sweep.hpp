// A tour as a row of choices.
//
// Every move joins the two colours, so a tour is known once each square of one colour, a chooser, has named its two
// neighbours. The other squares are receivers. An open tour's two ends have a move to "outside" in place of a
// neighbour, so that every square has two. The choosers take their turns across the board, and all that the later
// ones need to know about the earlier ones concerns the few receivers that have neighbours on both sides.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "board/board.hpp"

namespace ktour::sampling {

// A square by its rank among the board's squares, holes left out.
using Node = int;
inline constexpr Node kOutside = -1;

struct Choice {
  std::array<Node, 2> to;    // the chooser's neighbours in the tour; only the second may be kOutside
  std::array<Node, 2> ends;  // receivers that become ends of the tour in this turn, padded with kOutside

  bool operator==(const Choice&) const = default;
};

struct Turn {
  Node chooser = 0;
  std::vector<Choice> choices;
};

// One choice for each turn, by its place in Turn::choices.
using Choices = std::span<const std::uint16_t>;

// Every tour of the problem is one row of choices, its direction and first square aside. Ends and pins at
// neighbouring steps are built in; at which step any other pin is reached is not.
struct Sweep {
  std::vector<Square> squares;  // by node
  bool closed = false;
  std::vector<Node> receivers;
  int chooser_ends = 0, receiver_ends = 0;  // how many of the tour's ends lie on each colour
  std::vector<Turn> turns;

  int nodes() const { return static_cast<int>(squares.size()); }

  // The squares in order along the one path or cycle that the choices form.
  Tour trace(Choices choices) const;
};

// The sweeps worth comparing: either colour chooses, along the rows, the columns or a diagonal.
// The problem has at least two squares, and find_obstacle finds nothing in it.
std::vector<Sweep> sweeps_of(const Problem& problem);

}  // namespace ktour::sampling
