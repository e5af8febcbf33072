#pragma once

#include <optional>
#include <string>

#include "board/problem.hpp"

namespace ktour {

// A reason, in words that a person can follow, why the problem has no tour. It takes at most linear time.
// No reason proves nothing: the problem may still have no tour.
//
// Where there is none, every engine may rely on this much: no square is pinned twice, pins at neighbouring steps are
// a move apart, the colours fit the pins, and a closed tour has at least four squares.
std::optional<std::string> find_obstacle(const Problem& problem);

}  // namespace ktour
