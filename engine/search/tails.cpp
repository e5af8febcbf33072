#include "search/tails.hpp"

#include <climits>
#include <cstring>
#include <utility>

namespace ktour::search {
namespace {

constexpr std::uint32_t kNoFork = 0, kNoEnding = UINT32_MAX;

// Chooses without a branch.
KTOUR_INLINE std::uint32_t choose(bool condition, std::uint32_t yes, std::uint32_t no) {
  return no ^ ((yes ^ no) & -static_cast<std::uint32_t>(condition));
}

// A row is cut into bands of eight labels. A node's ending is one word, for the band in which it starts, and a shared
// row for the later bands. So whole rows are made only on every eighth level.
constexpr int kBand = sizeof(Word);

template <int kStride>
class TailWriter {
 public:
  explicit TailWriter(const Subtree& subtree) {
    for (int moves = 1; moves <= subtree.levels(); ++moves) {
      spare_place_ = std::max(spare_place_, static_cast<std::uint32_t>(subtree.level(moves).size));
    }
    Arena arena = subtree.spare_memory();
    for (Ending** array : {&endings_, &parent_endings_}) *array = arena.take<Ending>(spare_place_ + 1);
    for (std::uint32_t** array : {&first_forks_, &parent_first_forks_, &places_}) {
      *array = arena.take<std::uint32_t>(spare_place_ + 1);
    }
    // Every fork is taken by some tour, and every node that gets a rest has a child, which gets none.
    forks_ = arena.take<Ending>(subtree.tours() + 1);
    links_ = arena.take<ForkLinks>(subtree.tours() + 1);
    queue_ = arena.take<RowRecipe>(subtree.tours() + 1);
    rests_ = arena.take<TailRow>(subtree.nodes() / 2 + 1);
  }

  KTOUR_INLINE void write(const Subtree& subtree, std::uint8_t* rows) {
    rests_[0] = {};
    endings_[0] = {};
    first_forks_[0] = kNoFork;
    for (int moves = subtree.levels(); moves > 0; --moves) {
      const Subtree::GraphLevel level = subtree.level(moves);
      const std::size_t parents = moves == 1 ? 1 : subtree.level(moves - 1).size;
      std::fill_n(parent_first_forks_, parents, kNoEnding);
      if (moves == subtree.levels()) {
        climb<true>(level, moves - 1);
      } else {
        if (moves % kBand == 0) close_band(level.size);
        climb<false>(level, moves - 1);
      }
    }
    queue_forks(static_cast<std::uint32_t>(subtree.tours()));
    take_forks(static_cast<std::uint32_t>(subtree.tours()), reinterpret_cast<TailRow*>(rows));
  }

 private:
  struct alignas(32) TailRow {
    std::array<FourLanes, kStride / 32> parts;
  };
  struct PlaceMasks {
    TailRow before, band;  // the places before one, and those of its band
  };
  struct Ending {
    Word band;            // its labels in the band where it starts
    std::uint32_t rest;   // the row with those of the later bands
    std::uint32_t place;  // where it starts
  };
  struct ForkLinks {
    std::uint32_t next;   // the next fork along the ending that this one leaves
    std::uint32_t inner;  // the first fork along this one's own ending
  };
  struct RowRecipe {
    std::uint32_t row, fork;
  };

  static const PlaceMasks* masks_by_place() {
    static const auto kMasks = [] {
      std::array<PlaceMasks, kStride> masks{};
      for (int place = 0; place < kStride; ++place) {
        std::memset(&masks[place].before, 0xFF, place);
        std::memset(reinterpret_cast<char*>(&masks[place].band) + place / kBand * kBand, 0xFF, kBand);
      }
      return masks;
    }();
    return kMasks.data();
  }

  // Writes the labels of `start` up to where the ending starts, and then the ending's.
  KTOUR_INLINE void splice(const TailRow& start, const Ending& ending, TailRow& row) const {
    assert(ending.place < kStride);
    const PlaceMasks& masks = masks_[ending.place];
    const TailRow& rest = rests_[ending.rest];
    for (std::size_t i = 0; i < row.parts.size(); ++i) {
      row.parts[i] = (start.parts[i] & masks.before.parts[i]) | (masks.band.parts[i] & ending.band) | rest.parts[i];
    }
  }

