#include "search/subtree.hpp"

#include <cstring>
#include <numeric>

#include "search/dispatch.hpp"

namespace ktour::search {
namespace {

constexpr std::uint32_t kWidestLevel = 1 << 17;
constexpr std::uint32_t kSpare = 8 + PositionArray::kLanePadding;  // one more node's children, and a last vector
constexpr std::uint32_t kNoRow = UINT32_MAX;

// Pages that are never touched cost nothing.
template <class T>
void allocate(std::unique_ptr<T[]>& array, std::size_t size) {
  array.reset(new T[size]);
}

template <int kBytes>
void move_bytes(std::uint8_t* to, const std::uint8_t* from) {
  std::array<std::uint8_t, kBytes> bytes;
  std::memcpy(bytes.data(), from, kBytes);
  std::memcpy(to, bytes.data(), kBytes);
}

}  // namespace

Subtree::Subtree() {
  for (auto* array : {&level_.unvisited, &level_.exits, &next_.unvisited, &next_.exits})
    allocate(*array, kWidestLevel + kSpare);
  for (auto* array : {&first_child_, &twin_, &first_row_}) allocate(*array, kMostNodes + kSpare);
  allocate(slots_, 4 * kWidestLevel);
  allocate(slot_of_, kWidestLevel);
  allocate(label_, kMostNodes + kSpare);
  allocate(tours_from_, kMostNodes + kSpare);
}

void Subtree::start(const Endgame& endgame) {
  length_ = endgame.length();
  level_.unvisited[0] = endgame.unvisited();
  level_.exits[0] = endgame.first_exits();
  level_.first = twin_[0] = 0;
  level_.size = nodes_ = 1;
}

// Replaces the level by its children.
bool Subtree::expand(const Endgame& endgame, std::uint32_t most_nodes) {
  const Word* __restrict const unvisited = level_.unvisited.get();
  const Word* __restrict const exits = level_.exits.get();
  Word* __restrict const next_unvisited = next_.unvisited.get();
  Word* __restrict const next_exits = next_.exits.get();
  std::uint8_t* __restrict const labels = &label_[nodes_];
  std::uint32_t* __restrict const first_children = &first_child_[level_.first];
  const std::size_t size = level_.size, first = nodes_, room = std::min(kWidestLevel, most_nodes - nodes_);

  std::size_t children = 0;
  for (std::size_t i = 0; i < size && children <= room; ++i) {
    first_children[i] = static_cast<std::uint32_t>(first + children);
    const Word squares = unvisited[i];
    Word moves = exits[i];
    const auto add_child = [&](std::size_t child) {
      const int label = std::countr_zero(moves) % kWordBits;
      labels[child] = static_cast<std::uint8_t>(label);
      next_unvisited[child] = squares ^ bit(label);
      next_exits[child] = squares & endgame.neighbours(label);
      moves = without_first(moves);
    };
    // Few nodes have over two children. Writing two, to be overwritten if need be, saves a branch that is hard to
    // guess.
    std::size_t child = children;
    children += std::popcount(moves);
    add_child(child++);
    add_child(child++);
    while (moves != 0) add_child(child++);
  }
  next_.first = nodes_;
  next_.size = static_cast<std::uint32_t>(children);
  nodes_ += next_.size;
  std::swap(level_, next_);
  return children <= room;
}

// The last node to hash to a slot stands for all its twins, which lose their exits.
void Subtree::merge_twins() {
  const Word* __restrict const unvisited = level_.unvisited.get();
  Word* __restrict const exits = level_.exits.get();
  std::uint32_t* __restrict const slots = slots_.get();
  std::uint32_t* __restrict const slot_of = slot_of_.get();
  std::uint32_t* __restrict const twins = &twin_[level_.first];
  const std::uint32_t size = level_.size, first = level_.first;
  const int spare_bits = std::countl_zero(Word{size}) - 1;

  for (std::uint32_t i = 0; i < size; ++i) {
    slot_of[i] =
        static_cast<std::uint32_t>((unvisited[i] + std::rotl(exits[i], 29)) * 0x9E3779B97F4A7C15 >> spare_bits);
    slots[slot_of[i]] = i;
  }
  for (std::uint32_t i = 0; i < size; ++i) {
    const std::uint32_t other = slots[slot_of[i]];
    const Word difference = (unvisited[other] ^ unvisited[i]) | (exits[other] ^ exits[i]);
    const Word distance = (other - i) & -Word{difference == 0};
    twins[i] = first + i + static_cast<std::uint32_t>(distance);
    exits[i] &= -Word{distance == 0};
  }
}

// A node's children stand together, so their tours are the difference of two running sums.
void Subtree::count_tours() {
  const std::uint32_t* __restrict const first_children = first_child_.get();
  const std::uint32_t* __restrict const twins = twin_.get();
  std::uint64_t* __restrict const sums = tours_from_.get();
  std::uint64_t sum = sums[nodes_] = 0;
  for (std::size_t leaf = nodes_; leaf-- > level_.first;) sums[leaf] = ++sum;
  for (std::size_t node = level_.first; node-- > 0;) {
    const std::size_t twin = twins[node];
    sums[node] = sum += sums[first_children[twin]] - sums[first_children[twin + 1]];
  }
}

bool Subtree::search(const Endgame& endgame, Isa isa, std::uint32_t most_nodes) {
  start(endgame);
  bool fits = true;
  run_with(isa, [&](const auto& /*lanes*/) {
    for (int moves = 1; (fits = expand(endgame, most_nodes)) && moves < length_ && level_.size > 0; ++moves) {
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
  std::uint64_t beams = kBeam, total = 0;  // each node of the beam stands for beams / kBeam
  run_with(isa, [&](const auto& /*lanes*/) {
    for (int moves = 1; moves < length_ && level_.size > 0 && total < kHuge; ++moves) {
      expand(endgame, kMostNodes);
      const std::uint32_t size = level_.size;
      total += beams * size / kBeam;
      if (size > kBeam) {
        const auto offset = static_cast<std::uint32_t>(scramble(level_.unvisited[0]) % size);
        for (std::uint32_t i = 0; i < kBeam; ++i) {
          level_.unvisited[i] = level_.unvisited[(i * size + offset) / kBeam];
          level_.exits[i] = level_.exits[(i * size + offset) / kBeam];
        }
        level_.size = kBeam;
        beams = beams * size / kBeam;
      }
      endgame.prune(moves, level_.unvisited.get(), level_.exits.get(), level_.size);
    }
  });
  return total;
}

// Depth first. A node that was met before is not walked again: its endings are copied from the rows written then.
// A copy runs on into the next row, which is written later.
template <int kStride>
void Subtree::write_rows(std::uint8_t* rows) {
  std::array<std::uint8_t, kWordBits> path{};
  std::array<std::uint32_t, kWordBits + 1> next_child{}, last_child{};
  std::fill_n(first_row_.get(), nodes_, kNoRow);
  std::uint8_t* row = rows;
  next_child[0] = first_child_[0];
  last_child[0] = first_child_[1];
  for (int depth = 0; depth >= 0;) {
    if (next_child[depth] == last_child[depth]) {
      --depth;
      continue;
    }
    const std::uint32_t node = next_child[depth]++;
    const std::uint64_t tours = tours_below(node);
    if (tours == 0) continue;
    path[depth] = label_[node];
    if (depth + 1 == length_) {
      move_bytes<kStride>(row, path.data());
      row += kStride;
    } else if (const std::uint32_t twin = twin_[node]; first_row_[twin] != kNoRow) {
      const std::uint8_t* ending = rows + first_row_[twin] + depth + 1;
      for (std::uint64_t i = 0; i < tours; ++i, row += kStride, ending += kStride) {
        move_bytes<kStride>(row, path.data());
        move_bytes<kStride>(row + depth + 1, ending);
      }
    } else {
      first_row_[twin] = static_cast<std::uint32_t>(row - rows);
      ++depth;
      next_child[depth] = first_child_[twin];
      last_child[depth] = first_child_[twin + 1];
    }
  }
}

void Subtree::write_tails(std::uint8_t* rows) { tail_stride() == 32 ? write_rows<32>(rows) : write_rows<64>(rows); }

}  // namespace ktour::search
