// Setting puzzles: maps whose clues leave exactly one tour.
#pragma once

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// A random tour of the problem, made from `tour`: at each step it takes a random move that can be completed.
// Warnsdorff's tours all hug the edge, and a solver who knows that would need few clues.
Tour varied_tour(const Problem& problem, Tour tour, Random& random, const Control& control);

// The problem with clues added that only `answer` fits. Starting from all, they are dropped in a random order until
// `fewest` are left or each is needed. One pass is enough: a clue that is needed stays so as others go.
Problem puzzle_for(const Problem& problem, const Tour& answer, int fewest, Random& random, const Control& control);

}  // namespace ktour
