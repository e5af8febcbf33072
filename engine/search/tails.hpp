// The tours of a searched subtree, written out at a few instructions each and with no branch to guess.
//
// A node's first ending is the row of labels met by always taking the first child that has a tour. Every other such
// child is a fork, whose own first ending differs from its parent's by some XOR. So every tour but the very first is
// an earlier tour with one fork's XOR applied, and the forks to apply to a tour are those along its new ending.
#pragma once

#include <memory>

#include "search/subtree.hpp"

namespace ktour::search {

inline int tail_stride(const Subtree& subtree) { return subtree.levels() <= 32 ? 32 : 64; }

// A row of labels for each tour, of which there is at least one.
std::shared_ptr<std::uint8_t[]> write_tails(const Subtree& subtree, Isa isa);

}  // namespace ktour::search
