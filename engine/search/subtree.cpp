#include "search/subtree.hpp"

#include <algorithm>

#include "search/dispatch.hpp"

namespace ktour::search {

void Subtree::start(const Endgame& endgame) {
  length_ = endgame.length();
  level_.unvisited[0] = endgame.unvisited();
  level_.exits[0] = endgame.first_exits();
  level_.first = twin_[0] = 0;
  level_.size = nodes_ = 1;
}

// Replaces the level by its children.
KTOUR_INLINE bool Subtree::expand(const Endgame& endgame, std::uint32_t most_nodes) {
  const Word* __restrict const unvisited = level_.unvisited.get();
  const Word* __restrict const exits = level_.exits.get();
  std::uint32_t* __restrict const moves = moves_.get();
  std::uint32_t* __restrict const first_children = first_child_.get();
  const std::size_t first = level_.first, end = nodes_, room_end = std::min(nodes_ + kWidestLevel, most_nodes);

  std::size_t child = end;
  for (std::size_t node = first; node < end; ++node) {
    first_children[node] = static_cast<std::uint32_t>(child);
    Word rest = exits[node - first];
    std::uint32_t* move = moves + child;
    child += std::popcount(rest);
    const auto add_move = [&] {
      *move++ = static_cast<std::uint32_t>(node * kWordBits + std::countr_zero(rest));
      rest = without_first(rest);
    };
    // Few nodes have more children than this. Writing them all, to be overwritten if need be, saves a branch that is
    // hard to guess.
    for (int i = 0; i < 3; ++i) add_move();
    while (rest != 0) add_move();
    if (child > room_end) break;
  }
  nodes_ = static_cast<std::uint32_t>(child);
  if (child > room_end) return false;

  Word* __restrict const next_unvisited = next_.unvisited.get();
  Word* __restrict const next_exits = next_.exits.get();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < child - end; ++i) {
    const std::size_t move = moves[end + i];
    const Word squares = unvisited[move / kWordBits - first];
    next_unvisited[i] = squares & ~bit(move % kWordBits);
    next_exits[i] = squares & endgame.neighbours(move % kWordBits);
  }
  next_.first = static_cast<std::uint32_t>(end);
  next_.size = nodes_ - next_.first;
  std::swap(level_, next_);
  return true;
}

// The last node to hash to a slot stands for all its twins, which lose their exits.
KTOUR_INLINE void Subtree::merge_twins() {
  const Word* __restrict const unvisited = level_.unvisited.get();
  Word* __restrict const exits = level_.exits.get();
  std::uint16_t* __restrict const slots = slots_.get();
  std::uint32_t* __restrict const slot_of = slot_of_.get();
  std::uint32_t* __restrict const twins = &twin_[level_.first];
  const std::size_t size = level_.size, first = level_.first;
  const int spare_bits = std::countl_zero(Word{size}) - 1;

#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) {
    const Word slot = (unvisited[i] + std::rotl(exits[i], 29)) * 0x9E3779B97F4A7C15 >> spare_bits;
    slot_of[i] = static_cast<std::uint32_t>(slot);
    slots[slot] = static_cast<std::uint16_t>(i);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t other = slots[slot_of[i]];
    const Word own_exits = exits[i], difference = (unvisited[other] ^ unvisited[i]) | (exits[other] ^ own_exits);
    const Word distance = (other - i) & -Word{difference == 0};
    twins[i] = static_cast<std::uint32_t>(first + i + distance);
    exits[i] = own_exits & -Word{distance == 0};
  }
}

// A node's children stand together, so their tours are the difference of two running sums.
KTOUR_INLINE void Subtree::count_tours() {
  const std::uint32_t* __restrict const first_children = first_child_.get();
  const std::uint32_t* __restrict const twins = twin_.get();
  std::uint64_t* __restrict const sums = tours_from_.get();
  std::uint64_t sum = sums[nodes_] = 0;
  for (std::size_t leaf = nodes_; leaf-- > level_.first;) sums[leaf] = ++sum;
#pragma GCC unroll 4
  for (std::size_t node = level_.first; node-- > 0;) {
    const std::size_t twin = twins[node];
    sums[node] = sum += sums[first_children[twin]] - sums[first_children[twin + 1]];
  }
}

bool Subtree::search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes) {
  start(endgame);
  bool fits = true;
  run_with(isa, [&](const auto& /*lanes*/) KTOUR_INLINE_LAMBDA {
    for (int moves = 1; (fits = expand(endgame, most_nodes)); ++moves) {
      level_starts_[moves] = level_.first;
      level_starts_[moves + 1] = nodes_;
      if (moves == length_ || level_.size == 0) break;
      endgame.prune(moves, level_.unvisited.get(), level_.exits.get(), level_.size);
      merge_twins();
    }
    if (!fits) return;
    first_child_[level_.first] = nodes_;
    count_tours();
  });
  return fits;
}

std::uint64_t Subtree::estimate_size(const Endgame& endgame, Isa isa) {
  constexpr std::uint32_t kBeam = 12;
  constexpr std::uint64_t kHuge = std::uint64_t{1} << 40;
  start(endgame);
  std::uint32_t looked_at = 0;
  std::uint64_t beams = kBeam, total = 0;  // each node of the beam stands for beams / kBeam
  run_with(isa, [&](const auto& /*lanes*/) KTOUR_INLINE_LAMBDA {
    for (int moves = 1; moves < length_ && level_.size > 0 && total < kHuge; ++moves) {
      expand(endgame, kMostNodes);
      const std::uint32_t size = level_.size;
      looked_at += size;
      total += beams * size / kBeam;
      if (size > kBeam) {
        const auto offset = static_cast<std::uint32_t>(scramble(level_.unvisited[0]) % size);
        for (std::uint32_t i = 0; i < kBeam; ++i) {
          level_.unvisited[i] = level_.unvisited[(i * size + offset) / kBeam];
          level_.exits[i] = level_.exits[(i * size + offset) / kBeam];
        }
        level_.size = kBeam;
        nodes_ = level_.first + kBeam;
        beams = beams * size / kBeam;
      }
      endgame.prune(moves, level_.unvisited.get(), level_.exits.get(), level_.size);
    }
  });
  nodes_ = looked_at;
  return total;
}

}  // namespace ktour::search
