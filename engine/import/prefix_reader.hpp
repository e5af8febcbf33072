#pragma once

#include <vector>

#include "board/board.hpp"
#include "import/bytes.hpp"

namespace ktour {

// A prefix for each line: squares as parse_squares takes them, or indexes from 0. An empty line is the empty prefix,
// unless only such lines follow. Whether the squares make a path is not checked. Throws InputError, naming the line,
// and ResourceError at the memory cap.
std::vector<Tour> read_prefixes(ByteSource source, const Board& board, bool as_indexes, const Control& control = {});

}  // namespace ktour
