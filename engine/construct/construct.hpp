// One tour of any board or puzzle, or the reason why there is none.
#pragma once

#include <cstdint>

#include "base/base.hpp"
#include "board/board.hpp"
#include "construct/solution.hpp"
#include "search/oracle.hpp"

namespace ktour {

// Follows Warnsdorff's rule, with the seed for its last ties, and constructs where that fails and on large boards. What
// that leaves open goes to the SAT solver, in turn with `helper`. The tour is in its canonical form. Throws Stopped, or
// ResourceError if it would break the memory cap.
Solution solve(const Problem& problem, std::uint64_t seed = 0, const Control& control = {}, const Prover& helper = {});

// One brief try, such as a walk by Warnsdorff's rule and its repair. It does not try clues or the strict rule.
search::Advice try_quickly(const Problem& problem, std::uint64_t seed);

// As solve, but it gives up rather than pass this effort or these bytes, and the tour may be in any form.
search::Advice try_to_solve(const Problem& problem, std::uint64_t seed, search::Effort effort, std::uint64_t bytes,
                            const Control& control);

// The tour that plain backtracking finds first when it tries the moves in this order, and the starts by index.
Solution solve_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control = {});

// The textbook's methods, which back up at a dead end and prune nothing. `order` gives the moves for plain
// backtracking. With `warnsdorff` it only breaks the rule's ties; without one, they are broken as in solve.
Solution solve_by_textbook(const Problem& problem, bool warnsdorff, const std::optional<MoveOrder>& order,
                           std::uint64_t seed, const Control& control);

}  // namespace ktour
