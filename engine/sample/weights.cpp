#include "sample/weights.hpp"

#include <algorithm>

namespace ktour::sampling {

Weights::Weights(std::size_t states, std::uint64_t most_sum) : weights_(page_memory(), states * sizeof(Weight)) {
  while ((most_sum >> shift_) >= UINT32_MAX) ++shift_;
}

Weight Weights::set(std::size_t first, std::span<const std::uint64_t> sums) {
  const int shift = shift_;  // a local, which the stores cannot change, lets the loop be vectorised
  Weight greatest = 0;
  for (const std::uint64_t sum : sums) {
    const auto weight = static_cast<Weight>((sum + (std::uint64_t{1} << shift) - 1) >> shift);
    weights_.data()[first++] = weight;
    greatest = std::max(greatest, weight);
  }
  return greatest;
}

}  // namespace ktour::sampling
