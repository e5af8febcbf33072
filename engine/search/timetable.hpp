#pragma once

#include <vector>

#include "board/board.hpp"

namespace ktour::search {

// Where the knight can be at each step, whatever the rest of its path. Clues narrow this from both sides, since each
// step's squares are a move from those of the steps before and after it. So does a board of four lines.
class Timetable {
 public:
  explicit Timetable(const Problem& problem);

  // If not, every square is allowed at every step.
  bool restricts() const { return !allowed_.empty(); }
  bool allows(int step, Square square) const { return !restricts() || allowed_[step][square] != 0; }

  // The squares that `step` is the last chance to visit.
  const std::vector<Square>& due_at(int step) const { return due_[step]; }

 private:
  void keep_four_lines(const Board& board);
  bool keep_reachable(const std::vector<Neighbours>& neighbours, int step, int from_step);
  bool reserve_only_choices();

  std::vector<std::vector<char>> allowed_;  // by step and cell
  std::vector<std::vector<Square>> due_;
};

}  // namespace ktour::search
