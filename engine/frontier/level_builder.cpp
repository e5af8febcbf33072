#include "frontier/level_builder.hpp"

#include <algorithm>
#include <utility>

namespace ktour::frontier {
namespace {

constexpr std::uint32_t kNone = PatternIndex::kNone;

// Scanning the flags of this many ranks takes as long as sorting one.
constexpr std::size_t kRanksPerSorted = 2048;

// Going through this many ranks in order takes as long as flagging one and finding it again.
constexpr std::size_t kRanksPerFlagged = 4;

// A dense bucket is several times as quick for each count, so it is chosen even if it takes half as much memory again.
bool is_better_dense(std::size_t states, std::size_t length, std::size_t limbs) {
  return 2 * length * limbs <= 3 * states * (limbs + 1);
}

// Turns a dense bucket's words into those of a sparse one. `any_limb` is 0 exactly at the ranks whose count is 0.
// `ranks` is scratch space, and may be the same array.
void make_sparse(std::uint32_t* words, std::size_t length, std::size_t limbs, const Limb* any_limb, Rank* ranks) {
  std::size_t states = 0;
  for (Rank rank = 0; rank < length; ++rank) {
    const bool is_state = any_limb[rank] != 0;
    ranks[states] = rank;
    states += is_state ? 1 : 0;
  }
  for (std::size_t limb = 0; limb < limbs; ++limb) {
    for (std::size_t i = 0; i < states; ++i) words[limb * states + i] = words[limb * length + ranks[i]];
  }
  std::copy_backward(words, words + limbs * states, words + (limbs + 1) * states);
  std::copy_n(ranks, states, words);
}

}  // namespace

LevelBuilder::LevelBuilder(MemoryPool& pool, const Pairings& pairings, Isa isa, std::size_t most_ranks)
    : rewirer_(pool, pairings),
      isa_(isa),
      most_ranks_(most_ranks),
      index_(pool),
      inflows_(pool),
      firsts_(pool),
      ranks_(pool),
      seen_words_(pool),
      sums_(&pool),
      seen_(&pool),
      wide_(pool) {}

void LevelBuilder::advance(const StarStep& step, const Sieve& sieve, std::span<const Bucket> partition,
                           TablePart& out) {
  partition_ = partition;
  run_with_isa<Isa::avx2>(isa_, [&](auto /*isa*/) {
    find_inflows(step, sieve);
    for (const std::uint32_t first : std::span(firsts_.data(), new_buckets_)) merge(first, out);
  });
}

void LevelBuilder::find_inflows(const StarStep& step, const Sieve& sieve) {
  std::size_t most = 0;
  for (const Bucket& bucket : partition_) most += std::popcount(step.within_limits(bucket.pattern));
  Inflow* const inflows = inflows_.room_for(most);
  std::uint32_t count = 0;
  for (std::uint32_t source = 0; source < partition_.size(); ++source) {
    const Bucket& bucket = partition_[source];
    __builtin_prefetch(bucket.words);
    __builtin_prefetch(bucket.limb(0));
    step.for_each_choice(bucket.pattern, [&](const StarChoice&, Pattern to, Rewiring rewiring) {
      if (sieve.weight(to) > 0) inflows[count++] = {to, rewiring, source, kNone};
    });
  }

  index_.clear(count);
  std::uint32_t* const firsts = firsts_.room_for(count);
  new_buckets_ = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    std::uint32_t& first = index_.find(inflows[i].to, [&](std::uint32_t other) { return inflows[other].to; });
    if (first == kNone) {
      firsts[new_buckets_++] = first = i;
    } else {
      inflows[i].next = std::exchange(inflows[first].next, i);
    }
  }
}

template <class Visit>
void LevelBuilder::for_each_inflow(std::uint32_t first, const Visit& visit) const {
  for (std::uint32_t i = first; i != kNone; i = inflows_.data()[i].next) {
    visit(partition_[inflows_.data()[i].source], inflows_.data()[i].rewiring);
  }
}

