// A whole subtree, searched a level at a time so that the vector kernel has many positions to prune.
//
// Two positions of a level with the same unvisited squares and the same exits have the same endings. Only one of
// such twins is expanded, which turns the tree into a graph with few nodes for each tour. A twin that the hash table
// misses is merely searched twice.
#pragma once

#include <cstdint>
#include <memory>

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

// Its arrays are reused from one subtree to the next, so each thread keeps one.
class Subtree {
 public:
  static constexpr std::uint32_t kMostNodes = 1 << 20, kWidestLevel = 1 << 16;
  static constexpr std::uint32_t kSpare =
      8 + PositionArray::kLanePadding;  // one more node's children, and a last vector

  // About how many nodes the subtree has before twins are merged, from a narrow beam of it.
  std::uint64_t estimate_size(const Endgame& endgame, Isa isa);

  // False if it takes more than `most_nodes`.
  bool search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes);

  // The positions that the last call looked at.
  std::uint32_t nodes() const { return nodes_; }

  // After a search that succeeded. Node 0 is the root, and each level's nodes follow those of the level above.
  std::uint64_t tours() const { return tours_below(0); }
  int levels() const { return length_; }
  std::uint32_t first_of_level(int moves) const { return level_starts_[moves]; }
  std::uint32_t parent(std::uint32_t node) const { return moves_[node] / kWordBits; }
  std::uint8_t label(std::uint32_t node) const { return moves_[node] % kWordBits; }
  std::uint32_t twin(std::uint32_t node) const { return twin_[node]; }  // the one that was expanded; perhaps itself
  std::uint64_t tours_below(std::uint32_t node) const { return tours_from_[node] - tours_from_[node + 1]; }

 private:
  struct Level {
    Scratch<Word> unvisited{kWidestLevel + kSpare}, exits{kWidestLevel + kSpare};
    std::uint32_t first = 0, size = 0;  // its nodes
  };

  void start(const Endgame& endgame);
  bool expand(const Endgame& endgame, std::uint32_t most_nodes);
  void merge_twins();
  void count_tours();

  Level level_, next_;
  Scratch<std::uint16_t> slots_{4 * kWidestLevel};
  Scratch<std::uint32_t> slot_of_{kWidestLevel};
  int length_ = 0;
  std::uint32_t nodes_ = 0;
  std::array<std::uint32_t, kWordBits + 2> level_starts_{};

  // By node. A node's children are those from its first up to the next node's first.
  Scratch<std::uint32_t> moves_{kMostNodes + kSpare}, first_child_{kMostNodes + kSpare}, twin_{kMostNodes + kSpare};
  Scratch<std::uint64_t> tours_from_{kMostNodes + kSpare};  // the tours below this node and all later ones
};

}  // namespace ktour::search
