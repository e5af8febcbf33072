// From the paths and cycles of a sweep, which have no direction, to the tours that a problem counts.
#pragma once

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// How many tours a path or cycle that fits the pins gives: 2 if its directions count apart and both fit, else 1.
int directions_counted(const Problem& problem);

// Gives a path or cycle the direction and first square that fit the pins, by a fair coin where two directions do.
// False if neither does.
bool orient(const Problem& problem, Tour& tour, Random& random);

// Whether the path or cycle is the member of its class that is written. Always true without `classes`.
bool stands_for_its_class(const Problem& problem, const Tour& tour);

}  // namespace ktour
