#pragma once

#include "search/context.hpp"

namespace ktour::search {

// Whether the search keeps a tour that it found. Of a class, it keeps only the canonical form.
bool is_kept(const SearchContext& context, const Tour& tour);

}  // namespace ktour::search
