#pragma once

#include "base/base.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// The first tour in this order of moves, without backtracking. The problem has a start, and its pins are edges.
Solution move_by_move(const Problem& problem, const MoveOrder& order, const Control& control);

}  // namespace ktour::construct
