#pragma once

#include <vector>

#include "search/position.hpp"

namespace ktour::search {

// Plain backtracking over the viable moves, on a stack of its own. It calls `visit()` at each position of `steps`
// squares, until that returns false. `choose(moves)` picks the move to try next.
template <class Choose, class Visit>
void walk(Position& position, int steps, const Control& control, const Choose& choose, const Visit& visit) {
  for (const Square start : position.terrain().starts) {
    position.assign({&start, 1});
    std::vector<MoveSet> untried;
    while (position.steps() > 0) {
      control.throw_if_stopped();
      if (std::ssize(untried) < position.steps()) {
        const bool arrived = position.steps() == steps;
        if (arrived && !visit()) return;
        untried.push_back(arrived ? 0 : position.viable_moves());
      }
      if (untried.back() == 0) {
        untried.pop_back();
        position.pop();
      } else {
        const int move = choose(untried.back());
        untried.back() = static_cast<MoveSet>(untried.back() ^ 1 << move);
        position.push_move(move);
      }
    }
  }
}

}  // namespace ktour::search
