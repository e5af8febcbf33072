// One body for every instruction set, picked at run time.
//
// All that a kernel calls is inlined into a function with the wider target. So no wide instruction can be reached from
// elsewhere, as it could if whole files had wider flags.
#pragma once

#include <type_traits>

#include "base/isa.hpp"

// For the functions and lambdas that a kernel calls.
#define KTOUR_INLINE [[gnu::always_inline]] inline
#define KTOUR_INLINE_LAMBDA __attribute__((always_inline))

// For helpers that hold intrinsics.
#define KTOUR_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define KTOUR_AVX512 __attribute__((target("avx512f,avx512vl,avx512dq,avx512bw,bmi,bmi2,popcnt")))
#define KTOUR_AVX512_VBMI \
  __attribute__((target("avx512vbmi,avx512vbmi2,avx512f,avx512vl,avx512dq,avx512bw,bmi,bmi2,popcnt")))

namespace ktour {

template <Isa kIsa>
using IsaTag = std::integral_constant<Isa, kIsa>;

template <class Kernel>
[[gnu::flatten]] void run_portable(const Kernel& kernel) {
  kernel(IsaTag<Isa::scalar>());
}

#ifdef __x86_64__
template <class Kernel>
[[gnu::flatten]] KTOUR_AVX2 void run_avx2(const Kernel& kernel) {
  kernel(IsaTag<Isa::avx2>());
}

template <class Kernel>
[[gnu::flatten]] KTOUR_AVX512 void run_avx512(const Kernel& kernel) {
  kernel(IsaTag<Isa::avx512>());
}

template <class Kernel>
[[gnu::flatten]] KTOUR_AVX512_VBMI void run_avx512_vbmi(const Kernel& kernel) {
  kernel(IsaTag<Isa::avx512_vbmi>());
}
#endif

// Calls `kernel` with the tag of `isa`, or of `kWidest` if the kernel gains nothing beyond that.
template <Isa kWidest = Isa::avx512, class Kernel>
void run_with_isa([[maybe_unused]] Isa isa, const Kernel& kernel) {
#ifdef __x86_64__
  if constexpr (kWidest >= Isa::avx512_vbmi) {
    if (isa >= Isa::avx512_vbmi) return run_avx512_vbmi(kernel);
  }
  if constexpr (kWidest >= Isa::avx512) {
    if (isa >= Isa::avx512) return run_avx512(kernel);
  }
  if (isa >= Isa::avx2) return run_avx2(kernel);
#endif
  run_portable(kernel);
}

}  // namespace ktour
