#include "frontier/level_builder.hpp"

#include <algorithm>
#include <utility>

#include "frontier/rewire.hpp"
#include "frontier/vectors.hpp"

namespace ktour::frontier {
namespace {

constexpr std::uint32_t kNone = PatternIndex::kNone;

// Scanning the flags of this many ranks takes as long as sorting one.
constexpr std::size_t kRanksPerSorted = 1024;

}  // namespace

LevelBuilder::LevelBuilder(MemoryPool& pool, const Pairings& pairings, Isa isa, std::size_t most_ranks)
    : pairings_(pairings),
      isa_(isa),
      most_ranks_(most_ranks),
      index_(pool),
      inflows_(pool),
      firsts_(pool),
      ranks_(pool),
      sums_(&pool),
      seen_(&pool),
      wide_(pool) {}

PartitionKey LevelBuilder::key_for(const StarStep& step) {
  return [untouched = ~(step.touched | step.parity)](Pattern pattern) {
    return Pattern{pattern.ones & untouched, pattern.twos & untouched};
  };
}

void LevelBuilder::advance(const StarStep& step, std::span<const Bucket> partition, TablePart& out) {
  partition_ = partition;
  run_with_isa<Isa::avx2>(isa_, [&]<class Tag>(Tag) {
    find_inflows(step);
    for (const std::uint32_t first : std::span(firsts_.data(), new_buckets_)) merge<Tag>(first, out);
  });
}

void LevelBuilder::find_inflows(const StarStep& step) {
  std::size_t most = 0;
  for (const Bucket& bucket : partition_) most += std::popcount(step.within_limits(bucket.pattern));
  Inflow* const inflows = inflows_.room_for(most);
  std::uint32_t count = 0;
  for (std::uint32_t source = 0; source < partition_.size(); ++source) {
    const Bucket& bucket = partition_[source];
    __builtin_prefetch(bucket.ranks());
    __builtin_prefetch(bucket.limb(0));
    step.for_each_choice(bucket.pattern, [&](const StarChoice&, Pattern to, Rewiring rewiring) {
      inflows[count++] = {to, rewiring, source, kNone};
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

template <class PlaceOf>
void LevelBuilder::add_limbs(std::uint32_t first, std::uint32_t limb, const PlaceOf& place_of) {
  std::uint64_t* const sums = sums_.data();
  for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) {
    if (limb >= source.limbs) return;
    const Limb* const counts = source.limb(limb);
    rewire_all(pairings_, rewiring, source.ranks(), source.size,
               [=](std::size_t i, Rank rank) { sums[place_of(rank)] += counts[i]; });
  });
}

template <class Tag>
std::size_t LevelBuilder::take_seen_ranks(Rank limit) {
  seen_[limit] = 0;
  Rank* const ranks = ranks_.data();
  std::uint8_t* const seen = seen_.data();
  std::size_t size = 0;
  for (Rank base = 0; base < limit; base += kFlagsAtOnce) {
    for (std::uint64_t bits = take_flags(Tag(), seen + base); bits != 0; bits &= bits - 1) {
      ranks[size++] = base + std::countr_zero(bits);
    }
  }
  return size;
}

std::size_t LevelBuilder::sort_ranks(std::uint32_t first, Rank limit) {
  Rank* end = ranks_.data();
  for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) {
    rewire_all(pairings_, rewiring, source.ranks(), source.size, [&](std::size_t, Rank rank) {
      if (rank != limit) *end++ = rank;
    });
  });
  std::sort(ranks_.data(), end);
  return std::unique(ranks_.data(), end) - ranks_.data();
}

template <class Tag>
void LevelBuilder::merge(std::uint32_t first, TablePart& out) {
  const Pattern pattern = inflows_.data()[first].to;
  std::size_t arriving = 0;
  std::uint32_t source_limbs = 0;
  int most_ends = pattern.ends();
  for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) {
    arriving += source.size;
    source_limbs = std::max(source_limbs, source.limbs);
    most_ends = std::max<int>(most_ends, rewiring.ends);
  });
  if (most_ends > kMostEnds) [[unlikely]] {
    for_each_inflow(first, [&](const Bucket& source, Rewiring rewiring) { wide_.add(source, rewiring); });
    return wide_.write(pattern, out);
  }
  const Rank limit = pairings_of(pattern.ends());

  // Sums are indexed by rank, unless a few states are spread over very many ranks: then by position among the sorted
  // ranks. States that close a cycle too early are added to one spare sum at the end, which is dropped.
  const bool by_rank = limit <= std::min(most_ranks_, arriving * kRanksPerSorted);
  const std::size_t places = (by_rank ? limit : arriving) + 1;
  if (sums_.size() < places) sums_.resize(places);
  if (by_rank && seen_.size() < places + kFlagsAtOnce) seen_.resize(places + kFlagsAtOnce);
  const Rank* const ranks = ranks_.room_for(std::min(arriving, places));
  std::uint64_t* const sums = sums_.data();

  std::size_t size = 0;
  if (by_rank) {
    add_limbs(first, 0, [seen = seen_.data()](Rank rank) {
      seen[rank] = UINT8_MAX;
      return rank;
    });
    size = take_seen_ranks<Tag>(limit);
  } else {
    size = sort_ranks(first, limit);
  }

  // Each round adds up one limb, writes it out, and leaves the carries in the sums.
  std::uint32_t* const words = out.room_for(size * (source_limbs + 2));
  std::copy_n(ranks, size, words);
  std::uint32_t limbs = 0;
  for (std::uint64_t carries = 0; limbs < source_limbs || carries != 0; ++limbs) {
    if (!by_rank) {
      add_limbs(first, limbs, [&](Rank rank) { return std::lower_bound(ranks, ranks + size, rank) - ranks; });
    } else if (limbs > 0) {
      add_limbs(first, limbs, [](Rank rank) { return rank; });
    }
    Limb* const counts = words + (limbs + 1) * size;
    carries = 0;
    for (std::size_t i = 0; i < size; ++i) {
      std::uint64_t& sum = sums[by_rank ? ranks[i] : i];
      counts[i] = static_cast<Limb>(sum);
      carries |= sum >>= kLimbBits;
    }
  }
  sums[by_rank ? limit : size] = 0;
  if (size > 0) out.add(pattern, static_cast<std::uint32_t>(size), limbs);
}

}  // namespace ktour::frontier
