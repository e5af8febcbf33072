#pragma once

#include "base/base.hpp"
#include "construct/edge_set.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Whether the board is a rectangle of three or four lines, without holes.
bool is_strip(const Board& board);

// Decides a problem on a strip of any length, from links that hold only its pins.
Solution sweep_strip(EdgeSet& links, const Control& control);

}  // namespace ktour::construct
