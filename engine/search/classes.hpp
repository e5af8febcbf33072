#pragma once

#include "search/context.hpp"

namespace ktour::search {

// Whether the search keeps a tour that it found. Of a class, it keeps only the least that it can find.
bool is_kept(const SearchContext& context, const Tour& tour);

// The form in which a kept tour is written. It differs only if the least of its class lacks the problem's symmetry.
Tour written_form(const SearchContext& context, Tour tour);

// The sequence that the search keeps for a tour, where direction does not count.
Tour searched_form(const SearchContext& context, const Tour& tour);

}  // namespace ktour::search
