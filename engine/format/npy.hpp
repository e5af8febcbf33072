// NumPy's array format, version 1.0: a row of square indexes for each tour.
#pragma once

#include <cstdint>
#include <string>

#include "board/board.hpp"

namespace ktour {

// The bytes of the narrowest unsigned type that holds every index.
int npy_item_size(const Board& board);

// Its length does not depend on `tours`, so it can be written last, into room that was left for it.
std::string npy_header(const Board& board, std::uint64_t tours);

}  // namespace ktour
