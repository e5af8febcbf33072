// From the paths and cycles of a sweep, which have no direction, to the tours that a problem counts.
#pragma once

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour::sampling {

// How many tours each path or cycle that fits the problem stands for: 2 if both directions count and fit alike, else 1.
int directions_of(const Problem& problem);

// Gives a path or cycle the direction and first square that fit the pins, by a fair coin where two directions do.
// False if neither does.
bool orient(const Problem& problem, Tour& tour, Random& random);

// Puts a tour into its canonical form. With classes, false for all members of a class but its least, so that a large
// class is as likely as a small one.
bool settle(const Problem& problem, Tour& tour);

}  // namespace ktour::sampling
