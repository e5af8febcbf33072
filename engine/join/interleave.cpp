#include "join/interleave.hpp"

#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ktour::join {
namespace {

constexpr int kSpliceStride = kMostLabels + kMostHalfMoves;

// A copy of fixed size is one load and one store. What it writes beyond a segment, the next segment overwrites.
template <int kBytes>
KTOUR_INLINE void copy_fixed(Label* to, const Label* from) {
  typedef Label Bytes __attribute__((vector_size(kBytes), aligned(1), may_alias));  // NOLINT: `using` drops `aligned`
  *reinterpret_cast<Bytes*>(to) = *reinterpret_cast<const Bytes*>(from);
}

template <int kBytes>
KTOUR_INLINE void splice_round(const Label* own, int own_length, const ArrangedGroup& second, int round, Label* out) {
  Label own_squares[kBytes];
  copy_fixed<kBytes>(own_squares, own);
  const std::uint8_t* const before = second.before[round].data();
#pragma GCC unroll 4
  for (int member = 0, size = second.size; member < size; ++member, out += kSpliceStride) {
    const std::size_t at = before[member];
    copy_fixed<kBytes>(out + at, own_squares);
    copy_fixed<kBytes>(out + at + own_length, &second.squares[member][at]);
  }
}

// Any CPU: a round at a time, for all of `second`.
KTOUR_INLINE void splice(const ArrangedGroup& first, int from, int to, const ArrangedGroup& second, Label* tails) {
  constexpr int kShort = 16;
  std::array<int, kMostRounds> longest{};
  for (int round = 0; round < second.rounds; ++round) {
    for (int member = 0; member < second.size; ++member) {
      longest[round] = std::max(longest[round], second.before[round + 1][member] - second.before[round][member]);
    }
  }
  for (int member = from; member < to; ++member, tails += second.size * kSpliceStride) {
    for (int round = 0; round < first.rounds; ++round) {
      const int at = first.before[round][member], length = first.before[round + 1][member] - at;
      const Label* const own = first.squares[member].data() + at;
      if (std::max(length, longest[round]) <= kShort) {
        splice_round<kShort>(own, length, second, round, tails + at);
      } else {
        splice_round<kMostHalfMoves>(own, length, second, round, tails + at);
      }
    }
  }
}

#ifdef __x86_64__
using EightWords = std::uint64_t __attribute__((vector_size(64)));

KTOUR_AVX512_VBMI inline EightWords bit_at_each(const std::uint8_t* eight) {
  const __m128i places = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(eight));
  return (EightWords{} + 1) << reinterpret_cast<EightWords>(_mm512_maskz_cvtepu8_epi64(0xFF, places));
}

KTOUR_AVX512_VBMI inline __m512i half_of_a_tail(const Label* squares) {
  return _mm512_castsi256_si512(_mm256_load_si256(reinterpret_cast<const __m256i*>(squares)));
}

// Deals the squares out, in their order, to the bytes of `tail` that `places` marks. Zen 4 makes the form that zeroes
// the other bytes wait for its register's last value, so `tail` should not be zero.
KTOUR_AVX512_VBMI inline __m512i deal(__m512i tail, std::uint64_t places, __m512i squares) {
  return _mm512_mask_expand_epi8(tail, places, squares);
}

// AVX-512: a word marks the steps that are the second half's, and two instructions deal out both halves. Each round
// adds a run of ones, moved up by the first half's squares so far. With segments of 2, 3 and of 1, 2 squares, the runs
// 001 and 110 move up by 2 and 5, to 11000100.
KTOUR_AVX512_VBMI void expand(const ArrangedGroup& first, int from, int to, const ArrangedGroup& second, Label* tails) {
  constexpr int kVectors = SolutionGroup::kMostMembers / 8;
  const int rounds = second.rounds, size = second.size, vectors = (size + 7) / 8;
  EightWords runs[kVectors][kMostRounds];
  for (int vector = 0; vector < vectors; ++vector) {
    for (int round = 0; round < rounds; ++round) {
      runs[vector][round] =
          bit_at_each(&second.before[round + 1][8 * vector]) - bit_at_each(&second.before[round][8 * vector]);
    }
  }
  for (int member = from; member < to; ++member) {
    alignas(64) std::array<std::uint64_t, SolutionGroup::kMostMembers> places;
    for (int vector = 0; vector < vectors; ++vector) {
      EightWords marks{};
      for (int round = 0; round < rounds; ++round) marks |= runs[vector][round] << first.before[round + 1][member];
      std::memcpy(&places[8 * vector], &marks, sizeof marks);
    }
    const __m512i own = half_of_a_tail(first.squares[member].data());
    for (int other = 0; other < size; ++other, tails += kMostLabels) {
      const __m512i theirs = half_of_a_tail(second.squares[other].data());
      _mm512_store_si512(tails, deal(deal(theirs, places[other], theirs), ~places[other], own));
    }
  }
}
#endif

}  // namespace

void ArrangedGroup::arrange(Isa isa, std::span<const HalfSolution> members, std::span<const DirectedSegment> segments) {
  assert(members.size() <= SolutionGroup::kMostMembers && segments.size() <= kMostRounds);
  size = static_cast<int>(members.size());
  rounds = static_cast<int>(segments.size());
  run_with_isa<Isa::avx2>(isa, [this, members, segments](auto /*isa*/) KTOUR_INLINE_LAMBDA {
    // Locals, because a store of a byte could change anything else, as far as the compiler knows.
    const std::span<const HalfSolution> from = members;
    auto* const to = squares.data();
    auto* const ends = before.data() + 1;
    const std::span<const DirectedSegment> order = segments;
    for (std::size_t member = 0; member < from.size(); ++member) {
      std::size_t filled = 0;
      for (std::size_t round = 0; round < order.size(); ++round) {
        const DirectedSegment segment = order[round];
        const std::size_t length = from[member].length(segment);
        copy_fixed<kMostHalfMoves>(&to[member][filled], from[member].begin(segment));
        ends[round][member] = static_cast<std::uint8_t>(filled += length);
      }
    }
  });
}

int tail_stride(Isa isa) { return isa >= Isa::avx512_vbmi ? kMostLabels : kSpliceStride; }

void interleave(Isa isa, const ArrangedGroup& first, int from, int to, const ArrangedGroup& second, Label* tails) {
#ifdef __x86_64__
  if (isa >= Isa::avx512_vbmi) return expand(first, from, to, second, tails);
#endif
  run_with_isa<Isa::avx2>(isa, [&](auto /*isa*/) KTOUR_INLINE_LAMBDA { splice(first, from, to, second, tails); });
}

}  // namespace ktour::join
