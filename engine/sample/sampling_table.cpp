#include "sample/sampling_table.hpp"

#include <fmt/format.h>

#include "base/headroom.hpp"

namespace ktour::sampling {

void MemoryAllowance::require(double bytes) const {
  if (bytes <= spare) return;
  refuse(fmt::format("exact sampling needs at least {} of memory here, and ‹memory› allows {}",
                     in_bytes(cap_for(bytes, spare, control)), in_bytes(static_cast<double>(control.memory))));
}

void refuse(std::string_view reason) {
  throw ResourceError(
      fmt::format("{}. `ktour enumerate --seed S` gives tours that are varied, but not uniform", reason));
}

}  // namespace ktour::sampling
