#include "frontier/wide_buckets.hpp"

#include <algorithm>
#include <optional>

namespace ktour::frontier {
namespace {

std::uint64_t end_bit(int end) { return std::uint64_t{1} << end; }
int top_end(std::uint64_t ends) { return static_cast<int>(std::bit_width(ends)) - 1; }

void pair_up(EndMates& mates, int a, int b) {
  mates[a] = static_cast<std::uint8_t>(b);
  mates[b] = static_cast<std::uint8_t>(a);
}

// As pairings.hpp defines it.
std::uint64_t rank_of_mates(int ends, const EndMates& mates) {
  std::uint64_t rank = 0;
  for (std::uint64_t left = end_bit(ends) - 1; left != 0; ends -= 2) {
    const int top = top_end(left);
    rank = rank * (ends - 1) + std::popcount(left & (end_bit(mates[top]) - 1));
    left ^= end_bit(top) | end_bit(mates[top]);
  }
  return rank;
}

// Nothing if it closes a cycle.
std::optional<EndMates> rewired(EndMates mates, Rewiring rewiring) {
  using enum RewiringKind;
  const int a = rewiring.a, b = rewiring.b;
  if (rewiring.kind == link) {
    if (mates[a] == b) return std::nullopt;
    pair_up(mates, mates[a], mates[b]);
  }
  EndMates next{};
  for (int end = 0; end < rewiring.ends; ++end) {
    if (rewiring.kind == link && (end == a || end == b)) continue;
    pair_up(next, rewiring.renumbered(end), rewiring.renumbered(mates[end]));
  }
  if (rewiring.kind == open) pair_up(next, a, b);
  return next;
}

}  // namespace

std::uint32_t count_limbs(const Bucket& bucket) { return bucket.limbs - (is_wide(bucket.pattern) ? 1 : 0); }

EndMates mates_of(const Bucket& bucket, std::size_t state) {
  std::uint64_t rank = bucket.is_dense ? state : bucket.ranks()[state];
  if (is_wide(bucket.pattern)) rank |= std::uint64_t{bucket.limb(bucket.limbs - 1)[state]} << kLimbBits;
  return mates_of(bucket.pattern.ends(), rank);
}

EndMates mates_of(int ends, std::uint64_t rank) {
  const int pairs = ends / 2;
  std::array<int, kMostSlots / 2> partners{};  // the digits of the rank, the lowest first
  for (int pair = 0; pair < pairs; rank /= 2 * pair + 1, ++pair)
    partners[pair] = static_cast<int>(rank % (2 * pair + 1));
  EndMates mates{};
  std::uint64_t left = end_bit(2 * pairs) - 1;
  for (int pair = pairs - 1; pair >= 0; --pair) {
    std::uint64_t from_partner = left;
    for (int skipped = 0; skipped < partners[pair]; ++skipped) from_partner &= from_partner - 1;
    const int top = top_end(left), partner = std::countr_zero(from_partner);
    pair_up(mates, top, partner);
    left ^= end_bit(top) | end_bit(partner);
  }
  return mates;
}

bool form_one_loop(int ends, const EndMates& one, const EndMates& other) {
  int passed = 2;
  for (int at = other[one[0]]; at != 0; at = other[one[at]]) passed += 2;
  return passed >= ends;
}

void WideMerger::add(const Bucket& source, Rewiring rewiring) {
  most_limbs_ = std::max(most_limbs_, count_limbs(source));
  for (std::size_t state = 0; state < source.length(); ++state) {
    if (const auto mates = rewired(mates_of(source, state), rewiring)) {
      inflows_.push_back({rank_of_mates(rewiring.ends_after(), *mates), &source, state});
    }
  }
}

void WideMerger::write(Pattern pattern, TablePart& out) {
  std::ranges::sort(inflows_, {}, &WideInflow::rank);
  const auto is_first = [&](std::size_t i) { return i == 0 || inflows_[i].rank != inflows_[i - 1].rank; };
  std::size_t size = 0;
  for (std::size_t i = 0; i < inflows_.size(); ++i) size += is_first(i) ? 1 : 0;

  // The rows are the low ranks, the limbs, one more limb for the last carry, and the high ranks.
  const std::uint32_t limbs = std::exchange(most_limbs_, 0);
  if (size == 0) return;
  std::uint32_t* const words = out.room_for(size * (limbs + 3));
  const auto row = [&](std::size_t number) { return words + number * size; };
  bool has_carry = false;
  for (std::size_t first = 0, last = 0, state = 0; state < size; first = last, ++state) {
    for (++last; last < inflows_.size() && !is_first(last);) ++last;
    std::uint64_t sum = 0;
    for (std::uint32_t limb = 0; limb < limbs; ++limb, sum >>= kLimbBits) {
      for (const WideInflow& inflow : std::span(inflows_).subspan(first, last - first)) {
        if (limb < count_limbs(*inflow.source)) sum += inflow.source->limb(limb)[inflow.state];
      }
      row(1 + limb)[state] = static_cast<Limb>(sum);
    }
    has_carry = has_carry || sum != 0;
    row(0)[state] = static_cast<Rank>(inflows_[first].rank);
    row(1 + limbs)[state] = static_cast<Limb>(sum);
    row(2 + limbs)[state] = static_cast<Rank>(inflows_[first].rank >> kLimbBits);
  }
  if (!has_carry) std::copy_n(row(2 + limbs), size, row(1 + limbs));
  out.add(pattern, static_cast<std::uint32_t>(size), limbs + (has_carry ? 1 : 0) + (is_wide(pattern) ? 1 : 0));
  inflows_.clear();
}

}  // namespace ktour::frontier
