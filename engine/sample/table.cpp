#include "sample/table.hpp"

#include <fmt/format.h>

namespace ktour::sampling {

void Allowance::require(double bytes) const {
  constexpr double kRestOfProgram = 14e6;
  const double needed = kRestOfProgram + bytes_taken + bytes, cap = static_cast<double>(control.memory);
  if (needed <= cap) return;
  refuse(fmt::format("exact sampling needs at least {} of memory here, and --memory allows {}", in_bytes(needed),
                     in_bytes(cap)));
}

void refuse(std::string_view reason) {
  throw ResourceError(
      fmt::format("{}. `ktour enumerate --seed S` gives tours that are varied, but not uniform", reason));
}

}  // namespace ktour::sampling
