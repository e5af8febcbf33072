// Exactly uniform walks with 32-bit weights, however many walks there are.
//
// A table is a row of layers of states, and a walk goes from each state to one of its children in the next layer.
// With true counts for weights, a state would have one ticket for each walk from it and deal them out to its children.
// Here a state of weight w has w << shift tickets, the shift being its layer's, and w is rounded up, so the children
// still get exactly as many as they weigh. The few tickets left over are blanks, which end the attempt. A child of
// weight c is thus reached with probability c / (w << shift). Along a walk the weights cancel: every whole walk has
// the same probability, one over the root's weight shifted by all the layers' shifts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/base.hpp"

namespace ktour::sampling {

using Weight = std::uint32_t;

// One layer's weights.
class Weights {
 public:
  Weights() = default;
  // Room for `states` weights, none set, whose children weigh at most `most_sum` together.
  Weights(std::size_t states, std::uint64_t most_sum);
  // The last layer: one state, with one walk.
  static Weights goal();

  // Sets the weights from state `first` on, each from the sum of its children's, and returns the greatest. A state
  // weighs nothing just if no walk leaves it.
  Weight set(std::size_t first, std::span<const std::uint64_t> sums);

  const Weight* data() const { return weights_.get(); }
  Weight operator[](std::size_t state) const { return weights_[state]; }
  int shift() const { return shift_; }

  // From a number that is uniform below a state's weight, a uniform one of its tickets.
  std::uint64_t ticket(std::uint64_t below_weight, Random& random) const {
    return (below_weight << shift_) | (random.next() & ((std::uint64_t{1} << shift_) - 1));
  }

 private:
  struct Free {
    void operator()(Weight* weights) const;
  };
  std::unique_ptr<Weight[], Free> weights_;
  int shift_ = 0;
};

// The tickets of the first layer's only state, each shift on the way counted in, as a logarithm to base 2.
double log2_tickets_of(const std::vector<Weights>& layers);

// Which of `children` holds the ticket; `children` itself for a blank. The ticket becomes uniform below that child's
// weight. There is no early exit, which would be mispredicted every time.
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
