// Uniform tours from degree patterns alone.
//
// A row of choices that takes every counter to its goal is a cover: cycles, with one path if the tour is open, that
// together visit every square once. The table weighs each pattern by the covers that complete it, so a walk through it
// gives every cover with the same probability. The walk is given up as soon as a cycle closes too early. What is left
// are the tours, all equally likely. Forgetting the connections makes the table small and dense: four bytes a pattern.
#pragma once

#include <vector>

#include "sample/half_patterns.hpp"
#include "sample/table.hpp"
#include "sample/weights.hpp"

namespace ktour::sampling {

class DegreeTable final : public Table {
 public:
  // The memory that building the table takes at most. It is quick to work out.
  static double bytes_for(const Degrees& degrees);

  // `degrees` are the sweep's, and possible. Throws ResourceError at once if the table would pass the memory cap.
  DegreeTable(Sweep sweep, const Degrees& degrees, const Allowance& allowance);

  void attempt(std::span<Attempt> attempts) const override;
  double log2_tickets() const override { return log2_tickets_of(weights_); }
  double bytes() const override { return bytes_; }

 private:
  // A cut and the turn that follows it. A pattern is an outer and an inner half, and its weight stands at
  // start[outer] + inner.
  struct Layer {
    HalfPatterns outer, inner;
    int surplus = 0;
    std::vector<std::int64_t> start;
    std::size_t patterns = 0;
    HalfLinks outer_links, inner_links;

    void number_patterns();
  };
  class Walks;

  // Sets the weights of the cut before a turn, and returns the greatest.
  Weight weigh(int turn, const Control& control);

  Sweep sweep_;
  double bytes_;
  std::vector<Layer> layers_;
  std::vector<Weights> weights_;
};

}  // namespace ktour::sampling
