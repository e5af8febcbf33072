// nauty's formats, which have a graph on each line: graph6, sparse6 (after ':') and digraph6 (after '&').
#pragma once

#include "import/graphs/draft.hpp"

namespace ktour::graphs {

// Whether the text's first line is such a graph, and its second, if there is one, could be.
bool opens_as_graph6(std::string_view text);

// The line without a header such as ">>graph6<<". It may then be empty.
std::string_view without_graph6_header(std::string_view line);

// The graph on a line that has no header, with vertices from 0. Throws InputError.
GraphDraft decode_graph6(std::string_view line, MemoryGuard& memory);

}  // namespace ktour::graphs
