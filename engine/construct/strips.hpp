#pragma once

#include "base/base.hpp"
#include "construct/edge_set.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Whether the board is a rectangle of four lines without holes, or of three with a few.
bool is_strip(const Board& board);

// Decides a problem on a strip of any length, from an edge set that holds only its forced edges.
Solution sweep_strip(EdgeSet& edges, const Control& control);

}  // namespace ktour::construct
