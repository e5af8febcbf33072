// A whole subtree, searched a level at a time so that the vector kernel has many positions to prune.
//
// Two positions of a level with the same unvisited squares and the same exits are transpositions: they have the same
// endings. Only the first is expanded, which turns the tree into a graph with few nodes for each tour. A transposition
// that the hash table misses is merely searched twice.
#pragma once

#include <cstdint>
#include <span>

#include "search/endgame.hpp"
#include "search/level.hpp"

namespace ktour::search {

class Subtree {
 public:
  Subtree(SubtreeLimits limits, Arena arena);

  // A level of the graph. Each node is a move from a node of the level above; both are known by place in their level.
  struct GraphLevel {
    const std::uint32_t *moves, *originals;
    std::size_t size;

    std::uint32_t parent(std::size_t place) const { return moves[place] / kWordBits; }
    Word label(std::size_t place) const { return moves[place] % kWordBits; }
    // The transposition that was expanded; perhaps the node itself.
    std::uint32_t original(std::size_t place) const { return originals[place]; }
  };

  // About how many nodes the subtree has without merging, judged by a narrow beam search. It stops once that is over
  // `most`. The endgame must have no trail.
  std::uint64_t estimate_size(const Endgame& endgame, Isa isa, std::uint64_t most);

  // False if it takes more than `most_nodes`, or breaks the limits.
  bool search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes);

  // The positions that the last call looked at.
  std::uint32_t nodes() const { return nodes_; }

  // After a search that succeeded.
  std::uint64_t tours() const { return tours_; }
  int levels() const { return length_; }
  GraphLevel level(int moves) const {
    const std::uint32_t first = level_starts_[moves];
    return {&moves_[first], &originals_[first], level_starts_[moves + 1] - first};
  }

  // The memory that the graph does not use, and which is free between two searches.
  Arena spare_memory() const { return spare_; }

 private:
  void start(const Endgame& endgame);
  template <Isa kIsa>
  bool expand(const Endgame& endgame, int moves_made, Word trail_exit, std::uint32_t* moves);
  void merge_transpositions(std::uint32_t* originals, bool has_trail);

  SubtreeLimits limits_;
  std::uint32_t *moves_, *originals_;  // the graph, one level after another
  Arena spare_;
  LevelNodes level_, next_;
  std::uint32_t *unfinished_, *slots_, *hashes_;
  std::array<std::uint32_t, kWordBits + 2> level_starts_{};
  int length_ = 0;
  std::uint32_t nodes_ = 0;
  std::uint64_t tours_ = 0;
};

}  // namespace ktour::search
