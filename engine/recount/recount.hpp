// A plain counter, to check the fast ones. It is written to be read in one sitting, and takes nothing from them: it has
// its own graph, conventions, order and table.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "base/base.hpp"
#include "board/problem.hpp"

namespace ktour {

struct RecountLimits {
  std::uint64_t steps = UINT64_MAX;   // one for each state at each edge
  std::uint64_t states = UINT64_MAX;  // in one table
};

// The number of tours. Nothing if that would pass a limit, or the problem has clues, classes, a symmetry or the like.
std::optional<mpz_class> recount(const Problem& problem, RecountLimits limits, const Control& control);

}  // namespace ktour
