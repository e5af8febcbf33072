// Which of a map's marks are squares, and which are holes. People use '.', '-' and even -1 for both.
#pragma once

#include <vector>

#include "import/map_line.hpp"

namespace ktour {

// Gives each cell that is no clue the value kSquare or kHole, but an empty square stays kEmpty. Unless the user has
// named the holes, it throws InputError for a mark that may mean either.
void settle_marks(std::vector<MapRow>& rows, bool holes_are_named);

}  // namespace ktour
