// The tours of a searched subtree, written out at a few instructions each and without branching.
//
// A node's first ending is the row of labels met by always taking the first child that has a tour. Every other such
// child is a fork. So every tour but the very first is an earlier tour up to some fork, and then that fork's first
// ending. The forks to take from a tour are those along its new ending.
//
//     root -a- . -b- . -c- . -d- end      row 0: a b c d   the root's first ending; it passes the forks e and g
//      |             |                    row 1: e f c d   row 0 up to e, and e's first ending, which passes g again
//      +---e-- . -f--+ (transposition)    row 2: a b g h   row 0 up to g, and g's first ending
//                    +-g- . -h- end       row 3: e f g h   row 1 up to g, and g's first ending
//
// Eppstein names paths in the same way, by their sidetracks from a tree of default edges ("Finding the k shortest
// paths", SIAM J. Comput. 28, 1998).
#pragma once

#include <memory>

#include "search/subtree.hpp"

namespace ktour::search {

inline int tail_stride(const Subtree& subtree) { return subtree.levels() <= 32 ? 32 : 64; }

// Aligned to a cache line, and not cleared.
std::shared_ptr<std::uint8_t[]> allocate_rows(std::size_t bytes);

// A row of labels for each tour, of which there are 1 to SubtreeLimits::most_tails().
std::shared_ptr<std::uint8_t[]> write_tails(const Subtree& subtree, Isa isa);

}  // namespace ktour::search
