// The names of a graph's vertices, as people write them. The parsers of names.hpp call these for a graph.
//
// A name may itself hold blanks, commas and dashes, so the longest name that fits is taken: with the vertices (0,1)
// and (1,1), the text "[(0, 1), (1, 1)]" is those two. Letter case counts.
#pragma once

#include "board/geometry.hpp"

namespace ktour {

// What may stand between two names.
inline constexpr std::string_view kBetweenNames = " \t\r\n,;()[]{}\"'->";

// Why the text cannot be a vertex's name, if it cannot. A name must stand in a list of moves and in JSON as it is.
std::optional<std::string> fault_of_vertex_name(std::string_view name);

// "(0,1)" for "( 0, 1 )".
std::string without_padding_in_brackets(std::string_view name);

// The longest name that opens the text and is followed by punctuation or nothing, and its length there, where it may
// be padded.
std::optional<std::pair<Square, std::size_t>> opening_name(const Board& graph, std::string_view text);

Square parse_vertex(const Board& graph, std::string_view text);
std::vector<Square> parse_vertices(const Board& graph, std::string_view text);
std::vector<Edge> parse_edges(const Board& graph, std::string_view text);

}  // namespace ktour
