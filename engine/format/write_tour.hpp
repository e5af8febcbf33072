#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "format/layout.hpp"

namespace ktour {

// Writes one tour of any size, piece by piece, in about one more byte a square. For npy that is the row alone.
void write_tour(const Board& board, std::span<const Square> tour, Format format,
                const std::function<void(std::string_view)>& write);

// The board and its pins as a map: a grid with "." for each square that has no clue.
std::string map_text(const Problem& problem);

}  // namespace ktour
