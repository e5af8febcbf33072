// Parsers of options' values. Those that the library offers too are in ktour/values.hpp.
#pragma once

#include "board/board.hpp"
#include "ktour/values.hpp"

namespace ktour {

// As parse_whole, but of any size, and in plain decimal.
std::string parse_tour_number(std::string_view text);

// "classic", "clockwise", or eight drow,dcol pairs. Throws InputError.
MoveOrder parse_move_order(std::string_view text);

}  // namespace ktour
