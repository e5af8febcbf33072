// Sets of squares, a bit each, in three shapes that the rules treat alike: one word, one word in each lane of a
// vector (so several positions at once), and many words (one position of a large board).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "base/base.hpp"

namespace ktour::search {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

using FourLanes = Word __attribute__((vector_size(32)));
using EightLanes = Word __attribute__((vector_size(64)));

// The widest vector that an instruction set has.
template <Isa kIsa>
using WidestLanes =
    std::conditional_t<kIsa == Isa::scalar, Word, std::conditional_t<kIsa == Isa::avx2, FourLanes, EightLanes>>;

constexpr Word bit(int index) {
  assert(0 <= index && index < kWordBits);
  return Word{1} << index;
}

// Drops the least member, if there is one. So it is empty just for sets of under two.
template <class Set>
KTOUR_INLINE Set without_first(Set set) {
  return set & (set - 1);
}

// The index of member number `n`, from 0.
inline int nth_of(Word set, int n) {
  assert(0 <= n && n < std::popcount(set));
  for (; n > 0; --n) set = without_first(set);
  return std::countr_zero(set);
}

// `set` where `test` is empty, else nothing.
inline Word if_empty(Word test, Word set) { return test == 0 ? set : 0; }

template <class Lanes>
KTOUR_INLINE Lanes if_empty(Lanes test, Lanes set) {
  return set & reinterpret_cast<Lanes>(test == 0);
}

template <int kWords>
struct ManyWords {
  std::array<Word, kWords> words{};

  template <class Operation>
  ManyWords with(const ManyWords& other, Operation operation) const {
    ManyWords result;
    for (int i = 0; i < kWords; ++i) result.words[i] = operation(words[i], other.words[i]);
    return result;
  }
  ManyWords operator&(const ManyWords& other) const {
    return with(other, [](Word a, Word b) { return a & b; });
  }
  ManyWords operator|(const ManyWords& other) const {
    return with(other, [](Word a, Word b) { return a | b; });
  }
  ManyWords operator~() const {
    return with(*this, [](Word a, Word /*same*/) { return ~a; });
  }

  ManyWords operator<<(int bits) const {
    assert(0 <= bits && bits < kWords * kWordBits);
    const int skip = bits / kWordBits, shift = bits % kWordBits;
    ManyWords result;
    Word carry = 0;
    for (int i = skip; i < kWords; ++i) {
      result.words[i] = words[i - skip] << shift | carry;
      carry = words[i - skip] >> 1 >> (kWordBits - 1 - shift);  // in two shifts, since one by 64 is undefined
    }
    return result;
  }

  ManyWords operator>>(int bits) const {
    assert(0 <= bits && bits < kWords * kWordBits);
    const int skip = bits / kWordBits, shift = bits % kWordBits;
    ManyWords result;
    Word carry = 0;
    for (int i = kWords - 1; i >= skip; --i) {
      result.words[i - skip] = words[i] >> shift | carry;
      carry = words[i] << 1 << (kWordBits - 1 - shift);
    }
    return result;
  }

  friend ManyWords without_first(ManyWords set) {
    const auto first = std::ranges::find_if(set.words, [](Word word) { return word != 0; });
    if (first != set.words.end()) *first &= *first - 1;
    return set;
  }

  friend ManyWords if_empty(const ManyWords& test, const ManyWords& set) {
    Word any = 0;
    for (const Word word : test.words) any |= word;
    return any == 0 ? set : ManyWords{};
  }
};

template <int kWords>
bool contains(const ManyWords<kWords>& set, int member) {
  return (set.words[static_cast<unsigned>(member) / kWordBits] >> (member & (kWordBits - 1)) & 1) != 0;
}

template <int kWords>
void flip(ManyWords<kWords>& set, int member) {
  set.words[static_cast<unsigned>(member) / kWordBits] ^= bit(member & (kWordBits - 1));
}

template <int kWords>
void insert(ManyWords<kWords>& set, int member) {
  set.words[static_cast<unsigned>(member) / kWordBits] |= bit(member & (kWordBits - 1));
}

template <int kWords, int kMore>
KTOUR_INLINE ManyWords<kWords> first_words(const ManyWords<kMore>& set) {
  static_assert(kWords <= kMore);
  ManyWords<kWords> part;
  std::copy_n(set.words.begin(), kWords, part.words.begin());
  return part;
}

// A stored set, in the shape that combines with the first argument.
template <class Lanes>
KTOUR_INLINE Word narrowed_like(const Lanes& /*other*/, Word set) {
  return set;
}

template <int kWords, int kMore>
KTOUR_INLINE ManyWords<kWords> narrowed_like(const ManyWords<kWords>& /*other*/, const ManyWords<kMore>& set) {
  return first_words<kWords>(set);
}

// A saturating counter for every square at once, bit-sliced: the squares counted at least once, twice and three times.
template <class Set>
struct BitCounts {
  Set once{}, twice{}, thrice{};

  KTOUR_INLINE static BitCounts of(const Set& a, const Set& b) { return {a | b, a & b, Set{}}; }

  KTOUR_INLINE BitCounts operator+(const BitCounts& other) const {
    const Set in_both = once & other.once, twice_in_one = twice | other.twice;
    return {once | other.once, in_both | twice_in_one, thrice | other.thrice | (in_both & twice_in_one)};
  }
};

}  // namespace ktour::search
