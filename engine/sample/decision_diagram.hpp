// A table that lists its states and their links. Each walk through it is a tour, so an attempt fails only if it draws
// a blank ticket (weights.hpp).
#pragma once

#include <cstdint>
#include <functional>

#include "graph/diagram.hpp"
#include "sample/sampling_table.hpp"

namespace ktour::sampling {

class DecisionDiagram final : public SamplingTable {
 public:
  using DecodeWalk = std::function<Tour(std::span<const std::uint16_t> labels)>;

  // Walks start at state 0 of the first layer, and the last layer's links lead to state 0, the goal. Layers that
  // are alike may share their links. `decode` turns a walk's labels into its tour.
  DecisionDiagram(DiagramLayers layers, DecodeWalk decode, const Control& control);

  void attempt(std::span<Attempt> attempts) const override;
  double bytes() const override;

 private:
  DiagramLayers layers_;
  DecodeWalk decode_;
};

}  // namespace ktour::sampling
