// Arithmetic on 1,024 small numbers at once. Each has a *lane*, and a *plane* holds one bit of every lane. A number is
// then a few planes, and adding is what an adder's gates do: AND, OR and XOR. So one body serves every instruction set.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "base/dispatch.hpp"
#include "board/statistic.hpp"

namespace ktour::census {

// The order of a listing with conditions depends on this.
inline constexpr int kLanes = 1024, kPlaneWords = kLanes / 64;

struct alignas(64) Plane {
  std::array<std::uint64_t, kPlaneWords> words;

  void set(unsigned lane) { words[lane / 64] |= std::uint64_t{1} << lane % 64; }
  bool has(unsigned lane) const { return (words[lane / 64] >> lane % 64 & 1) != 0; }

  KTOUR_INLINE std::uint64_t size() const {
    std::uint64_t lanes = 0;
#pragma GCC unroll 16
    for (const std::uint64_t word : words) lanes += std::popcount(word);
    return lanes;
  }
  // The first lane that is set; kLanes if none is.
  KTOUR_INLINE int first() const {
    for (int word = 0; word < kPlaneWords; ++word) {
      if (words[word] != 0) return word * 64 + std::countr_zero(words[word]);
    }
    return kLanes;
  }
  template <class Visit>
  KTOUR_INLINE void for_each(const Visit& visit) const {
    for (int word = 0; word < kPlaneWords; ++word) {
      for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) visit(word * 64 + std::countr_zero(rest));
    }
  }

  KTOUR_INLINE static Plane of_first(int lanes) {
    Plane plane{};
    for (int word = 0; word < lanes / 64; ++word) plane.words[word] = UINT64_MAX;
    if (lanes < kLanes) plane.words[lanes / 64] = (std::uint64_t{1} << lanes % 64) - 1;
    return plane;
  }
};

inline constexpr Plane kNoLanes{};
inline constexpr std::array<Plane, 2> kLanesByBit = [] {
  std::array<Plane, 2> planes{};
  planes[1].words.fill(UINT64_MAX);
  return planes;
}();

using Vector128 = std::uint64_t __attribute__((vector_size(16)));
using Vector256 = std::uint64_t __attribute__((vector_size(32)));
using Vector512 = std::uint64_t __attribute__((vector_size(64)));

// A plane in the registers of an instruction set.
template <Isa kIsa>
class Lanes {
 public:
  KTOUR_INLINE Lanes(const Plane& plane) {
    for (int i = 0; i < kParts; ++i) parts_[i] = part(plane, i);
  }
  KTOUR_INLINE explicit Lanes(std::uint64_t each_word) {
    for (Part& one : parts_) one = Part{} + each_word;
  }
  KTOUR_INLINE void store(Plane& plane) const {
    for (int i = 0; i < kParts; ++i) part(plane, i) = parts_[i];
  }

  KTOUR_INLINE friend Lanes operator&(Lanes a, const Lanes& b) {
    for (int i = 0; i < kParts; ++i) a.parts_[i] &= b.parts_[i];
    return a;
  }
  KTOUR_INLINE friend Lanes operator|(Lanes a, const Lanes& b) {
    for (int i = 0; i < kParts; ++i) a.parts_[i] |= b.parts_[i];
    return a;
  }
  KTOUR_INLINE friend Lanes operator^(Lanes a, const Lanes& b) {
    for (int i = 0; i < kParts; ++i) a.parts_[i] ^= b.parts_[i];
    return a;
  }
  KTOUR_INLINE Lanes operator~() const { return *this ^ Lanes(UINT64_MAX); }
  // Each word on its own: to the left, or to the right by a negative distance.
  KTOUR_INLINE Lanes shifted(int by) const {
    Lanes moved = *this;
    for (Part& one : moved.parts_) one = by < 0 ? one >> -by : one << by;
    return moved;
  }

