// One turn of a cursor: a bounded amount of search, whose outcome depends on nothing but the cursor and the problem.
#pragma once

#include <vector>

#include "search/cursor.hpp"

namespace ktour::search {

enum class Purpose { list, count };

struct Yield {
  std::vector<TourBundle> bundles;  // none when counting
  std::uint64_t tours = 0;
  std::uint64_t nodes = 0;
};

// Moves the cursor on past what it yields.
Yield take_turn(const Terrain& terrain, Purpose purpose, Cursor& cursor);

}  // namespace ktour::search
