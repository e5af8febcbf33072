// Exactly uniform walks with 32-bit weights, however many walks there are.
//
// A table is a row of layers of states, and a walk goes from a state to one of its children in the next layer. A state
// of weight w has w << shift tickets, where the shift is its layer's. Each child holds as many of them as it weighs.
// Since w is rounded up, a few tickets may be left over. These are blanks, and drawing one ends the attempt.
//
// With shift 2, children of weights 6 and 5 give their parent the weight 3: of its 12 tickets, one is a blank.
//
// So a child of weight c is reached with probability c / (w << shift). Along a walk the weights cancel, and every whole
// walk has the same probability: one over the root's weight shifted by all the layers' shifts.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/base.hpp"
#include "base/pages.hpp"

namespace ktour::sampling {

using Weight = std::uint32_t;

// One layer's weights.
class Weights {
 public:
  Weights() = default;
  // Room for `states` weights, none set yet. No state's children weigh more than `most_sum` together.
  Weights(std::size_t states, std::uint64_t most_sum);

  // Sets the weights from state `first` on, each from the sum of its children's, and returns the greatest. A state
  // weighs 0 only if no walk leads on from it.
  Weight set(std::size_t first, std::span<const std::uint64_t> sums);

  const Weight* data() const { return weights_.data(); }
  Weight operator[](std::size_t state) const { return data()[state]; }
  int shift() const { return shift_; }

  // Turns a number that is uniform below a state's weight into a uniform ticket of that state.
  std::uint64_t ticket(std::uint64_t below_weight, Random& random) const {
    assert(below_weight <= UINT32_MAX && shift_ <= 32);
    return (below_weight << shift_) | (random.next() & ((std::uint64_t{1} << shift_) - 1));
  }

 private:
  RawArray<Weight> weights_;
  int shift_ = 0;
};

// The number of the child that holds the ticket, or `children` for a blank. The ticket is left as a number that is
// uniform below that child's weight. The loop has no early exit, which would be mispredicted every time.
template <typename WeightOf>
int holder_of(std::uint64_t& ticket, int children, WeightOf weight_of) {
  std::uint64_t sum = 0, passed = 0;
  int holder = 0;
  for (int child = 0; child < children; ++child) {
    sum += weight_of(child);
    holder += static_cast<int>(sum <= ticket);
    passed = sum <= ticket ? sum : passed;
  }
  ticket -= passed;
  return holder;
}

}  // namespace ktour::sampling
