// The frontier method's one helper with intrinsics, in a version for each instruction set.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>

#include "base/base.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ktour::frontier {

inline constexpr std::size_t kFlagsAtOnce = 64;

// Clears kFlagsAtOnce bytes, each 0 or 0xFF, and returns them as bits.
inline std::uint64_t take_flags(IsaTag<Isa::scalar> /*isa*/, std::uint8_t* flags) {
  assert(std::all_of(flags, flags + kFlagsAtOnce, [](int flag) { return flag == 0 || flag == UINT8_MAX; }));
  std::uint64_t bits = 0;
  for (std::size_t first = 0; first < kFlagsAtOnce; first += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, flags + first, 8);
    if constexpr (std::endian::native == std::endian::big) eight = __builtin_bswap64(eight);
    // The mask keeps bit i of byte i, and the product adds all eight bytes up in the top one.
    bits |= ((eight & 0x8040201008040201) * 0x0101010101010101) >> 56 << first;
  }
  std::memset(flags, 0, kFlagsAtOnce);
  return bits;
}

#if defined(__x86_64__)
KTOUR_AVX2 inline std::uint64_t take_flags(IsaTag<Isa::avx2> /*isa*/, std::uint8_t* flags) {
  auto* const halves = reinterpret_cast<__m256i*>(flags);
  const std::uint64_t low = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(halves)));
  const std::uint64_t high = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(halves + 1)));
  _mm256_storeu_si256(halves, _mm256_setzero_si256());
  _mm256_storeu_si256(halves + 1, _mm256_setzero_si256());
  return low | high << 32;
}
#endif

}  // namespace ktour::frontier
