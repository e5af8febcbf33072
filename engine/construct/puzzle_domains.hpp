// The domain of each step of a puzzle: the candidate squares from which free squares lead, in exactly the right number
// of moves, to the known steps before and after it. A step with one candidate, or a square with one step, becomes known
// and narrows the rest. Unlike the search's StepDomains, these are sparse lists, for boards of up to a million squares.
#pragma once

#include <vector>

#include "construct/two_factor.hpp"

namespace ktour::construct {

// The square of each step, where it is known. A closed tour is rotated to begin at a pin, and repeats it last.
using Assignment = std::vector<Square>;
inline constexpr Square kUnknown = -1;

// The problem must have a pin.
Assignment assignment_of_pins(const Problem& problem);
Assignment assignment_of_tour(const Problem& problem, Tour tour);
Tour tour_of(const Problem& problem, Assignment assignment);

// What the domains need beside their lists.
inline std::uint64_t bytes_of_puzzle(const Board& board) {
  return TwoFactor::bytes_for(board) + std::uint64_t{100} * board.cells();
}

struct Placing {
  int step;
  Square square;
};

class PuzzleDomains {
 public:
  enum class DomainState { open, impossible, too_many };

  // No square may stand twice in the assignment, but for the ends of a closed tour. Of `moves`, only the neighbours
  // count.
  PuzzleDomains(const TwoFactor& moves, Assignment assignment, WorkMeter& meter);

  DomainState state() const { return state_; }
  const Assignment& assignment() const { return assignment_; }
  const std::vector<Square>& at(int step) const { return squares_[step]; }

  std::size_t size() const { return listed_; }  // the candidates of all steps

 private:
  DomainState list_all();
  DomainState list_forwards(int step);
  void keep_passable(int step, bool next_is_listed = true);
  DomainState place_singles(bool& placed);

  const TwoFactor& moves_;
  const Problem& problem_;
  Assignment assignment_;
  std::vector<std::vector<Square>> squares_;
  std::vector<bool> taken_;
  std::vector<std::uint8_t> marks_;  // all 0 between uses
  std::size_t listed_ = 0, work_ = 0;
  DomainState state_ = DomainState::open;
};

using SquaresByStep = std::vector<std::vector<Square>>;

// The domains that the pins leave to the tour's steps. All are empty if no tour fits, and there are none if they are
// too large to list.
SquaresByStep squares_by_step(const Problem& problem, WorkMeter& meter);

}  // namespace ktour::construct
