#pragma once

#include "search/context.hpp"

namespace ktour::search {

// Whether the search keeps a tour that it found. Of a class, it keeps only the least that it can find.
bool is_kept(const SearchContext& context, const Tour& tour);

// A tour that is kept, as it is written. That differs only where the least of its class has another symmetry.
Tour written_form(const SearchContext& context, Tour tour);

// The sequence that the search keeps for a tour, where direction does not count.
Tour searched_form(const SearchContext& context, const Tour& tour);

}  // namespace ktour::search
