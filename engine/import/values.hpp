// The values of options, beside those that are public.
#pragma once

#include "board/board.hpp"
#include "ktour/values.hpp"

namespace ktour {

// "classic", "clockwise", or eight drow,dcol pairs. Throws InputError.
MoveOrder parse_move_order(std::string_view text);

}  // namespace ktour
