#include "sample/sampling_table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/headroom.hpp"

namespace ktour::sampling {

SamplingTable::SamplingTable(std::size_t levels) : weights_(levels + 1) {
  const std::uint64_t one = 1;
  weights_.back() = Weights(1, one);
  weights_.back().set(0, {&one, 1});
}

double SamplingTable::log2_tickets() const {
  double bits = std::log2(weights_[0][0]);
  for (const Weights& layer : weights_) bits += layer.shift();
  return bits;
}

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
