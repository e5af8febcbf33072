// One turn of a cursor: a bounded amount of search, whose outcome depends on nothing but its arguments.
#pragma once

#include <vector>

#include "search/cursor.hpp"
#include "search/ration.hpp"

namespace ktour::search {

struct Yield {
  std::vector<TourBundle> bundles;  // none when counting
  std::uint64_t tours = 0;
  std::uint64_t nodes = 0;
};

// Moves the cursor on past what it yields.
Yield take_turn(const SearchContext& context, Purpose purpose, Ration ration, Cursor& cursor);

}  // namespace ktour::search
