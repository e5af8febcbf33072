// Counting the tours of a puzzle that has few. The search is the quicker for a knight on a small board, and the SAT
// solver where clues are far apart or moves are many, so the two race.
#pragma once

#include "construct/puzzle_domains.hpp"

namespace ktour {

// The number of tours, or `most` + 1 if there are more; nothing if that takes over `effort`. The board must be
// searchable. If `known` is given, exactly one tour has that placing, which saves finding it again.
std::optional<std::uint64_t> count_few_tours(const Problem& puzzle, std::uint64_t most, search::Effort effort,
                                             const Control& control, std::optional<construct::Placing> known = {});

}  // namespace ktour
