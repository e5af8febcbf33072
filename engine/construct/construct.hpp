// One tour of any board or puzzle, or the reason why there is none.
#pragma once

#include <cstdint>

#include "base/base.hpp"
#include "board/board.hpp"
#include "construct/solution.hpp"

namespace ktour {

// Follows Warnsdorff's rule, whose last ties the seed breaks; where that fails, and on large boards, it constructs.
// Where several sequences are one tour, it gives the least. Throws Stopped if it is stopped before it has an answer.
Solution solve(const Problem& problem, std::uint64_t seed = 0, const Control& control = {});

// Some sequence that fits the problem, or nothing after a small and bounded effort.
std::optional<Tour> try_quickly(const Problem& problem, std::uint64_t seed);

// The tour that plain backtracking finds first when it tries the moves in this order, and the starts by index.
Solution solve_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control = {});

}  // namespace ktour
