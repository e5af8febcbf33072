// A puzzle's tours are hard to find, but near one there are usually more: keep every step but those in a small area.
#pragma once

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour::search {

// The problem with all squares pinned as in the tour but the `free` that are nearest a random one, whose move onward is
// forbidden. So each of its tours is another tour of the problem. Nothing if the problem needs that move.
std::optional<Problem> variation_of(Problem problem, const Tour& tour, int free, Random& random);

// Makes in `tour` the change that leads from `before` to `after`, if it agrees with `before` at and beside those steps.
// So k changes that are apart give 2^k tours.
std::optional<Tour> with_same_change(Tour tour, const Tour& before, const Tour& after);

}  // namespace ktour::search
