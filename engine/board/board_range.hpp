#pragma once

#include <string_view>

#include "board/geometry.hpp"

namespace ktour {

// The boards of each length from `first` to `last`. A side of 0 is one that has that length.
struct BoardRange {
  int rows = 0, cols = 0;
  int first = 1, last = 1;

  Board at(int length) const { return {rows > 0 ? rows : length, cols > 0 ? cols : length}; }
};

inline bool is_board_range(std::string_view text) { return text.find("..") != std::string_view::npos; }

// "5x1..60", "1..60x5", or "4..9" for square boards. Throws InputError, saying what would be right.
BoardRange parse_board_range(std::string_view text);

}  // namespace ktour
