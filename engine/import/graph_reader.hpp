// Graphs as people and their tools write them.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/base.hpp"
#include "board/board.hpp"
#include "board/graph_format.hpp"

namespace ktour {

// The graph, with the moves that its file requires. Its vertices are in the order of their values if all are whole
// numbers, and otherwise as they first appear. Repeated edges and loops are passed over, as are weights unless they are
// asked for.
//
// A wrong graph gives a wrong count in silence, so a text that could be two graphs is refused unless `format` decides.
// Both throw InputError with the line of a fault; read_graph names the file too, and takes "-" for standard input.
Problem read_graph(const std::filesystem::path& path, std::optional<GraphFormat> format = {},
                   const Control& control = {}, bool with_weights = false);
Problem parse_graph(std::string_view text, std::optional<GraphFormat> format = {}, const Control& control = {},
                    bool with_weights = false);

}  // namespace ktour
