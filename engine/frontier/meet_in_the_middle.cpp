#include "frontier/meet_in_the_middle.hpp"

#include <algorithm>
#include <numeric>

#include "frontier/dense_meet.hpp"

namespace ktour::frontier {
namespace {

// meet_densely goes through this many ranks in the time that meet_ends takes for one near state.
constexpr std::size_t kRanksPerSparseState = 24;

// With so few ends, whether two pairings form one loop is looked up.
constexpr int kMostEndsToLookUp = 6;
constexpr std::size_t kFewRanks = 16;
using LoopMasks = std::array<std::array<std::array<std::uint64_t, kFewRanks>, kFewRanks>, kMostEndsToLookUp / 2 + 1>;

const LoopMasks& loop_masks() {
  static const LoopMasks masks = [] {
    LoopMasks made{};
    for (int ends = 0; ends <= kMostEndsToLookUp; ends += 2) {
      for (Rank a = 0; a < pairings_of(ends); ++a) {
        for (Rank b = 0; b < pairings_of(ends); ++b)
          made[ends / 2][a][b] = form_one_loop(ends, mates_of(ends, a), mates_of(ends, b)) ? UINT64_MAX : 0;
      }
    }
    return made;
  }();
  return masks;
}

}  // namespace

Seam::Seam(const std::map<Vertex, int>& near_slots, const std::map<Vertex, int>& far_slots) {
  for (const auto& [vertex, near] : near_slots) {
    const int far = far_slots.at(vertex);
    slots_.emplace_back(near, far);
    near_ |= Slots{1} << near;
    for (unsigned byte = 0; byte < 256; ++byte) to_near_[far / 8][byte] |= ((byte >> (far % 8)) & 1) << near;
  }
  std::ranges::sort(slots_);
}

Pattern Seam::match(Pattern far) const {
  const auto to_near = [&](Slots slots) {
    Slots near = 0;
    for (std::size_t byte = 0; byte < sizeof(Slots); ++byte) near |= to_near_[byte][(slots >> (8 * byte)) & 0xFF];
    return near;
  };
  return {to_near(far.ones), near_ & ~to_near(far.ones | far.twos)};
}

// Each end in turn moves down to its place, in the order of the near slots. Mostly it is there already.
void Seam::renumber(const Rewirer& rewirer, Pattern far, std::span<Rank> ranks) const {
  const auto ends = static_cast<std::uint8_t>(far.ends());
  std::uint8_t placed = 0;
  for (const auto& [near_slot, far_slot] : slots_) {
    if (far.degree(far_slot) != 1) continue;
    const auto end = static_cast<std::uint8_t>(placed + far.end_at(Slots{1} << far_slot));
    far.ones ^= Slots{1} << far_slot;
    if (end != placed) {
      rewirer.rewire_block(ranks.data(), {0, ranks.size(), {RewiringKind::extend, ends, end, placed}},
                           pairings_of(ends),
                           [ranks](std::size_t i, std::size_t rank) { ranks[i] = static_cast<Rank>(rank); });
    }
    ++placed;
  }
}

EndMates Seam::renumbered(Pattern far, const EndMates& mates) const {
  EndMates near_end{}, near_mates{};
  std::uint8_t ends = 0;
  for (const auto& [near_slot, far_slot] : slots_) {
    if (far.degree(far_slot) == 1) near_end[far.end_at(Slots{1} << far_slot)] = ends++;
  }
  for (int end = 0; end < ends; ++end) near_mates[near_end[end]] = near_end[mates[end]];
  return near_mates;
}

MeetInTheMiddle::MeetInTheMiddle(MemoryPool& pool, const Pairings& pairings, Isa isa)
    : pool_(pool),
      pairings_(pairings),
      rewirer_(pool, pairings),
      isa_(isa),
      index_(pool),
      all_ranks_(&pool),
      by_rank_(pool) {
  for (int ends = 0; ends <= kMostEnds; ends += 2)
    scratch_.push_back({RawArray<Rank>(pool), RawArray<std::uint64_t>(pool)});
}

void MeetInTheMiddle::meet(const Seam& seam, std::span<const Bucket> near, std::span<const Bucket> far, bool one_table,
                           const Sieve& sieve, const std::function<void(Pattern)>& after_each) {
  const auto pattern_of = [&](std::uint32_t i) { return near[i].pattern; };
  index_.clear(near.size());
  for (std::uint32_t i = 0; i < near.size(); ++i) index_.find(near[i].pattern, pattern_of) = i;
  run_with_isa<Isa::avx2>(isa_, [&](auto /*isa*/) {
    for (const Bucket& bucket : far) {
      const Pattern match = seam.match(bucket.pattern);
      const std::uint32_t found = index_.find(match, pattern_of);
      if (found == PatternIndex::kNone) continue;
      near_ = &near[found];
      // Of a pair and its mirror image, only the one with the smaller near bucket is counted, as that is quicker.
      const bool has_image = one_table && match != bucket.pattern;
      if (has_image && std::pair(near_->states, match.bits()) > std::pair(bucket.states, bucket.pattern.bits()))
        continue;
      meet_buckets(seam, bucket, (has_image ? 2 : 1) * sieve.weight(match));
      if (after_each) after_each(bucket.pattern);
    }
  });
}

void MeetInTheMiddle::meet_buckets(const Seam& seam, const Bucket& far, unsigned copies) {
  columns_.resize(std::max<std::size_t>(columns_.size(), near_->limbs + far.limbs + 2));
  if (is_wide(far.pattern)) return meet_wide(seam, far, copies);
  const int ends = far.pattern.ends();
  assert(ends == near_->pattern.ends());
  if (const std::size_t had = all_ranks_.size(); (near_->is_dense || far.is_dense) && had < pairings_of(ends)) {
    all_ranks_.resize(pairings_of(ends));
    std::iota(all_ranks_.data() + had, all_ranks_.data() + all_ranks_.size(), static_cast<Rank>(had));
  }
  const auto ranks_of = [&](const Bucket& bucket) { return bucket.is_dense ? all_ranks_.data() : bucket.ranks(); };
  near_ranks_ = ranks_of(*near_);
  const std::size_t length = far.length();
  Rank* const ranks = scratch_[ends / 2].ranks.room_for(length);
  std::uint64_t* const counts = scratch_[ends / 2].counts.room_for(length);
  std::copy_n(ranks_of(far), length, ranks);
  seam.renumber(rewirer_, far.pattern, {ranks, length});

  for (std::uint32_t limb = 0; limb < far.limbs; ++limb) {
    std::copy_n(far.limb(limb), length, counts);
    products_.assign(near_->limbs, 0);
    meet_ends<kMostEnds>(ends, 0, near_->length(), 0, {ranks, counts, length});
    for (std::uint32_t place = 0; place < near_->limbs; ++place) add_product(limb + place, products_[place] * copies);
  }
}

void MeetInTheMiddle::add_product(std::size_t column, LimbProduct product) {
  columns_[column] += static_cast<std::uint64_t>(product);
  columns_[column + 2] += product >> (2 * kLimbBits);
}

void MeetInTheMiddle::meet_wide(const Seam& seam, const Bucket& far, unsigned copies) {
  std::pmr::vector<EndMates> near_mates(near_->states, &pool_);
  for (std::size_t i = 0; i < near_->states; ++i) near_mates[i] = mates_of(*near_, i);
  const std::uint32_t near_limbs = count_limbs(*near_), far_limbs = count_limbs(far);
  for (std::size_t state = 0; state < far.states; ++state) {
    const EndMates mates = seam.renumbered(far.pattern, mates_of(far, state));
    products_.assign(near_limbs, 0);
    for (std::size_t i = 0; i < near_->states; ++i) {
      if (!form_one_loop(far.pattern.ends(), mates, near_mates[i])) continue;
      for (std::uint32_t place = 0; place < near_limbs; ++place) products_[place] += near_->limb(place)[i];
    }
    for (std::uint32_t limb = 0; limb < far_limbs; ++limb) {
      for (std::uint32_t place = 0; place < near_limbs; ++place) {
        add_product(limb + place, products_[place] * far.limb(limb)[state] * copies);
      }
    }
  }
}

// Adds to products_ for the near states from `first` to `last`. They differ only in how their lowest `ends` ends pair
// up, and `base` is the part of the rank that they share.
template <int kEnds>
void MeetInTheMiddle::meet_ends(int ends, std::size_t first, std::size_t last, Rank base, Partners partners) {
  if constexpr (kEnds == kMostEndsToLookUp) {
    multiply(ends, first, last, base, partners);
  } else {
    if constexpr (kEnds <= kMostDenseEnds) {
      const bool are_many = std::min(last - first, 4 * partners.size) * kRanksPerSparseState >= pairings_of(kEnds);
      if (ends == kEnds && are_many) return meet_densely<kEnds>(first, last, base, partners);
    }
    const Rank* const ranks = near_ranks_;
    const Rank each = pairings_of(kEnds - 2);
    while (first < last) {
      std::size_t next = last;
      Rank inner_base = base;
      Partners linked = partners;
      if (ends == kEnds) {
        const Rank partner = (ranks[first] - base) / each;
        inner_base += partner * each;
        for (next = first + 1; next < last && ranks[next] < inner_base + each;) ++next;
        linked = link(kEnds, static_cast<int>(partner), partners);
      }
      if (linked.size > 0) meet_ends<kEnds - 2>(std::min(ends, kEnds - 2), first, next, inner_base, linked);
      first = next;
    }
  }
}

template <int kEnds>
void MeetInTheMiddle::meet_densely(std::size_t first, std::size_t last, Rank base, Partners partners) {
  constexpr Rank kRanks = pairings_of(kEnds);
  std::uint64_t* const fitting = by_rank_.room_for(2 * kRanks);
  if (partners.ranks != nullptr) {
    std::uint64_t* const counts = fitting + kRanks;
    std::fill_n(counts, kRanks, 0);
    for (std::size_t i = 0; i < partners.size; ++i) counts[partners.ranks[i]] += partners.counts[i];
    partners.counts = counts;
  }
  add_up_fitting<kEnds>(partners.counts, fitting);
  for (std::uint32_t place = 0; place < near_->limbs; ++place) {
    const Limb* const limbs = near_->limb(place);
    LimbProduct product = 0;
    for (std::size_t i = first; i < last; ++i) product += LimbProduct{fitting[near_ranks_[i] - base]} * limbs[i];
    products_[place] += product;
  }
}

// Links the top end to `end` in each of the partners, and drops those in which that closes a loop.
MeetInTheMiddle::Partners MeetInTheMiddle::link(int ends, int end, Partners partners) {
  const auto for_each_linked = [&](const auto& visit) {
    const auto [ranks, counts, size] = partners;
    if (ends > pairings_.tabulated()) {
      for (Rank i = 0; i < size; ++i) visit(pairings_.link(ends, end, ranks != nullptr ? ranks[i] : i), counts[i]);
    } else if (const Rank* const table = pairings_.link_table(ends, end); ranks != nullptr) {
      for (std::size_t i = 0; i < size; ++i) visit(table[ranks[i]], counts[i]);
    } else {
      for (std::size_t i = 0; i < size; ++i) visit(table[i], counts[i]);
    }
  };

  const Rank limit = pairings_of(ends - 2);
  LinkBuffers& scratch = scratch_[ends / 2 - 1];
  std::uint64_t* const counts = scratch.counts.room_for(std::min<std::size_t>(limit, partners.size) + kFewRanks);
  if (partners.size >= limit || ends - 2 == kMostEndsToLookUp) {
    std::fill_n(counts, limit + 1, 0);
    for_each_linked([=](Rank rank, std::uint64_t count) { counts[rank] += count; });
    return {nullptr, counts, limit};
  }
  Rank* const ranks = scratch.ranks.room_for(partners.size);
  std::size_t size = 0;
  for_each_linked([&](Rank rank, std::uint64_t count) {
    ranks[size] = rank;
    counts[size] = count;
    size += rank != limit ? 1 : 0;
  });
  return {ranks, counts, size};
}

void MeetInTheMiddle::multiply(int ends, std::size_t first, std::size_t last, Rank base, Partners partners) {
  assert(ends <= kMostEndsToLookUp && partners.size <= kFewRanks);
  std::array<std::uint64_t, kFewRanks> counts{};
  if (partners.ranks == nullptr) {
    std::copy_n(partners.counts, kFewRanks, counts.begin());
  } else {
    for (std::size_t i = 0; i < partners.size; ++i) counts[partners.ranks[i]] = partners.counts[i];
  }
  const auto& masks = loop_masks()[ends / 2];
  for (std::uint32_t place = 0; place < near_->limbs; ++place) {
    const Limb* const limbs = near_->limb(place);
    LimbProduct product = 0;
    for (std::size_t i = first; i < last; ++i) {
      const auto& mask = masks[near_ranks_[i] - base];
      std::uint64_t fitting = 0;
      for (std::size_t rank = 0; rank < kFewRanks; ++rank) fitting += counts[rank] & mask[rank];
      product += LimbProduct{fitting} * limbs[i];
    }
    products_[place] += product;
  }
}

mpz_class MeetInTheMiddle::take_sum() {
  mpz_class sum;
  for (; !columns_.empty(); columns_.pop_back()) {
    mpz_class column;
    mpz_import(column.get_mpz_t(), 1, 1, sizeof(LimbProduct), 0, 0, &columns_.back());
    sum = (sum << kLimbBits) + column;
  }
  return sum;
}

}  // namespace ktour::frontier
