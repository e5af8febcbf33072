// Pictures of tours and puzzles.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace ktour {

struct Figure {
  Tour path;            // none for an unsolved puzzle; of a wrong tour, the steps before its fault
  bool closed = false;  // the move from the last square to the first is drawn too
  bool is_wrong = false;
  std::vector<Square> marked;  // the squares of the fault
  bool marks_move = false;     // the fault is the move between the two of them
  std::string caption;         // UTF-8
};

inline constexpr std::int64_t kMostCellsDrawn = 1'000'000;

// One figure large, or several as a sheet, on the problem's board and with its clues.
std::string draw_svg(const Problem& problem, std::span<const Figure> figures);

}  // namespace ktour
