// Maps: boards with holes and numbered clues, as people type them or spreadsheets export them.
#pragma once

#include <filesystem>
#include <string_view>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// The board, with each clue as a pin. Both throw InputError with the line and column of a fault; read_map names the
// file too, and takes "-" for standard input.
Problem read_map(const std::filesystem::path& path, const Control& control = {});
Problem parse_map(std::string_view text);

}  // namespace ktour
