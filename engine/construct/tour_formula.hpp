// Any problem but the strict rule as a formula, which settles it in the end.
//
// Each move has a variable, and each node makes two moves; the tips of two_factor.hpp close an open tour. A solution is
// then a set of cycles, and three things make them one:
//
// - Steps. With clues, a variable says that a square is visited at a step, for each pair that the clues leave possible.
// - Cuts. Without steps, each solution's cycles are merged where they can be. Each that is left is told to have a move
//   out, and the solver is asked again.
// - Counters, where cuts do not end it. Each node has its step modulo 2, and later modulo 3, 5 and so on, which forbids
//   each short cycle whose length is no multiple of them all (Heule's Chinese remainder encoding). They also place
//   clues that leave too many pairs for steps.
//
// Steps and counters need to know in which direction a move is made. Cuts do not, and are several times faster without.
#pragma once

#include "construct/formula.hpp"
#include "construct/puzzle_domains.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

class TourFormula {
 public:
  // The problem must have no obstacle and two squares or more, and outlive it. `steps` is empty, or what
  // squares_by_step gives. Every call throws ResourceError if the meter's memory is too little.
  TourFormula(const Problem& problem, const SquaresByStep& steps, WorkMeter& meter);

  // About how many the constructor adds.
  static std::uint64_t clauses_for(const Board& board, const SquaresByStep& steps);

  // A tour that it has not given before, or that there is none, or nothing if the effort runs out first. Of a tour and
  // its reverse, both come only if there are steps.
  std::optional<Solution> next_tour(search::Effort effort);

  // Rules out the tours with this placing, if there are steps.
  void exclude(Placing placing);
  bool has_steps() const { return !visits_.empty(); }

  // The next counter. next_tour adds them as they fall due.
  void add_counter();

 private:
  struct MoveLiterals {
    Square to;
    Literal made;
    Literal out = kFalse, in = kFalse;  // made from the node to `to`, and made towards the node
  };

  void add_moves();
  void add_symmetry();
  void add_directions();
  void add_steps(const SquaresByStep& steps);
  void add_cuts(const TwoFactor& cycles);
  void exclude(const Tour& tour);
  bool merge(TwoFactor& cycles);  // true if one is left

  MoveLiterals& move(Square from, Square to);
  Literal visit(int step, Square square) const;
  TwoFactor cycles_found() const;
  Tour tour_by_steps() const;  // empty without steps

  const Problem& problem_;
  WorkMeter& meter_;
  Formula formula_;
  TwoFactor forced_;
  std::vector<std::vector<MoveLiterals>> moves_;                 // by node, with `to` rising
  std::vector<std::vector<std::pair<Square, Literal>>> visits_;  // by step, with the squares rising
  Square root_ = TwoFactor::kNone;                               // where the steps begin, once moves have directions
  std::int64_t modulus_ = 1, period_ = 1;                        // of the last counter, and of all together
  std::int64_t solutions_ = 0;
};

}  // namespace ktour::construct
