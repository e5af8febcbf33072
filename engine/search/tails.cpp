#include "search/tails.hpp"

#include <climits>
#include <cstring>
#include <utility>

namespace ktour::search {
namespace {

constexpr std::uint32_t kNoFork = 0, kNoEnding = UINT32_MAX;

// Without a branch.
KTOUR_INLINE std::uint32_t choose(bool condition, std::uint32_t yes, std::uint32_t no) {
  return no ^ ((yes ^ no) & -static_cast<std::uint32_t>(condition));
}

// A row is cut into bands of a word each. Whole rows are made only for the nodes between two bands, which are few.
constexpr int kBand = sizeof(Word);

template <int kStride>
class TailWriter {
 public:
  TailWriter() {
    for (int place = 0; place < kStride; ++place) {
      std::memset(&masks_[place].before, 0xFF, place);
      std::memset(reinterpret_cast<char*>(&masks_[place].band) + place / kBand * kBand, 0xFF, kBand);
    }
  }

  KTOUR_INLINE void write(const Subtree& subtree, std::uint8_t* rows) {
    next_fork_ = kNoFork + 1;
    rests_[0] = {};
    rests_made_ = 1;
    endings_[0] = {};
    first_forks_[0] = kNoFork;
    for (int moves = subtree.levels(); moves > 0; --moves) {
      const Subtree::Moves level = subtree.level(moves);
      const std::size_t parents = moves == 1 ? 1 : subtree.level(moves - 1).size;
      std::fill_n(parent_first_forks_.get(), parents, kNoEnding);
      if (moves == subtree.levels()) {
        climb<true>(level, moves - 1);
      } else {
        if (moves % kBand == 0) close_band(level.size);
        climb<false>(level, moves - 1);
      }
    }
    queue_forks(static_cast<std::uint32_t>(subtree.tours()));
    take_forks(static_cast<std::uint32_t>(subtree.tours()), reinterpret_cast<Row*>(rows));
  }

 private:
  struct alignas(32) Row {
    std::array<FourLanes, kStride / 32> parts;
  };
  struct Masks {
    Row before, band;  // the places before one, and those of its band
  };
  struct Ending {
    Word band;            // its labels in the band where it starts
    std::uint32_t rest;   // the row with those of the later bands
    std::uint32_t place;  // where it starts
  };
  struct Links {
    std::uint32_t next;   // fork along the ending that it leaves
    std::uint32_t inner;  // the first along its own ending
  };
  struct Pending {
    std::uint32_t row, fork;
  };

  // Writes the labels of `start` up to where the ending starts, and then the ending's.
  KTOUR_INLINE void join(const Row& start, const Ending& ending, Row& row) const {
    const Masks& masks = masks_[ending.place];
    const Row& rest = rests_[ending.rest];
    for (std::size_t i = 0; i < row.parts.size(); ++i) {
      row.parts[i] = (start.parts[i] & masks.before.parts[i]) | (masks.band.parts[i] & ending.band) | rest.parts[i];
    }
  }

