#pragma once

#include <vector>

#include "board/geometry.hpp"

namespace ktour {

// Each leap in all its directions, once and in rising order.
std::vector<Move> directions_of(const Piece& piece);

// Whether the sides alone show that the board is in one piece, with two neighbours or more for each square. By Knuth's
// "Leaper graphs", one leap (a, b) does that if a + b and b - a have no common factor, and no side is under 2b.
bool is_roomy_for_its_piece(const Board& board);

}  // namespace ktour
