#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "search/context.hpp"

namespace ktour::search {

// Subtrees that are not yet visited: for each square of a path, the moves from it that are still to be tried.
// It speaks of squares and moves alone, so a search with other pruning can carry on from it. A move that is off the
// board or leads nowhere is harmless, and a whole tour is pending if its last square has any move.
struct Cursor {
  Tour path;
  std::vector<MoveSet> untried;
  std::uint8_t images = 0xFF;  // bit i: its image under the plan's symmetry i is pending

  // These shape its next turn, and so the order of the tours, but not which tours there are.
  int turns = 0;
  int barren_turns = 0;  // in a row

  // The whole subtree under a prefix.
  static Cursor at(Tour prefix) {
    Cursor cursor{std::move(prefix), {}};
    cursor.untried.resize(cursor.path.size());
    cursor.untried.back() = kEveryMove;
    return cursor;
  }

  bool finished() const { return path.empty(); }

  // Takes out the moves that are nearest the root, if that leaves others.
  std::optional<Cursor> split() {
    const auto has_moves = [](MoveSet moves) { return moves != 0; };
    const auto first = std::ranges::find_if(untried, has_moves);
    if (first == untried.end() || std::none_of(first + 1, untried.end(), has_moves)) return std::nullopt;
    Cursor part = at({path.begin(), path.begin() + (first - untried.begin()) + 1});
    part.images = images;
    part.untried.back() = std::exchange(*first, 0);
    return part;
  }
};

}  // namespace ktour::search
