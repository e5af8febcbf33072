// One body for every instruction set, picked at run time.
//
// All that a job calls is inlined into a function with the wider target, so no wide instruction can be reached from
// elsewhere, as it could if whole files had wider flags.
#pragma once

#include "base/base.hpp"
#include "search/bitboard.hpp"

namespace ktour::search {

template <class Job>
[[gnu::flatten]] void run_portable(const Job& job) {
  job(Word{});
}

#ifdef __x86_64__
template <class Job>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] void run_avx2(const Job& job) {
  job(FourLanes{});
}

template <class Job>
[[gnu::flatten, gnu::target("avx512f,avx512vl,avx512dq,avx512bw,bmi,bmi2,popcnt")]] void run_avx512(const Job& job) {
  job(EightLanes{});
}
#endif

// Calls `job` with a value of the widest type of lanes that the instruction set has.
template <class Job>
void run_with([[maybe_unused]] Isa isa, const Job& job) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return run_avx512(job);
  if (isa == Isa::avx2) return run_avx2(job);
#endif
  run_portable(job);
}

}  // namespace ktour::search
