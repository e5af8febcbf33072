// One quantum of a cursor: a bounded amount of search, whose outcome depends on nothing but its arguments.
#pragma once

#include <vector>

#include "search/budget.hpp"
#include "search/cursor.hpp"
#include "search/workspace.hpp"

namespace ktour::search {

struct Yield {
  std::vector<TourBundle> bundles;  // none when counting
  std::uint64_t tours = 0;
  std::uint64_t nodes = 0;
  Effort cost = 0;  // of all that it did, the oracle's guess included
};

// Throws ResourceError if the sum does not fit, which takes a dense graph.
void add_tours(std::uint64_t& sum, std::uint64_t more);

// Classes are counted by looking at each tour, so they too need more than a number from a subtree.
inline SubtreeLimits limits_for(const Problem& problem, Purpose purpose) {
  return {.keeps_graph = purpose == Purpose::list || problem.classes};
}

// Moves the cursor past what it yields. The arena has limits.workspace_bytes(). The pivot is the plan's.
Yield run_quantum(const SearchContext& context, Purpose purpose, Budget budget, Cursor& cursor, SubtreeLimits limits,
                  Arena arena, std::optional<Square> pivot = std::nullopt);

}  // namespace ktour::search
