#include "search/subtree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ktour::search {
namespace {

constexpr std::uint64_t kMostPaths = UINT64_MAX / kWordBits;

std::size_t level_room(SubtreeLimits limits) { return limits.widest_level + PositionArray::kLanePadding; }

// A graph that grows too large is noticed only after one more level.
std::size_t graph_room(SubtreeLimits limits) {
  return level_room(limits) + (limits.keeps_graph ? limits.most_in_graph() : 0);
}

}  // namespace

Subtree::Subtree(SubtreeLimits limits, Arena arena)
    : limits_(limits),
      moves_(arena.take<std::uint32_t>(graph_room(limits))),
      originals_(arena.take<std::uint32_t>(graph_room(limits))),
      spare_(arena),
      level_(arena, level_room(limits)),
      next_(arena, level_room(limits)),
      unfinished_(arena.take<std::uint32_t>(level_room(limits))),
      slots_(arena.take<std::uint32_t>(2 * level_room(limits))),
      hashes_(arena.take<std::uint32_t>(level_room(limits))) {
  assert(std::has_single_bit(limits.widest_level));
}

void Subtree::start(const Endgame& endgame) {
  length_ = endgame.length();
  level_.unvisited[0] = endgame.unvisited();
  level_.exits[0] = endgame.first_exits();
  level_.paths[0] = level_.size = nodes_ = 1;
}

// Replaces the level by its children; false if they are too many.
// If the first node has a `trail_exit`, that child comes first.
template <Isa kIsa>
KTOUR_INLINE bool Subtree::expand(const Endgame& endgame, int moves_made, Word trail_exit, std::uint32_t* moves) {
  constexpr std::uint32_t kWorthVectors = 32;
  Expansion expansion{endgame.onward(moves_made).data(), level_, next_, moves, unfinished_, limits_.widest_level};
  expansion.children.size = 0;
  if (trail_exit != 0) {
    moves[0] = first_of(trail_exit);
    expansion.make_children(1);
  }
  level_.exits[0] ^= trail_exit;
  if constexpr (kIsa >= Isa::avx512) {
    level_.size >= kWorthVectors ? expansion.take_exits_avx512() : expansion.take_exits();
  } else {
    expansion.take_exits();
  }
  next_ = std::exchange(level_, expansion.children);
  nodes_ += level_.size + expansion.waiting;
  return expansion.waiting == 0;
}

// The first of a set of transpositions stands for all, and the others lose their exits. The node on the trail is never
// merged, since some of its endings have been listed already.
KTOUR_INLINE void Subtree::merge_transpositions(std::uint32_t* __restrict originals, bool has_trail) {
  const Word* __restrict const unvisited = level_.unvisited;
  Word* __restrict const exits = level_.exits;
  std::uint64_t* __restrict const paths = level_.paths;
  std::uint32_t* __restrict const slots = slots_;
  std::uint32_t* __restrict const hashes = hashes_;
  const std::size_t size = level_.size;
  const auto slot_bits = std::bit_width(std::clamp<std::size_t>(2 * size, 1, limits_.widest_level));

  std::iota(originals, originals + size, 0);
  // In a loop of their own, the hashes are found by vectors.
  for (std::size_t i = 0; i < size; ++i) {
    const Word both = unvisited[i] + (exits[i] << 7);
    hashes[i] = static_cast<std::uint32_t>(both + (both >> 29)) * 0x9E3779B1 >> (32 - slot_bits);
  }
  // Backwards, so that each slot ends with its first node. No other slot is read, so the table is never cleared.
#pragma GCC unroll 4
  for (std::size_t i = size; i > 0; --i) slots[hashes[i - 1]] = static_cast<std::uint32_t>(i - 1);
  const auto is_later = [&](std::size_t node) { return slots[hashes[node]] < static_cast<std::uint32_t>(node); };
  const std::uint32_t trail = has_trail ? 0 : UINT32_MAX;
  for (const std::uint32_t node : places_where(size, unfinished_, is_later)) {
    const std::uint32_t first = slots[hashes[node]];
    if (first == trail) continue;
    // All ones if the two are the same position, so that the masks below take the place of a branch.
    const Word same = -Word{((unvisited[first] ^ unvisited[node]) | (exits[first] ^ exits[node])) == 0};
    originals[node] = node - ((node - first) & static_cast<std::uint32_t>(same));
    paths[first] += paths[node] & same;
    exits[node] &= ~same;
  }
}

bool Subtree::search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes) {
  start(endgame);
  if (limits_.keeps_graph) most_nodes = std::min(most_nodes, limits_.most_in_graph());
  bool fits = true;
  run_with_isa(isa, [&]<Isa kIsa>(IsaTag<kIsa> /*isa*/) KTOUR_INLINE_LAMBDA {
    Word trail_exit = endgame.trail_exit(0) & level_.exits[0];
    for (int moves = 1; level_.size > 0; ++moves) {
      const std::uint32_t first = level_starts_[moves] = limits_.keeps_graph ? nodes_ : 0;
      fits = expand<kIsa>(endgame, moves, trail_exit, &moves_[first]) && nodes_ <= most_nodes;
      level_starts_[moves + 1] = nodes_;
      // A node has under 64 children, so the paths of the next level still fit a word.
      if (endgame.may_overflow()) fits = fits && std::reduce(level_.paths, level_.paths + level_.size) < kMostPaths;
      if (!fits || moves == length_) break;
      endgame.prune(moves, &moves_[first], level_.unvisited, level_.exits, level_.size);
      const bool has_trail = trail_exit != 0;
      if (has_trail) trail_exit = endgame.trail_exit(moves) & (level_.exits[0] &= endgame.pending_exits(moves));
      merge_transpositions(&originals_[first], has_trail);
    }
  });
  tours_ = std::reduce(level_.paths, level_.paths + level_.size);
  return fits;
}

std::uint64_t Subtree::estimate_size(const Endgame& endgame, Isa isa, std::uint64_t most) {
  // A graph that outgrows its room is wasted, so a large one is worth a wider beam.
  const auto beam = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(limits_.keeps_graph ? most >> 13 : 0, 12, 48));
  start(endgame);
  std::uint64_t width = beam, total = 0;  // each node of the beam stands for width / beam
  run_with_isa(isa, [&]<Isa kIsa>(IsaTag<kIsa> /*isa*/) KTOUR_INLINE_LAMBDA {
    for (int moves = 1; moves < length_ && level_.size > 0 && total <= most; ++moves) {
      expand<kIsa>(endgame, moves, 0, moves_);
      const std::uint32_t size = level_.size;
      total += width * size / beam;
      if (size > beam) {
        const auto offset = static_cast<std::uint32_t>(scramble(level_.unvisited[0]) % size);
        for (std::uint32_t i = 0; i < beam; ++i) {
          level_.unvisited[i] = level_.unvisited[(i * size + offset) / beam];
          level_.exits[i] = level_.exits[(i * size + offset) / beam];
          moves_[i] = moves_[(i * size + offset) / beam];
        }
        level_.size = beam;
        width = width * size / beam;
      }
      endgame.prune(moves, moves_, level_.unvisited, level_.exits, level_.size);
    }
  });
  return total;
}

}  // namespace ktour::search
