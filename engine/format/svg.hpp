// Pictures of tours and puzzles.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace ktour {

struct Figure {
  Tour path;            // none for an unsolved puzzle; of a wrong tour, the steps before its fault
  bool closed = false;  // the move from the last square to the first is drawn too
  bool is_wrong = false;
  std::vector<Square> marked;   // the squares of the fault
  bool marks_move = false;      // the fault is the move between the two of them
  std::string caption;          // UTF-8
  std::map<int, Square> clues;  // by step, from 0
};

inline constexpr std::int64_t kMostCellsDrawn = 1'000'000;

enum class Style { colour, print };  // print is black and white, with ruled squares to write in

// Throws InputError.
Style parse_style(std::string_view name);

// UTF-8 as the text of an element or an attribute.
std::string xml_text(std::string_view text);

// One figure large, or several as a sheet.
std::string draw_svg(const Board& board, std::span<const Figure> figures, Style style = Style::colour);

// An HTML file with a sheet on each page, which a browser prints on A4 or Letter paper.
std::string draw_pages(const Board& board, std::span<const Figure> figures, int per_page, Style style);

}  // namespace ktour
