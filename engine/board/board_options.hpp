#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "board/geometry.hpp"
#include "board/graph_format.hpp"

namespace ktour {

// The options that say what the board is, before any file is read. Each is empty unless it was given.
struct BoardOptions {
  using FileOrText = std::variant<std::filesystem::path, std::string_view>;

  std::optional<Board> board;
  std::optional<FileOrText> map, graph, weights;
  std::optional<Piece> piece;
  std::optional<Wrap> wrap;
  std::optional<GraphFormat> graph_format;
  std::optional<std::string> holes;  // the marks of a map
  bool needs_weights = false;        // if not, a graph file's weights are not read

  bool gives_board() const { return board || map || graph; }
};

}  // namespace ktour
