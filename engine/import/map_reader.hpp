// Maps: boards with holes and numbered clues, as people type them or spreadsheets export them.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

struct MapOptions {
  // The piece and the wrap only tell whether numbers that count off along an edge are clues or labels.
  Piece piece;
  Wrap wrap = Wrap::none;
  std::optional<std::string> holes;  // their marks, such as "-1 x"
};

// A knight's board, with each clue as a pin. Both throw InputError with the line and column of a fault; read_map names
// the file too, and takes "-" for standard input.
Problem read_map(const std::filesystem::path& path, const MapOptions& options = {}, const Control& control = {});
Problem parse_map(std::string_view text, const MapOptions& options = {}, const Control& control = {});

// Several maps of one board with empty lines between them, as puzzles are printed; or else the one map.
std::vector<Problem> read_maps(const std::filesystem::path& path, const MapOptions& options = {},
                               const Control& control = {});

}  // namespace ktour
