// The hot loops are written once, and compiled once for each instruction set.
//
// run_with_isa inlines its whole job into a function that may use the wider instructions, so none of them leaks into
// code that another CPU runs. The job is told the set, for the few helpers below that need intrinsics.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/base.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#define KTOUR_FRONTIER_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#endif

namespace ktour::frontier {

inline constexpr std::size_t kFlagsAtOnce = 64;

struct Portable {
  // Clears kFlagsAtOnce bytes, each 0 or 0xFF, and returns them as bits.
  static std::uint64_t take_flags(std::uint8_t* flags) {
    std::uint64_t bits = 0;
    for (std::size_t first = 0; first < kFlagsAtOnce; first += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, flags + first, 8);
      if constexpr (std::endian::native == std::endian::big) eight = __builtin_bswap64(eight);
      bits |= ((eight & 0x8040201008040201) * 0x0101010101010101) >> 56 << first;
    }
    std::memset(flags, 0, kFlagsAtOnce);
    return bits;
  }
};

#if defined(__x86_64__)
struct Avx2 {
  [[KTOUR_FRONTIER_AVX2]] static std::uint64_t take_flags(std::uint8_t* flags) {
    auto* const halves = reinterpret_cast<__m256i*>(flags);
    const std::uint64_t low = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(halves)));
    const std::uint64_t high = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_loadu_si256(halves + 1)));
    _mm256_storeu_si256(halves, _mm256_setzero_si256());
    _mm256_storeu_si256(halves + 1, _mm256_setzero_si256());
    return low | high << 32;
  }
};

template <class Job>
[[KTOUR_FRONTIER_AVX2, gnu::flatten]] void run_with_avx2(const Job& job) {
  job(Avx2());
}
#endif

template <class Job>
void run_with_isa([[maybe_unused]] Isa isa, const Job& job) {
#if defined(__x86_64__)
  if (isa != Isa::scalar) return run_with_avx2(job);
#endif
  job(Portable());
}

}  // namespace ktour::frontier
