#include "search/timetable.hpp"

#include <algorithm>

namespace ktour::search {

Timetable::Timetable(const Problem& problem) : due_(problem.length()) {
  const Board& board = problem.board;
  const int steps = problem.length();
  const bool has_four_lines = board.holes().empty() && (board.rows() == 4 || board.cols() == 4);
  if (!problem.has_inner_clues() && !has_four_lines) return;

  std::vector<Neighbours> neighbours;
  std::vector<char> squares;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    neighbours.push_back(board.neighbours(cell));
    squares.push_back(board.is_hole(cell) ? 0 : 1);
  }
  allowed_.assign(steps, squares);
  if (has_four_lines) keep_four_lines(board);
  for (const auto& [step, square] : problem.pins) {
    std::fill(allowed_[step].begin(), allowed_[step].begin() + square, 0);
    std::fill(allowed_[step].begin() + square + 1, allowed_[step].end(), 0);
  }

  for (bool changed = true; changed;) {
    changed = reserve_only_choices();
    for (int step = 1; step < steps; ++step) changed |= keep_reachable(neighbours, step, step - 1);
    if (problem.closed) changed |= keep_reachable(neighbours, 0, steps - 1);
    if (problem.closed) changed |= keep_reachable(neighbours, steps - 1, 0);
    for (int step = steps - 2; step >= 0; --step) changed |= keep_reachable(neighbours, step, step + 1);
  }

  for (Square square = 0; square < board.cells(); ++square) {
    int last = steps - 1;
    while (last > 0 && !allows(last, square)) --last;
    if (!board.is_hole(square)) due_[last].push_back(square);
  }
}

// Half of the squares lie on the two outer lines, and no two of those are neighbours. They cannot take every second
// step throughout, since they are of both colours. So those of one colour take the even steps of the first half, and
// the others the odd steps of the second.
void Timetable::keep_four_lines(const Board& board) {
  for (int step = 0; step < board.squares(); ++step) {
    const bool outer_step = (step % 2 == 0) == (step < board.squares() / 2);
    for (Square square = 0; square < board.cells(); ++square) {
      const int line = board.rows() == 4 ? board.row(square) : board.col(square);
      if ((line == 0 || line == 3) != outer_step) allowed_[step][square] = 0;
    }
  }
}

bool Timetable::keep_reachable(const std::vector<Neighbours>& neighbours, int step, int from_step) {
  bool changed = false;
  for (Square square = 0; square < std::ssize(neighbours); ++square) {
    if (!allows(step, square)) continue;
    if (std::ranges::any_of(neighbours[square], [&](Square from) { return allows(from_step, from); })) continue;
    allowed_[step][square] = 0;
    changed = true;
  }
  return changed;
}

// A step's only square is no other step's.
bool Timetable::reserve_only_choices() {
  bool changed = false;
  for (const std::vector<char>& squares : allowed_) {
    if (std::ranges::count(squares, 1) != 1) continue;
    const auto square = std::ranges::find(squares, 1) - squares.begin();
    for (std::vector<char>& other : allowed_) {
      if (&other == &squares || other[square] == 0) continue;
      other[square] = 0;
      changed = true;
    }
  }
  return changed;
}

}  // namespace ktour::search