  KTOUR_INLINE bool any() const {
    Part all = parts_[0];
    for (int i = 1; i < kParts; ++i) all |= parts_[i];
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < sizeof(Part) / 8; ++i) word |= all[i];
    return word != 0;
  }

  // A full adder: this becomes the sum's low bit. It goes a register at a time, so that few are in use.
  KTOUR_INLINE void add(const Plane& one, const Plane& other, Plane& carry) {
    for (int i = 0; i < kParts; ++i) add_parts(parts_[i], part(one, i), part(other, i), part(carry, i));
  }
  // The lanes with each value of two bits.
  KTOUR_INLINE static void decode(const Plane& low, const Plane& high, std::array<Plane, 4>& by_value) {
    for (int i = 0; i < kParts; ++i) {
      const Part ones = part(low, i), twos = part(high, i);
      for (int value = 0; value < 4; ++value)
        part(by_value[value], i) = (value % 2 == 1 ? ones : ~ones) & (value >= 2 ? twos : ~twos);
    }
  }

  // Counts the lanes, with few popcounts: the registers are added in pairs to the `counter`, which has a register for
  // each place, and only the last carry is counted. So it returns a part of the count, and left_in() has the rest.
  KTOUR_INLINE std::uint64_t count_into(Plane& counter) const {
    Lanes carries = *this;
#pragma GCC unroll 4
    for (int place = 0; place < kPlaces; ++place) {
      Part digit = part(counter, place);
#pragma GCC unroll 8
      for (int i = 0; i < kParts >> (place + 1); ++i)
        add_parts(digit, carries.parts_[2 * i], carries.parts_[2 * i + 1], carries.parts_[i]);
      part(counter, place) = digit;
    }
    return lanes_in(carries.parts_[0]) << kPlaces;
  }
  KTOUR_INLINE static std::uint64_t left_in(const Plane& counter) {
    std::uint64_t lanes = 0;
    for (int place = 0; place < kPlaces; ++place) lanes += lanes_in(part(counter, place)) << place;
    return lanes;
  }

 private:
  using Part =
      std::conditional_t<kIsa >= Isa::avx512, Vector512, std::conditional_t<kIsa == Isa::avx2, Vector256, Vector128>>;
  static constexpr int kParts = sizeof(Plane) / sizeof(Part), kPlaces = std::countr_zero(unsigned{kParts});

  KTOUR_INLINE static Part& part(Plane& plane, int i) { return reinterpret_cast<Part*>(&plane)[i]; }
  KTOUR_INLINE static const Part& part(const Plane& plane, int i) { return reinterpret_cast<const Part*>(&plane)[i]; }
  KTOUR_INLINE static void add_parts(Part& digit, const Part& one, const Part& other, Part& carry) {
    const Part odd = one ^ other;
    carry = (one & other) | (odd & digit);
    digit ^= odd;
  }
  KTOUR_INLINE static std::uint64_t lanes_in(const Part& one) {
    std::uint64_t lanes = 0;
    for (std::size_t i = 0; i < sizeof(Part) / 8; ++i) lanes += std::popcount(std::uint64_t{one[i]});
    return lanes;
  }

  Part parts_[kParts];
};

// All lanes if the bit is set, and else none.
template <Isa kIsa>
KTOUR_INLINE Lanes<kIsa> lanes_of_bit(std::uint64_t number, int bit) {
  return kLanesByBit[number >> bit & 1];
}

// A word for each lane, or once it is transposed, the plane of each of its 64 bits.
struct LaneWords {
  std::array<Plane, 64> planes;

  std::uint64_t& word(unsigned lane) { return planes[lane % 64].words[lane / 64]; }

  // Turns either form into the other, by exchanging blocks of ever fewer bits.
  template <Isa kIsa>
  KTOUR_INLINE void transpose() {
    std::uint64_t low_halves = UINT32_MAX;
    for (int width = 32; width > 0; width /= 2, low_halves ^= low_halves << width) {
      for (int row = 0; row < 64; row = (row + width + 1) & ~width) {
        const Lanes<kIsa> upper = planes[row], lower = planes[row + width];
        const Lanes<kIsa> change = (upper.shifted(-width) ^ lower) & Lanes<kIsa>(low_halves);
        (upper ^ change.shifted(width)).store(planes[row]);
        (lower ^ change).store(planes[row + width]);
      }
    }
  }
};

