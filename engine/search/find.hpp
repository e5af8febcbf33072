// Searches on one thread, for boards that require_searchable accepts. Both throw Stopped if they are told to stop.
#pragma once

#include <functional>
#include <optional>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// Some tour, or nothing once every possibility was tried.
std::optional<Tour> find_tour(const Problem& problem, std::uint64_t seed, const Control& control);

// Calls `visit` with each tour, until it returns false, in the order of plain backtracking that tries the starts by
// index and the moves in `order`.
void for_each_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control,
                            const std::function<bool(const Tour&)>& visit);

}  // namespace ktour
