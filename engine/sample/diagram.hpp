// A table whose states are listed with their links. Each walk through it is one tour, so only blanks fail an attempt.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "sample/table.hpp"
#include "sample/weights.hpp"

namespace ktour::sampling {

// From each state of a layer to its children in the next.
struct Links {
  std::vector<std::uint32_t> first{0};  // a state's links stand from here up to the next state's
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

class Diagram final : public Table {
 public:
  using Layers = std::vector<std::shared_ptr<const Links>>;
  using Decode = std::function<Tour(std::span<const std::uint16_t> labels)>;

  // Walks start at state 0 of the first layer, and the last layer's links lead to state 0, the goal. Layers that are
  // alike may share their links. `decode` turns a walk's labels into its tour.
  Diagram(Layers layers, Decode decode, const Control& control);

  void attempt(std::span<Attempt> attempts) const override;
  double log2_tickets() const override { return log2_tickets_of(weights_); }
  double bytes() const override;

 private:
  Layers layers_;
  std::vector<Weights> weights_;
  Decode decode_;
};

}  // namespace ktour::sampling