  // From the first endings of a level's nodes, whose labels go to this place of a row, makes those of their parents.
  template <bool kLeaves>
  KTOUR_INLINE void climb(Subtree::Moves level, std::uint32_t place) {
    const Ending* __restrict const endings = endings_.get();
    const std::uint32_t* __restrict const first_forks = first_forks_.get();
    Ending* __restrict const parent_endings = parent_endings_.get();
    std::uint32_t* __restrict const parent_forks = parent_first_forks_.get();
    Ending* __restrict const forks = forks_.get();
    Links* __restrict const links = links_.get();
    const auto twin_of = [&](std::size_t node) { return kLeaves ? 0 : level.twin(node); };
    const auto has_ending = [&](std::size_t node) { return first_forks[twin_of(node)] != kNoEnding; };
    const std::uint32_t shift = place % kBand * CHAR_BIT;
    std::size_t fork = next_fork_;
    for (const std::uint32_t node : places_where(level.size, places_.get(), has_ending)) {
      const std::uint32_t parent = level.parent(node), twin = twin_of(node);
      const std::uint32_t next = parent_forks[parent], inner = first_forks[twin];
      const Ending ending{endings[twin].band | level.label(node) << shift, endings[twin].rest, place};
      // A first child gives its parent its ending, and its fork is overwritten. A fork's ending goes to a spare place.
      const bool is_fork = next != kNoEnding;
      parent_endings[choose(is_fork, Subtree::kWidestLevel, parent)] = forks[fork] = ending;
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
    const std::uint32_t* const first_forks = first_forks_.get();
    const auto has_ending = [&](std::size_t node) { return first_forks[node] != kNoEnding; };
    for (const std::uint32_t node : places_where(nodes, places_.get(), has_ending)) {
      Ending& ending = endings_[node];
      join(Row{}, ending, rests_[rests_made_]);
      ending.band = 0;
      ending.rest = rests_made_++;
    }
  }

  // Finds for each row the earlier row and the fork that it is made of.
  KTOUR_INLINE void queue_forks(std::uint32_t tours) {
    Pending* __restrict const queue = queue_.get();
    const Links* __restrict const links = links_.get();
    queue[1] = {0, first_forks_[0]};
    for (std::uint32_t row = 1, end = 2; row < tours; ++row) {
      const Pending from = queue[row];
      const Links fork = links[from.fork];
      queue[end] = {from.row, fork.next};
      end += fork.next != kNoFork ? 1 : 0;
      queue[end] = {row, fork.inner};
      end += fork.inner != kNoFork ? 1 : 0;
    }
  }

  KTOUR_INLINE void take_forks(std::uint32_t tours, Row* __restrict rows) {
    const Pending* __restrict const queue = queue_.get();
    const Ending* __restrict const forks = forks_.get();
    join(Row{}, endings_[0], rows[0]);
    for (std::size_t row = 1; row < tours; ++row) {
      // Forks and their rests are read in no order, and are too many for a core's own cache.
      if (row + 2 * kAhead < tours) {
        __builtin_prefetch(&forks[queue[row + 2 * kAhead].fork]);
        __builtin_prefetch(&rests_[forks[queue[row + kAhead].fork].rest]);
        __builtin_prefetch(&rows[queue[row + kAhead].row]);
        __builtin_prefetch(&rows[row + 2 * kAhead], 1);
      }
      join(rows[queue[row].row], forks[queue[row].fork], rows[row]);
    }
  }

  static constexpr std::size_t kAhead = 12;

  std::array<Masks, kStride> masks_{};  // by place in a row

  // By place in a level.
  Scratch<Ending> endings_{Subtree::kWidestLevel + 1}, parent_endings_{Subtree::kWidestLevel + 1};
  Scratch<std::uint32_t> first_forks_{Subtree::kWidestLevel}, parent_first_forks_{Subtree::kWidestLevel};
  Scratch<std::uint32_t> places_{Subtree::kWidestLevel + 1};

  // Every fork is taken at least once, and no level has more nodes with a tour than there are tours.
  Scratch<Ending> forks_{kMostTails + 1};
  Scratch<Links> links_{kMostTails + 1};
  Scratch<Row> rests_{kMostTails * (kStride / kBand)};
  std::size_t next_fork_ = 0;
  std::uint32_t rests_made_ = 0;
  Scratch<Pending> queue_{kMostTails + 1};  // by the row that it makes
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
  run_with_isa(isa, [&](const auto& /*isa*/) KTOUR_INLINE_LAMBDA { writer.write(subtree, rows); });
}

}  // namespace

std::shared_ptr<std::uint8_t[]> write_tails(const Subtree& subtree, Isa isa) {
  std::shared_ptr<std::uint8_t[]> rows = allocate_rows(subtree.tours() * tail_stride(subtree));
  (tail_stride(subtree) == 32 ? write_rows<32> : write_rows<64>)(subtree, isa, rows.get());
  return rows;
}

}  // namespace ktour::search
