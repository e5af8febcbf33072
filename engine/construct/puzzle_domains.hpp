// The domain of each step of a puzzle: the candidate squares from which free squares lead, in exactly the right number
// of moves, to the known steps before and after it. A step with one candidate, or a square with one step, becomes known
// and narrows the rest. Unlike the search's StepDomains, these are sparse lists, for boards of up to a million squares.
#pragma once

#include <vector>

#include "construct/directions.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// The square of each step, where it is known. A closed tour is rotated to begin at a pin, and repeats it last.
using Assignment = std::vector<Square>;
inline constexpr Square kUnknown = -1;

// The board and its moves, which stay the same for all the assignments of one puzzle.
struct MoveTables {
  explicit MoveTables(const Problem& posed)
      : problem(posed),
        board(problem.board),
        offsets(board),
        legal(legal_moves(problem)),
        first_colour(ktour::first_colour(problem).value_or(0)) {}

  const Problem& problem;
  const Board& board;
  Offsets offsets;
  std::vector<MoveSet> legal;
  int first_colour;
};

// The tables of a puzzle with candidates, without the lists themselves.
inline std::uint64_t bytes_of_puzzle(const Board& board) { return std::uint64_t{160} * board.cells(); }

struct Placing {
  int step;
  Square square;
};

class PuzzleDomains {
 public:
  static constexpr std::size_t kMost = 1'500'000;

  enum class DomainState { open, solved, impossible, too_many };

  // No square may stand twice in the assignment, but for the ends of a closed tour.
  PuzzleDomains(const MoveTables& tables, Assignment assignment, WorkMeter& meter);

  DomainState state() const { return state_; }
  const Assignment& assignment() const { return assignment_; }
  const std::vector<Square>& at(int step) const { return squares_[step]; }

  std::size_t size() const { return listed_; }

  // For an open state: the squares of one step or the steps of one square, whichever are fewest. Every tour has one.
  std::vector<Placing> narrowest_choice() const;

  // How many were looked at, as a measure of effort.
  std::size_t work() const { return work_; }

 private:
  DomainState list_all();
  DomainState list_forwards(int step);
  void keep_passable(int step, bool next_is_listed = true);
  DomainState place_singles(bool& placed);

  const MoveTables& tables_;
  Assignment assignment_;
  std::vector<std::vector<Square>> squares_;
  std::vector<bool> taken_;
  std::vector<std::uint8_t> marks_;  // all 0 between uses
  std::size_t listed_ = 0, work_ = 0;
  DomainState state_ = DomainState::open;
};

}  // namespace ktour::construct
