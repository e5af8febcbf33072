#pragma once

#include "search/context.hpp"

namespace ktour::search {

// Whether the search keeps a tour that it found. With --classes it keeps only the least of each class.
bool is_kept(const SearchContext& context, const Tour& tour);

}  // namespace ktour::search