// Adds one limb of every inflowing count to the sum at place_of(its new rank). States that close a cycle too early go
// to one spare sum at the end, which is dropped.
template <class PlaceOf>
void LevelBuilder::add_limbs(std::uint32_t first, std::uint32_t limb, const PlaceOf& place_of) {
  std::uint64_t* const sums = sums_.data();
  for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) {
    if (limb >= source.limbs) return;
    const Limb* const counts = source.limb(limb);
    const Limb higher_limbs = source.limbs - 1;
    rewirer_.rewire_bucket(source, rewiring, [=](std::size_t i, std::size_t rank) {
      const Limb count = counts[i];
      sums[place_of(rank, (count | higher_limbs) != 0)] += count;
    });
  });
}

// Moves the low limb of each sum into `row`. Leaves the carries in the sums, and returns whether there are any.
template <class PlaceOf>
bool LevelBuilder::take_limbs(Limb* row, std::size_t length, const PlaceOf& place_of) {
  std::uint64_t* const sums = sums_.data();
  std::uint64_t carries = 0;
  for (std::size_t i = 0; i < length; ++i) {
    std::uint64_t& sum = sums[place_of(i)];
    row[i] = static_cast<Limb>(sum);
    carries |= sum >>= kLimbBits;
  }
  return carries != 0;
}

// Lists the flagged ranks in ranks_, clears their flags, and returns their number. Neither loop branches on a single
// word or bit, as the processor could not predict that.
std::size_t LevelBuilder::take_seen_ranks(Rank limit) {
  constexpr int kAtOnce = 4;
  std::uint64_t* const seen = seen_.data();
  seen[limit / 64] &= ~(std::uint64_t{1} << limit % 64);
  std::uint32_t* const words = seen_words_.room_for(limit / 64 + 1);
  std::size_t word_count = 0;
  for (std::uint32_t word = 0; word <= limit / 64; ++word) {
    words[word_count] = word;
    word_count += seen[word] != 0 ? 1 : 0;
  }
  Rank* end = ranks_.data();
  for (const std::uint32_t word : std::span(words, word_count)) {
    std::uint64_t bits = std::exchange(seen[word], 0);
    Rank* next = std::exchange(end, end + std::popcount(bits));
    do {
      for (int i = 0; i < kAtOnce; ++i, bits &= bits - 1) *next++ = 64 * word + std::countr_zero(bits);
    } while (bits != 0);
  }
  return end - ranks_.data();
}

// Lists the distinct ranks that flow in, in ranks_, and returns their number.
std::size_t LevelBuilder::sort_ranks(std::uint32_t first, Rank limit) {
  Rank* end = ranks_.data();
  for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) {
    rewirer_.rewire_bucket(source, rewiring, [&](std::size_t, std::size_t rank) {
      if (rank != limit) *end++ = static_cast<Rank>(rank);
    });
  });
  std::sort(ranks_.data(), end);
  return std::unique(ranks_.data(), end) - ranks_.data();
}

void LevelBuilder::merge(std::uint32_t first, TablePart& out) {
  const Inflow& inflow = inflows_.data()[first];
  const Pattern pattern = inflow.to;
  if (inflow.next == kNone && inflow.rewiring.kind == RewiringKind::keep) {
    const Bucket& only = partition_[inflow.source];
    std::copy_n(only.words, only.word_count(), out.room_for(only.word_count()));
    return out.add(pattern, only.states, only.limbs, only.is_dense);
  }
  std::size_t arriving = 0;
  std::uint32_t source_limbs = 0;
  int most_ends = pattern.ends();
  for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) {
    arriving += source.length();
    source_limbs = std::max<std::uint32_t>(source_limbs, source.limbs);
    most_ends = std::max<int>(most_ends, rewiring.ends);
  });
  if (most_ends > kMostEnds) [[unlikely]] {
    for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) { wide_.add(source, rewiring); });
    wide_.write(pattern, out);
  } else if (pairings_of(pattern.ends()) <= std::min(most_ranks_, arriving * kRanksPerFlagged)) {
    merge_all_ranks(first, source_limbs, out);
  } else {
    merge_some_ranks(first, source_limbs, arriving, out);
  }
}

