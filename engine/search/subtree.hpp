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

// Its arrays are reused from one subtree to the next, so each thread keeps one.
class Subtree {
 public:
  static constexpr std::uint32_t kMostNodes = 1 << 20;

  Subtree();

  // About how many nodes the subtree has before twins are merged, from a narrow beam of it.
  std::uint64_t estimate_size(const Endgame& endgame, Isa isa);

  // False if it takes more than `most_nodes`.
  bool search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes);

  // The positions that the last call looked at.
  std::uint32_t nodes() const { return nodes_; }

  // After a search that succeeded.
  std::uint64_t tours() const { return tours_below(0); }
  int tail_stride() const { return length_ <= 32 ? 32 : 64; }
  // Writes a row of labels for each tour. There must be room for one more.
  void write_tails(std::uint8_t* rows);

 private:
  template <class T>
  using Array = std::unique_ptr<T[]>;

  struct Level {
    Array<Word> unvisited, exits;
    std::uint32_t first = 0, size = 0;  // its nodes
  };

  void start(const Endgame& endgame);
  bool expand(const Endgame& endgame, std::uint32_t most_nodes);
  void merge_twins();
  void count_tours();
  std::uint64_t tours_below(std::uint32_t node) const { return tours_from_[node] - tours_from_[node + 1]; }
  template <int kStride>
  void write_rows(std::uint8_t* rows);

  Level level_, next_;
  Array<std::uint32_t> slots_, slot_of_;
  int length_ = 0;
  std::uint32_t nodes_ = 0;

  // By node. A node's children are those from its first up to the next node's first.
  Array<std::uint8_t> label_;
  Array<std::uint32_t> first_child_, twin_, first_row_;
  Array<std::uint64_t> tours_from_;  // the tours below this node and all later ones
};

}  // namespace ktour::search