  // Makes the parents' first endings from those of a level's nodes. `place` is where the level's labels go in a row.
  template <bool kLeaves>
  KTOUR_INLINE void climb(Subtree::GraphLevel level, std::uint32_t place) {
    const Ending* __restrict const endings = endings_;
    const std::uint32_t* __restrict const first_forks = first_forks_;
    Ending* __restrict const parent_endings = parent_endings_;
    std::uint32_t* __restrict const parent_forks = parent_first_forks_;
    Ending* __restrict const forks = forks_;
    ForkLinks* __restrict const links = links_;
    const auto original_of = [&](std::size_t node) { return kLeaves ? 0 : level.original(node); };
    const std::uint32_t shift = place % kBand * CHAR_BIT;
    const std::uint32_t spare_place = spare_place_;
    std::size_t fork = next_fork_;
    // A level opens with first children, which are most of it. They have different parents, so none is a fork.
    std::size_t firstborn = 0;
    for (std::uint32_t least = 0; firstborn < level.size && level.parent(firstborn) >= least; ++firstborn) {
      const std::uint32_t parent = level.parent(firstborn), original = original_of(firstborn);
      const Word band = endings[original].band | level.label(firstborn) << shift;
      const std::uint32_t rest = endings[original].rest, inner = first_forks[original];
      parent_endings[parent] = {band, rest, place};
      parent_forks[parent] = inner;
      least = parent + 1;
    }
    const auto has_ending = [&](std::size_t i) { return first_forks[original_of(firstborn + i)] != kNoEnding; };
    for (const std::uint32_t i : places_where(level.size - firstborn, places_, has_ending)) {
      const std::size_t node = firstborn + i;
      const std::uint32_t parent = level.parent(node), original = original_of(node);
      const std::uint32_t next = parent_forks[parent], inner = first_forks[original];
      const Word band = endings[original].band | level.label(node) << shift;
      const std::uint32_t rest = endings[original].rest;
      // To spare a branch, the ending is stored both as the parent's and as a fork's. For a first child the next fork
      // overwrites it, and for a fork the parent's copy goes to the spare place.
      const bool is_fork = next != kNoEnding;
      // A copy of the whole would be one wide load of three narrow stores, which stalls.
      forks[fork] = {band, rest, place};
      parent_endings[choose(is_fork, spare_place, parent)] = {band, rest, place};
      links[fork] = {next, inner};
      parent_forks[parent] = choose(is_fork, static_cast<std::uint32_t>(fork), inner);
      fork += is_fork ? 1 : 0;
    }
    next_fork_ = fork;
    std::swap(endings_, parent_endings_);
    std::swap(first_forks_, parent_first_forks_);
  }

  // The endings of a level's nodes fill their band, and move on to a row each.
  KTOUR_INLINE void close_band(std::size_t nodes) {
    const std::uint32_t* const first_forks = first_forks_;
    const auto has_ending = [&](std::size_t node) { return first_forks[node] != kNoEnding; };
    for (const std::uint32_t node : places_where(nodes, places_, has_ending)) {
      Ending& ending = endings_[node];
      splice(TailRow{}, ending, rests_[rests_made_]);
      ending.band = 0;
      ending.rest = rests_made_++;
    }
  }

  // Finds for each row the earlier row and the fork that it is made of.
  KTOUR_INLINE void queue_forks(std::uint32_t tours) {
    RowRecipe* __restrict const queue = queue_;
    const ForkLinks* __restrict const links = links_;
    queue[1] = {0, first_forks_[0]};
    for (std::uint32_t row = 1, end = 2; row < tours; ++row) {
      const RowRecipe from = queue[row];
      const ForkLinks fork = links[from.fork];
      queue[end] = {from.row, fork.next};
      end += fork.next != kNoFork ? 1 : 0;
      queue[end] = {row, fork.inner};
      end += fork.inner != kNoFork ? 1 : 0;
    }
  }

  KTOUR_INLINE void take_forks(std::uint32_t tours, TailRow* __restrict rows) {
    const RowRecipe* __restrict const queue = queue_;
    const Ending* __restrict const forks = forks_;
    splice(TailRow{}, endings_[0], rows[0]);
    for (std::size_t row = 1; row < tours; ++row) {
      // Forks and their rests are read in no order, and are too many for a core's own cache.
      if (row + 2 * kAhead < tours) {
        __builtin_prefetch(&forks[queue[row + 2 * kAhead].fork]);
        __builtin_prefetch(&rests_[forks[queue[row + kAhead].fork].rest]);
        __builtin_prefetch(&rows[queue[row + kAhead].row]);
        __builtin_prefetch(&rows[row + 2 * kAhead], 1);
      }
      splice(rows[queue[row].row], forks[queue[row].fork], rows[row]);
    }
  }

  static constexpr std::size_t kAhead = 12;

  const PlaceMasks* masks_ = masks_by_place();

  // By place in a level.
  Ending *endings_ = nullptr, *parent_endings_ = nullptr;
  std::uint32_t *first_forks_ = nullptr, *parent_first_forks_ = nullptr, *places_ = nullptr;
  std::uint32_t spare_place_ = 1;  // past every level's last

  Ending* forks_ = nullptr;
  ForkLinks* links_ = nullptr;
  std::size_t next_fork_ = kNoFork + 1;
  TailRow* rests_ = nullptr;
  std::uint32_t rests_made_ = 1;
  RowRecipe* queue_ = nullptr;  // by the row that it makes
};

template <int kStride>
void write_rows(const Subtree& subtree, Isa isa, std::uint8_t* rows) {
  TailWriter<kStride> writer(subtree);
  run_with_isa(isa, [&](const auto& /*isa*/) KTOUR_INLINE_LAMBDA { writer.write(subtree, rows); });
}

}  // namespace

// Few different sizes, and aligned by hand: otherwise glibc seldom reuses a freed block, and a long run's heap grows.
std::shared_ptr<std::uint8_t[]> allocate_rows(std::size_t bytes) {
  constexpr std::size_t kAlignment = 64;
  std::size_t room = std::bit_ceil(bytes) + kAlignment;
  const std::shared_ptr<std::uint8_t[]> block(new std::uint8_t[room]);
  void* start = block.get();
  return {block, static_cast<std::uint8_t*>(std::align(kAlignment, bytes, start, room))};
}

std::shared_ptr<std::uint8_t[]> write_tails(const Subtree& subtree, Isa isa) {
  std::shared_ptr<std::uint8_t[]> rows = allocate_rows(subtree.tours() * tail_stride(subtree));
  (tail_stride(subtree) == 32 ? write_rows<32> : write_rows<64>)(subtree, isa, rows.get());
  return rows;
}

}  // namespace ktour::search
