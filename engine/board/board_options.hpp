#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <variant>

#include "board/geometry.hpp"

namespace ktour {

// The options that say what the board is, before any file is read. Each is empty unless it was given.
struct BoardOptions {
  using FileOrText = std::variant<std::filesystem::path, std::string_view>;

  std::optional<Board> board;
  std::optional<FileOrText> map, graph;
  std::optional<Piece> piece;
  std::optional<Wrap> wrap;

  bool gives_board() const { return board || map || graph; }
};

}  // namespace ktour
