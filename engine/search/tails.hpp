// The tours of a searched subtree, written out at a few instructions each and with no branch to guess.
//
// A node's first ending is the row of labels met by always taking the first child that has a tour. Every other such
// child is a fork. So every tour but the very first is an earlier tour up to some fork, and then that fork's first
// ending. The forks to take from a tour are those along its new ending.
#pragma once

#include <memory>

#include "search/subtree.hpp"

namespace ktour::search {

inline constexpr std::uint64_t kMostTails = 1 << 17;

inline int tail_stride(const Subtree& subtree) { return subtree.levels() <= 32 ? 32 : 64; }

// A row of labels for each tour, of which there are 1 to kMostTails.
std::shared_ptr<std::uint8_t[]> write_tails(const Subtree& subtree, Isa isa);

}  // namespace ktour::search
