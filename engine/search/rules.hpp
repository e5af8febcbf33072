// The pruning rules. This is their only copy: every board size and instruction set is an instance of it.
//
// Give the rest of a tour two extra links, from the knight to its next square and from its last square to a finish.
// Then every unvisited square has exactly two links, and the knight and the finish have one each. Each rule below
// discards only what contradicts that, so none loses a tour. Open, closed and pinned tours differ only in `ends`.
#pragma once

#include "search/bitboard.hpp"

namespace ktour::search {

// The `exits` of the knight that can still lead to a tour of `unvisited` whose last square is one of `ends`.
template <class Set, class Geometry>
KTOUR_INLINE Set viable_exits(const Geometry& geometry, const Set& unvisited, Set exits, Set ends) {
  Set fatal{};

  // A square with under two possible links is lost. One with exactly two is tight: it must use both. So a tight
  // square that the knight or the finish can link to is its only choice, and two such are one too many.
  const auto find_tight = [&](const Set& squares, const Set& partners) KTOUR_INLINE_LAMBDA {
    const BitCounts<Set> links = geometry.reach(partners) + BitCounts<Set>::of(exits, ends);
    const Set tight = squares & ~links.thrice, forced_exit = exits & tight, forced_end = ends & tight;
    fatal = fatal | (squares & ~links.twice) | without_first(forced_exit) | without_first(forced_end);
    exits = forced_exit | if_empty(forced_exit, exits);
    ends = forced_end | if_empty(forced_end, ends);
    return tight;
  };
  const Set tight = find_tight(unvisited, unvisited);

  // A square cannot serve three tight neighbours. One that serves two is full, and is closed to all others.
  const BitCounts<Set> claims = geometry.reach(tight);
  const Set full = unvisited & ~tight & claims.twice, open = unvisited & ~full;
  fatal = fatal | (unvisited & claims.thrice);
  exits = exits & open;
  ends = ends & open;

  // Without the full squares, more become tight or lost. A third round costs more than it saves.
  find_tight(open & ~tight, open);
  return if_empty(fatal | if_empty(ends, unvisited), exits);
}

}  // namespace ktour::search
