// The formats that have a specification, and show in their first lines which they are.
#pragma once

#include "import/graphs/draft.hpp"

namespace ktour::graphs {

// DIMACS, TSPLIB, Matrix Market or graph6, if the text opens as one of them.
std::optional<GraphFormat> standard_of(std::string_view text);

// Each throws InputError, naming the line. TSPLIB's fixed edges are the problem's required moves.
GraphDraft read_dimacs(std::string_view text, MemoryGuard& memory);
GraphDraft read_matrix_market(std::string_view text, MemoryGuard& memory);
Problem read_tsplib(std::string_view text, MemoryGuard& memory);

}  // namespace ktour::graphs
