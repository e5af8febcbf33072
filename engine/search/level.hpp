// The positions of a subtree that lie the same number of moves on, and how the next level is made of them.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "search/bitboard.hpp"
#include "search/workspace.hpp"

namespace ktour::search {

// The places under `size` that pass the test, found without branching. They are written to `room`.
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

// The least member. Unlike std::countr_zero, it spends nothing on the empty set.
KTOUR_INLINE std::uint32_t first_of(Word set) {
  assert(set != 0);
  return __builtin_ctzll(set);
}

struct LevelNodes {
  LevelNodes(Arena& arena, std::size_t room)
      : unvisited(arena.take<Word>(room)), exits(arena.take<Word>(room)), paths(arena.take<std::uint64_t>(room)) {}

  Word *unvisited, *exits;
  std::uint64_t* paths;  // from the root to the node and its transpositions
  std::uint32_t size = 0;
};

// In each round every parent that has an exit left takes one, so the loop has no branch to mispredict. That spoils the
// parents. A round that might pass `most` children is not begun.
struct Expansion {
  const Word* onward;  // by label
  LevelNodes parents, children;
  std::uint32_t* moves;   // by child: its parent's place times kWordBits, plus its label
  std::uint32_t* places;  // of the parents that have an exit left
  std::uint32_t most, waiting = 0;

  // Makes the children that `moves` has from the last one on, up to `end`.
  KTOUR_INLINE void make_children(std::size_t end) {
    const Expansion at = *this;  // a copy, which the stores cannot alias
#pragma GCC unroll 4
    for (std::size_t child = at.children.size; child < end; ++child) {
      const std::size_t parent = at.moves[child] / kWordBits, label = at.moves[child] % kWordBits;
      const Word squares = at.parents.unvisited[parent];
      at.children.exits[child] = squares & at.onward[label];
      at.children.unvisited[child] = squares & ~(Word{1} << label);
      at.children.paths[child] = at.parents.paths[parent];
    }
    children.size = static_cast<std::uint32_t>(end);
  }

  // The moves are chosen before the children are made, since one loop for both has too few registers.
  KTOUR_INLINE void take_exits() {
    const Expansion at = *this;
    Word* const exits = at.parents.exits;
    std::size_t born = at.children.size,
                left =
                    places_where(at.parents.size, at.places, [&](std::size_t node) { return exits[node] != 0; }).size();
    while (left > 0 && born + left <= at.most) {
      const std::span round(at.places, std::exchange(left, 0));
#pragma GCC unroll 4
      for (const std::uint32_t parent : round) {
        const Word choices = exits[parent], rest = exits[parent] = without_first(choices);
        at.moves[born++] = parent * kWordBits + first_of(choices);
        at.places[left] = parent;
        left += rest != 0 ? 1 : 0;
      }
    }
    make_children(born);
    waiting = static_cast<std::uint32_t>(left);
  }

  // The same, eight parents at a time. It reads and writes every array up to a vector past its end.
  void take_exits_avx512();
};

}  // namespace ktour::search
