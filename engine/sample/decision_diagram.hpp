// A table that lists its states and their links. Each walk through it is a tour, so an attempt fails only on a blank.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "sample/sampling_table.hpp"
#include "sample/weights.hpp"

namespace ktour::sampling {

// From each state of a layer to its children in the next.
struct DiagramLayer {
  std::vector<std::uint32_t> first{0};  // state s has the links from first[s] up to first[s + 1]
  std::vector<std::uint32_t> child;
  std::vector<std::uint16_t> label;

  std::uint32_t states() const { return static_cast<std::uint32_t>(first.size() - 1); }
  double bytes() const;

  // Adds a link to the state that is being written.
  void add(std::uint32_t to, int with_label) {
    child.push_back(to);
    label.push_back(static_cast<std::uint16_t>(with_label));
  }
  void end_state() { first.push_back(static_cast<std::uint32_t>(child.size())); }
};

using DiagramLayers = std::vector<std::shared_ptr<const DiagramLayer>>;

class DecisionDiagram final : public SamplingTable {
 public:
  using DecodeWalk = std::function<Tour(std::span<const std::uint16_t> labels)>;

  // Walks start at state 0 of the first layer, and the last layer's links lead to state 0, the goal. Layers that
  // are alike may share their links. `decode` levels a walk's labels into its tour.
  DecisionDiagram(DiagramLayers layers, DecodeWalk decode, const Control& control);

  void attempt(std::span<Attempt> attempts) const override;
  double log2_tickets() const override { return log2_tickets_of(weights_); }
  double bytes() const override;

 private:
  DiagramLayers layers_;
  std::vector<Weights> weights_;
  DecodeWalk decode_;
};

}  // namespace ktour::sampling
