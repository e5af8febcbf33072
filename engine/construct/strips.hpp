#pragma once

#include "base/base.hpp"
#include "construct/links.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Whether the board is a rectangle of three or four lines, without holes.
bool is_strip(const Board& board);

// Decides a problem on a strip of any length, from links that hold only its pins.
Solution sweep_strip(Links& links, const Control& control);

}  // namespace ktour::construct
