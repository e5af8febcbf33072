#include "search/tails.hpp"

#include <cstring>
#include <utility>
#include <vector>

#include "search/dispatch.hpp"

namespace ktour::search {
namespace {

constexpr std::uint32_t kNoFork = 0;

// Without a branch.
KTOUR_INLINE std::uint32_t choose(bool condition, std::uint32_t yes, std::uint32_t no) {
  return no ^ ((yes ^ no) & -static_cast<std::uint32_t>(condition));
}

template <int kStride>
class TailWriter {
 public:
  KTOUR_INLINE void write(const Subtree& subtree, std::uint8_t* rows) {
    if (forks_.size() <= subtree.tours()) {
      forks_.resize(subtree.tours() + 1);
      changes_.resize(subtree.tours() + 1);
      queue_.resize(subtree.tours() + 1);
    }
    last_fork_ = kNoFork;
    endings_[0] = {};
    first_fork_[0] = kNoFork;
    for (int moves = subtree.levels(); moves > 0; --moves) {
      if (moves == subtree.levels()) {
        climb<true>(subtree, moves);
      } else {
        climb<false>(subtree, moves);
      }
    }
    apply_forks(static_cast<std::uint32_t>(subtree.tours()), reinterpret_cast<Row*>(rows));
  }

 private:
  struct alignas(32) Row {
    std::array<FourLanes, kStride / 32> parts;

    KTOUR_INLINE Row operator^(const Row& other) const {
      Row result;
      for (std::size_t i = 0; i < parts.size(); ++i) result.parts[i] = parts[i] ^ other.parts[i];
      return result;
    }
  };
  struct Fork {
    std::uint32_t next;   // along the same ending
    std::uint32_t inner;  // the first along its own ending
  };
  struct Pending {
    std::uint32_t row, fork;
  };

  // From the first endings and forks of the nodes `moves` deep, makes those of their parents.
  template <bool kLeaves>
  KTOUR_INLINE void climb(const Subtree& subtree, int moves) {
    const std::uint32_t above = subtree.first_of_level(moves - 1), first = subtree.first_of_level(moves);
    std::uint32_t* __restrict const live = live_.get();
    std::size_t count = 0;
    for (std::uint32_t node = first, end = subtree.first_of_level(moves + 1); node < end; ++node) {
      live[count] = node;
      count += subtree.tours_below(node) != 0 ? 1 : 0;
    }

    std::array<std::uint8_t, kStride> unit_bytes{};
    unit_bytes[moves - 1] = 0xFF;
    Row unit;
    std::memcpy(&unit, unit_bytes.data(), kStride);

    const Row* __restrict const endings = endings_.get();
    const std::uint32_t* __restrict const first_forks = first_fork_.get();
    Row* __restrict const parent_endings = parent_endings_.get();
    std::uint32_t* __restrict const parent_forks = parent_first_fork_.get();
    Row* __restrict const changes = changes_.data();
    Fork* __restrict const forks = forks_.data();
    std::uint32_t last_parent = UINT32_MAX, chain = kNoFork, fork = last_fork_ + 1;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t node = live[i], parent = subtree.parent(node) - above;
      const std::uint32_t twin = kLeaves ? 0 : subtree.twin(node) - first, inner = first_forks[twin];
      Row ending = endings[twin];
      for (std::size_t part = 0; part < ending.parts.size(); ++part) {
        ending.parts[part] |= unit.parts[part] & subtree.label(node) * Word{0x0101010101010101};
      }
      // A first child gives its parent its ending, and its fork is overwritten. A fork's ending goes to a spare row.
      const bool is_fork = std::exchange(last_parent, parent) == parent;
      parent_endings[choose(is_fork, Subtree::kWidestLevel, parent)] = ending;
      changes[fork] = ending ^ parent_endings[parent];
      forks[fork] = {chain, inner};
      parent_forks[parent] = chain = choose(is_fork, fork, inner);
      fork += is_fork ? 1 : 0;
    }
    last_fork_ = fork - 1;
    std::swap(endings_, parent_endings_);
    std::swap(first_fork_, parent_first_fork_);
  }

  KTOUR_INLINE void apply_forks(std::uint32_t tours, Row* __restrict rows) {
    Pending* __restrict const queue = queue_.data();
    const Row* __restrict const changes = changes_.data();
    const Fork* __restrict const forks = forks_.data();
    rows[0] = endings_[0];
    queue[1] = {0, first_fork_[0]};
    for (std::uint32_t row = 1, end = 2; row < tours; ++row) {
      const Pending from = queue[row];
      const Fork fork = forks[from.fork];
      rows[row] = rows[from.row] ^ changes[from.fork];
      queue[end] = {from.row, fork.next};
      end += fork.next != kNoFork ? 1 : 0;
      queue[end] = {row, fork.inner};
      end += fork.inner != kNoFork ? 1 : 0;
    }
  }

  // By place in a level.
  Scratch<Row> endings_{Subtree::kWidestLevel + 1}, parent_endings_{Subtree::kWidestLevel + 1};
  Scratch<std::uint32_t> first_fork_{Subtree::kWidestLevel}, parent_first_fork_{Subtree::kWidestLevel};
  Scratch<std::uint32_t> live_{Subtree::kWidestLevel + 1};

  // By fork. Each is applied at least once, so there are fewer than tours.
  std::vector<Fork> forks_;
  std::vector<Row> changes_;
  std::uint32_t last_fork_ = kNoFork;
  std::vector<Pending> queue_;  // by the row that it makes
};

// Few different sizes, and aligned by hand: otherwise glibc seldom reuses a freed block, and a long run's heap grows.
std::shared_ptr<std::uint8_t[]> allocate_rows(std::size_t bytes) {
  constexpr std::size_t kAlignment = 64;
  std::size_t room = std::bit_ceil(bytes) + kAlignment;
  const std::shared_ptr<std::uint8_t[]> block(new std::uint8_t[room]);
  void* start = block.get();
  return {block, static_cast<std::uint8_t*>(std::align(kAlignment, bytes, start, room))};
}

template <int kStride>
void write_rows(const Subtree& subtree, Isa isa, std::uint8_t* rows) {
  thread_local TailWriter<kStride> shared_writer;
  TailWriter<kStride>& writer = shared_writer;
  run_with(isa, [&](const auto& /*lanes*/) KTOUR_INLINE_LAMBDA { writer.write(subtree, rows); });
}

}  // namespace

std::shared_ptr<std::uint8_t[]> write_tails(const Subtree& subtree, Isa isa) {
  std::shared_ptr<std::uint8_t[]> rows = allocate_rows(subtree.tours() * tail_stride(subtree));
  (tail_stride(subtree) == 32 ? write_rows<32> : write_rows<64>)(subtree, isa, rows.get());
  return rows;
}

}  // namespace ktour::search
