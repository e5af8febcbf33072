// What a symmetry g implies for a tour that it keeps. It acts on the steps as a rotation or a reversal:
//
//   shifted, closed    a b c  a' b' c'      g moves every square half (or a quarter) of the way round
//   mirrored, open     a b c  c' b' a'      the tour turns back once, at a move c-c' or on a square that g fixes
//   mirrored, closed   a b c  c' b' a'      the same with two turns, here c-c' and a'-a
//
// So a tour is known from a path that meets each orbit {x, g(x), ...} once. Knuth calls closed tours with a half turn
// Eulerian if they are shifted and Bergholtian if they are mirrored.
#pragma once

#include <optional>
#include <vector>

#include "board/problem.hpp"

namespace ktour {

// Which kinds of tour the colours and the fixed squares leave possible.
struct SymmetricKinds {
  // The symmetry must keep the board and move some square of it.
  SymmetricKinds(const Board& board, bool closed, Symmetry symmetry);

  bool any() const { return may_shift || may_mirror; }

  int order;  // of the symmetry: 2 or 4
  bool may_shift = false, may_mirror = false;
  // If it may mirror: the least square of each orbit where it can turn back. A plain board has at most two.
  std::vector<Square> turns;
};

// Whether the problem's symmetry is a real condition. It is none on a single square, or if all squares lie on its axis.
bool needs_symmetry(const Problem& problem);

// The same tours, with what the symmetry implies spelled out: the images of required and forbidden moves, of pinned
// edges, and of the pins whose images have a known step. Nothing if those contradict each other.
std::optional<Problem> with_implied_conditions(const Problem& problem);

}  // namespace ktour
