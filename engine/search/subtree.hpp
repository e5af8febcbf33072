// A whole subtree, searched a level at a time so that the vector kernel has many positions to prune.
//
// Two positions of a level with the same unvisited squares and the same exits have the same endings. Only one of
// such twins is expanded, which turns the tree into a graph with few nodes for each tour. A twin that the hash table
// misses is merely searched twice.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "search/endgame.hpp"

namespace ktour::search {

// An array that is not cleared, so pages that are never used cost nothing.
template <class T>
class Scratch {
 public:
  explicit Scratch(std::size_t size) : items_(new T[size]) {}
  T* get() const { return items_.get(); }
  T& operator[](std::size_t i) const { return items_[i]; }

 private:
  std::unique_ptr<T[]> items_;
};

// The places under `size` that pass the test, found with no branch to guess. They are written to `room`.
template <class Test>
KTOUR_INLINE std::span<std::uint32_t> places_where(std::size_t size, std::uint32_t* __restrict room, const Test& test) {
  std::size_t count = 0;
#pragma GCC unroll 4
  for (std::size_t place = 0; place < size; ++place) {
    room[count] = static_cast<std::uint32_t>(place);
    count += test(place) ? 1 : 0;
  }
  return {room, count};
}

// Its arrays are reused from one subtree to the next, so each thread keeps one.
class Subtree {
 public:
  static constexpr std::uint32_t kWidestLevel = 1 << 18, kLargestGraph = 1 << 19;

  // Only the graph can give the tours themselves. Without it, a search needs no more memory than its widest level.
  enum class Keep { count, graph };

  // A level of the graph. Each node is a move from a node of the level above; both are known by place in their level.
  struct Moves {
    const std::uint32_t *moves, *twins;
    std::size_t size;

    std::uint32_t parent(std::size_t place) const { return moves[place] / kWordBits; }
    Word label(std::size_t place) const { return moves[place] % kWordBits; }
    std::uint32_t twin(std::size_t place) const { return twins[place]; }  // the one that was expanded; perhaps itself
  };

  // About how many nodes the subtree has before twins are merged, from a narrow beam of it, or else a number over
  // `most`. The endgame has no trail.
  std::uint64_t estimate_size(const Endgame& endgame, Isa isa, std::uint64_t most);

  // False if it takes more than `most_nodes`, or more memory than there is.
  bool search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes, Keep keep);

  // The positions that the last call looked at.
  std::uint32_t nodes() const { return nodes_; }

  // After a search that succeeded.
  std::uint64_t tours() const { return tours_; }
  int levels() const { return length_; }
  Moves level(int moves) const {
    const std::uint32_t first = level_starts_[moves];
    return {&moves_[first], &twins_[first], level_starts_[moves + 1] - first};
  }

 private:
  // A level that grows too wide is noticed only after a round of moves, which can double it.
  static constexpr std::size_t kLevelRoom = 2 * kWidestLevel + PositionArray::kLanePadding;

  struct Level {
    Scratch<Word> unvisited{kLevelRoom}, exits{kLevelRoom};
    Scratch<std::uint64_t> paths{kLevelRoom};  // from the root to the node and its twins
    std::uint32_t size = 0;
  };
  // Two places in a level whose nodes have the same hash.
  struct Suspect {
    std::uint32_t place, earlier;
  };

  void start(const Endgame& endgame);
  bool expand(const Endgame& endgame, int moves_made, Word trail_exit, std::uint32_t* moves);
  void merge_twins(std::uint32_t* twins, bool has_trail);

  Level level_, next_;
  Scratch<std::uint32_t> unfinished_{kLevelRoom}, slots_{2 * kWidestLevel};
  Scratch<Suspect> suspects_{kLevelRoom};
  int length_ = 0;
  std::uint32_t nodes_ = 0;
  std::uint64_t tours_ = 0;

  // The graph, a level after another.
  std::array<std::uint32_t, kWordBits + 2> level_starts_{};
  Scratch<std::uint32_t> moves_{kLargestGraph + kLevelRoom}, twins_{kLargestGraph + kLevelRoom};
};

}  // namespace ktour::search