// Builds a dense bucket, and makes it sparse if it turns out to have few states.
void LevelBuilder::merge_all_ranks(std::uint32_t first, std::uint32_t source_limbs, TablePart& out) {
  const Pattern pattern = inflows_.data()[first].to;
  const std::size_t length = pairings_of(pattern.ends());
  if (sums_.size() <= length) sums_.resize(length + 1);
  std::uint32_t* words = out.room_for(length * source_limbs);
  std::uint32_t limbs = 0;
  for (bool has_carry = false; limbs < source_limbs || has_carry; ++limbs) {
    if (limbs == source_limbs) words = out.more_room(length * limbs, length);
    add_limbs(first, limbs, [](std::size_t rank, bool) { return rank; });
    has_carry = take_limbs(words + limbs * length, length, [](std::size_t rank) { return rank; });
  }
  sums_[length] = 0;

  Rank* const scratch = ranks_.room_for(length);
  const Limb* any_limb = words;
  for (std::size_t limb = 1; limb < limbs; ++limb, any_limb = scratch) {
    std::transform(any_limb, any_limb + length, words + limb * length, scratch, std::bit_or());
  }
  std::uint32_t states = 0;
  for (std::size_t rank = 0; rank < length; ++rank) states += any_limb[rank] != 0 ? 1 : 0;
  if (states == 0) return;
  const bool is_dense = is_better_dense(states, length, limbs);
  if (!is_dense) make_sparse(words, length, limbs, any_limb, scratch);
  out.add(pattern, states, limbs, is_dense);
}

// Builds a sparse bucket. Its sums are indexed by rank or, if a few states are spread over very many ranks, by position
// among the sorted ranks.
void LevelBuilder::merge_some_ranks(std::uint32_t first, std::uint32_t source_limbs, std::size_t arriving,
                                    TablePart& out) {
  constexpr std::size_t kSpareRanks = 4;  // take_seen_ranks writes past the end
  const Pattern pattern = inflows_.data()[first].to;
  const Rank limit = pairings_of(pattern.ends());
  const bool by_rank = limit <= std::min(most_ranks_, arriving * kRanksPerSorted);
  const std::size_t places = (by_rank ? limit : arriving) + 1;
  if (sums_.size() < places) sums_.resize(places);
  if (by_rank && seen_.size() <= limit / 64) seen_.resize(limit / 64 + 1);
  const Rank* const ranks = ranks_.room_for(std::min(arriving, places) + kSpareRanks);

  std::size_t states = 0;
  if (by_rank) {
    add_limbs(first, 0, [seen = seen_.data()](std::size_t rank, bool is_state) {
      seen[rank / 64] |= std::uint64_t{is_state} << rank % 64;
      return rank;
    });
    states = take_seen_ranks(limit);
  } else {
    states = sort_ranks(first, limit);
  }

  std::uint32_t* words = out.room_for(states * (source_limbs + 1));
  std::copy_n(ranks, states, words);
  std::uint32_t limbs = 0;
  for (bool has_carry = false; limbs < source_limbs || has_carry; ++limbs) {
    if (limbs == source_limbs) words = out.more_room(states * (limbs + 1), states);
    if (!by_rank) {
      add_limbs(first, limbs,
                [&](std::size_t rank, bool) { return std::lower_bound(ranks, ranks + states, rank) - ranks; });
    } else if (limbs > 0) {
      add_limbs(first, limbs, [](std::size_t rank, bool) { return rank; });
    }
    has_carry = take_limbs(words + (limbs + 1) * states, states, [&](std::size_t i) { return by_rank ? ranks[i] : i; });
  }
  sums_[by_rank ? limit : states] = 0;
  if (states > 0) out.add(pattern, static_cast<std::uint32_t>(states), limbs);
}

}  // namespace ktour::frontier
