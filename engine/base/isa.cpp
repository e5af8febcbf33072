#include "base/isa.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "ktour/errors.hpp"

namespace ktour {
namespace {

Isa isa_cap() {
  const char* const value = std::getenv("KTOUR_ISA");
  if (value == nullptr || *value == '\0') return Isa::avx512_vbmi;
  for (const Isa isa : {Isa::scalar, Isa::avx2, Isa::avx512_vbmi}) {
    if (lower_case(value) == name_of(isa)) return isa;
  }
  throw InputError(fmt::format("KTOUR_ISA is {}; it must be scalar, avx2 or avx512", quote(value)));
}

}  // namespace

std::string_view name_of(Isa isa) {
  if (isa >= Isa::avx512) return "avx512";
  return isa == Isa::avx2 ? "avx2" : "scalar";
}

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas{Isa::scalar};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("popcnt")) {
    isas.push_back(Isa::avx2);
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw")) {
      isas.push_back(Isa::avx512);
      if (__builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2"))
        isas.push_back(Isa::avx512_vbmi);
    }
  }
#endif
  return isas;
}

Isa active_isa() {
  static const Isa active = std::min(supported_isas().back(), isa_cap());
  return active;
}

}  // namespace ktour
