// What a stalled listing does: it asks the oracle about its pending subtrees, from the root down.
//
// The cursors' paths form a trie. Where the oracle proves a node barren, every cursor under it goes at once. Where it
// finds a tour, the cursor that still owes that tour is split, and the new part is led along the tour. So the oracle
// writes nothing itself: its tours are still reached by viable moves, and only once.
#pragma once

#include <deque>

#include "search/prefix_feed.hpp"

namespace ktour::search {

struct Consultation {
  std::uint64_t seed = 0;
  Effort effort_for_whole = 0, effort_for_parts = 0;  // to ask about the whole problem, and about its subtrees
  std::size_t most_new_cursors = 0;
};

// Changes the cursors and the feed, but not the tours that they owe, and puts the fruitful cursors first. True if it
// reached a new tour or dropped a quarter of the cursors. The context must have an oracle. May throw Stopped.
bool consult(const SearchContext& context, Consultation consultation, std::deque<Cursor>& cursors, PrefixFeed& feed);

}  // namespace ktour::search
