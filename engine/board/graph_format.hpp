#pragma once

#include <cstdint>
#include <string_view>

namespace ktour {

// How a file writes a graph down.
enum class GraphFormat : std::uint8_t { edges, neighbours, matrix, dimacs, tsplib, mtx, graph6 };

// Throws InputError.
GraphFormat parse_graph_format(std::string_view text);

}  // namespace ktour
