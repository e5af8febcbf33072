#include "sample/weights.hpp"

#include <sys/mman.h>

#include <cmath>
#include <cstdlib>

namespace ktour::sampling {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

// Draws read a large layer at random, so it asks for huge pages, which spare most misses in the address cache.
void* allocate(std::size_t bytes) {
  void* memory = nullptr;
  if (posix_memalign(&memory, bytes >= kHugePage ? kHugePage : alignof(std::max_align_t), bytes) != 0) {
    throw ResourceError("there is no memory left for the sampler's table");
  }
#ifdef MADV_HUGEPAGE
  if (bytes >= kHugePage) madvise(memory, bytes - bytes % kHugePage, MADV_HUGEPAGE);  // only a hint: it may fail
#endif
  return memory;
}

}  // namespace

void Weights::Free::operator()(Weight* weights) const { std::free(weights); }

Weights::Weights(std::size_t states, std::uint64_t most_sum)
    : weights_(static_cast<Weight*>(allocate(std::max<std::size_t>(states, 1) * sizeof(Weight)))) {
  while ((most_sum >> shift_) >= UINT32_MAX) ++shift_;
}

Weights Weights::goal() {
  Weights weights(1, 1);
  weights.weights_[0] = 1;
  return weights;
}

Weight Weights::set(std::size_t first, std::span<const std::uint64_t> sums) {
  const int shift = shift_;  // a local, which the stores cannot change, lets the loop be vectorised
  Weight greatest = 0;
  for (const std::uint64_t sum : sums) {
    const auto weight = static_cast<Weight>((sum + (std::uint64_t{1} << shift) - 1) >> shift);
    weights_[first++] = weight;
    greatest = std::max(greatest, weight);
  }
  return greatest;
}

double log2_tickets_of(const std::vector<Weights>& layers) {
  double bits = std::log2(layers[0][0]);
  for (const Weights& layer : layers) bits += layer.shift();
  return bits;
}

}  // namespace ktour::sampling
