#pragma once

#include <span>
#include <vector>

#include "board/problem.hpp"

namespace ktour {

// A rotation or reflection of the rectangle: the transposition first, then the flips.
struct Symmetry {
  bool flip_rows = false, flip_cols = false, transpose = false;

  Square operator()(const Board& board, Square square) const;
  bool operator==(const Symmetry&) const = default;
};

// The symmetries that map holes to holes, the identity first. Two that move every square alike stand once.
std::vector<Symmetry> symmetries_of(const Board& board);

// Those of them that also leave every pin in place.
std::vector<Symmetry> symmetries_of(const Problem& problem);

// Of the sequences that are the same tour as `tour`, the least by square indexes: the one that is written.
Tour least_form(const Problem& problem, std::span<const Square> tour);

// The same in place, since a huge board has no room for copies.
void take_least_form(const Problem& problem, Tour& tour);

}  // namespace ktour