// A number from 0 up in each lane. Only the first `bits` planes mean anything.
struct LaneNumbers : LaneWords {
  int bits = 0;

  KTOUR_INLINE Score at(unsigned lane, int from_bit = 0) const {
    Score number = 0;
    for (int bit = from_bit; bit < bits; ++bit) number |= Score{planes[bit].has(lane)} << bit;
    return number;
  }

  template <Isa kIsa>
  KTOUR_INLINE void drop_empty_planes() {
    while (bits > 0 && !Lanes<kIsa>(planes[bits - 1]).any()) --bits;
  }

  template <Isa kIsa>
  KTOUR_INLINE Lanes<kIsa> at_most(Score bound) const {
    Lanes<kIsa> holds = kLanesByBit[bound < 0 ? 0 : 1];
    if (bound < 0 || bound >> bits != 0) return holds;
    for (int bit = 0; bit < bits; ++bit) {
      const Lanes<kIsa> is_clear = ~Lanes<kIsa>(planes[bit]);
      holds = (holds & is_clear) | (lanes_of_bit<kIsa>(bound, bit) & (holds | is_clear));
    }
    return holds;
  }

  // The least or the greatest number among the lanes, of which there must be one.
  template <Isa kIsa>
  KTOUR_INLINE Score extreme(Lanes<kIsa> among, bool is_greatest) const {
    Score number = 0;
    for (int bit = bits; bit-- > 0;) {
      const Lanes<kIsa> better = among & (is_greatest ? Lanes<kIsa>(planes[bit]) : ~Lanes<kIsa>(planes[bit]));
      const bool has_better = better.any();
      if (has_better) among = better;
      number |= Score{has_better == is_greatest} << bit;
    }
    return number;
  }
};

// Adds planes as on paper, from the lowest place up. Five gates make three planes of a place into one and a carry.
class PlaneAdder {
 public:
  explicit PlaneAdder(std::size_t most_in_a_place) : carries_(most_in_a_place + 1), terms_(2 * most_in_a_place + 2) {}

  // `terms_of(place, list)` appends the planes that are worth 2^place to the list, and returns its end.
  template <Isa kIsa, class Terms>
  KTOUR_INLINE void add(int places, const Terms& terms_of, LaneNumbers& sum) {
    const Plane** const terms = terms_.data();
    Plane* const carries = carries_.data();
    int place = 0;
    for (const Plane** end = terms; place < places || end > terms; ++place) {
      if (place < places) end = terms_of(place, end);
      *end = &kNoLanes;
      Lanes<kIsa> digit = *terms[0];
      const std::ptrdiff_t pairs = (end - terms) / 2;
      for (std::ptrdiff_t i = 0; i < pairs; ++i) {
        digit.add(*terms[2 * i + 1], *terms[2 * i + 2], carries[i]);
        terms[i] = &carries[i];
      }
      digit.store(sum.planes[place]);
      end = terms + pairs;
    }
    sum.bits = place;
  }

  // How many of the chosen planes have each lane.
  template <Isa kIsa>
  KTOUR_INLINE void count(const Plane* planes, std::span<const int> chosen, LaneNumbers& sum) {
    const auto terms_of = [&](int /*place*/, const Plane** list) KTOUR_INLINE_LAMBDA {
      for (const int number : chosen) *list++ = &planes[number];
      return list;
    };
    add<kIsa>(1, terms_of, sum);
    sum.drop_empty_planes<kIsa>();
  }

 private:
  std::vector<Plane> carries_;
  std::vector<const Plane*> terms_;
};

}  // namespace ktour::census
