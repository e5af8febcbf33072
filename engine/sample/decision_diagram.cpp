#include "sample/decision_diagram.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <set>

namespace ktour::sampling {
namespace {

constexpr std::uint32_t kStatesInTask = 4096;

std::uint32_t most_children(const DiagramLayer& links) {
  std::uint32_t most = 0;
  for (std::uint32_t s = 0; s < links.states(); ++s) most = std::max(most, links.first[s + 1] - links.first[s]);
  return most;
}

// Returns the greatest weight.
Weight weigh(const DiagramLayer& links, const Weights& next, Weights& weights) {
  using StateRange = tbb::blocked_range<std::uint32_t>;
  const auto weigh_some = [&](const StateRange& states, Weight greatest) {
    std::vector<std::uint64_t> sums;
    for (std::uint32_t state = states.begin(); state < states.end(); ++state) {
      std::uint64_t sum = 0;
      for (std::uint32_t link = links.first[state]; link < links.first[state + 1]; ++link) {
        sum += next[links.child[link]];
      }
      sums.push_back(sum);
    }
    return std::max(greatest, weights.set(states.begin(), sums));
  };
  return tbb::parallel_reduce(StateRange(0, links.states(), kStatesInTask), Weight{0}, weigh_some, std::ranges::max);
}

}  // namespace

DecisionDiagram::DecisionDiagram(DiagramLayers layers, DecodeWalk decode, const Control& control)
    : SamplingTable(layers.size()), layers_(std::move(layers)), decode_(std::move(decode)) {
  Weight most = 1;
  for (std::size_t layer = layers_.size(); layer-- > 0;) {
    control.throw_if_stopped();
    const DiagramLayer& links = *layers_[layer];
    weights_[layer] = Weights(links.states(), std::uint64_t{most} * most_children(links));
    most = weigh(links, weights_[layer + 1], weights_[layer]);
    control.report({1 - static_cast<double>(layer) / static_cast<double>(layers_.size()), {}, "weighing the table"});
  }
}

double DecisionDiagram::bytes() const {
  std::set<const DiagramLayer*> counted;
  double bytes = 0;
  for (const auto& links : layers_) {
    bytes += static_cast<double>(links->states() * sizeof(Weight)) +
             (counted.insert(links.get()).second ? links->bytes() : 0);
  }
  return bytes;
}

// The walks go through each layer together, which keeps it in the cache.
void DecisionDiagram::attempt(std::span<Attempt> attempts) const {
  struct DiagramWalk {
    std::uint64_t below_weight;
    std::uint32_t attempt, state;
  };
  const std::size_t depth = layers_.size();
  std::vector<std::uint16_t> labels(attempts.size() * depth);
  std::vector<DiagramWalk> walks;
  for (std::uint32_t i = 0; i < attempts.size(); ++i) walks.push_back({attempts[i].random.below(weights_[0][0]), i, 0});
  for (std::size_t layer = 0; layer < depth; ++layer) {
    const DiagramLayer& links = *layers_[layer];
    std::size_t kept = 0;
    for (const DiagramWalk walk : walks) {
      const std::uint32_t first = links.first[walk.state];
      const int children = static_cast<int>(links.first[walk.state + 1] - first);
      std::uint64_t ticket = weights_[layer].ticket(walk.below_weight, attempts[walk.attempt].random);
      const int holder =
          holder_of(ticket, children, [&](int i) { return weights_[layer + 1][links.child[first + i]]; });
      if (holder == children) continue;
      labels[walk.attempt * depth + layer] = links.label[first + holder];
      walks[kept++] = {ticket, walk.attempt, links.child[first + holder]};
    }
    walks.resize(kept);
  }
  for (const DiagramWalk& walk : walks) attempts[walk.attempt].tour = decode_({&labels[walk.attempt * depth], depth});
}

}  // namespace ktour::sampling
