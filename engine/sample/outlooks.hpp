// A guess at how many ways there are to finish a sweep, one factor for each counter.
//
// Belief propagation treats the board as if it were a tree. Each square tells each neighbour the odds on their move,
// were the rest of the board to decide; a square that still needs k moves then has about as many ways to get them as
// the sum, over every k of its undecided moves, of the product of their odds. The guess only steers random walks whose
// weights make up for it, so a bad one costs precision and never causes bias.
#pragma once

#include <array>
#include <vector>

#include "sample/degrees.hpp"

namespace ktour::sampling {

// By how far a counter has come, 0 to 2: the guessed ways to finish it, which are 0 just outside its span.
using Outlook = std::array<double, 3>;

// For each turn and each of its touches, the counter's outlook after the turn.
std::vector<std::vector<Outlook>> outlooks_of(const Sweep& sweep, const Degrees& degrees);

}  // namespace ktour::sampling
