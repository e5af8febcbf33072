// Asks a TourFormula for tours, in turns of limited effort. It builds the formula only once a turn can pay for that, so
// that a problem which a heuristic soon settles never needs it.
#pragma once

#include "construct/edge_set.hpp"
#include "construct/tour_formula.hpp"

namespace ktour::construct {

class SatSolver {
 public:
  // The problem must have no obstacle and two squares or more, and outlive this.
  SatSolver(const Problem& problem, WorkMeter& meter) : problem_(problem), meter_(meter) {}

  // The tours that have this placing are passed over, if it can count. Call it before the first turn.
  void exclude(Placing placing) { excluded_ = placing; }

  // A tour that it has not given before, or that there is none, or nothing if the effort or the memory runs out. It
  // knows nothing of the strict rule, and never answers such a problem.
  std::optional<Solution> next_tour(search::Effort effort);

  // False once it is clear that the formula has no steps, and so does not tell a tour from its reverse.
  bool can_count() const { return !pins_are_edges(problem_) && (!formula_ || formula_->has_steps()); }
  bool is_short_of_memory() const { return is_short_of_memory_; }
  // Throws ResourceError, to say that the problem is undecided, if memory is short and other methods have had long.
  void give_up_if_hopeless() const;

 private:
  bool build_within(search::Effort effort);

  const Problem& problem_;
  WorkMeter& meter_;
  std::optional<Placing> excluded_;
  std::optional<SquaresByStep> steps_;
  std::optional<TourFormula> formula_;
  bool is_short_of_memory_ = false;
};

}  // namespace ktour::construct
