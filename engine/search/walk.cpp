#include "search/walk.hpp"

#include <algorithm>

#include "search/classes.hpp"

namespace ktour::search {

Walk::Walk(const SearchContext& context, int steps, const MoveOrder& order) : position_(context), steps_(steps) {
  std::ranges::transform(order, order_.begin(), [](Move move) {
    return static_cast<int>(std::ranges::find(kKnightMoves, move) - kKnightMoves.begin());
  });
}

bool Walk::step() {
  if (untried_.empty()) {
    position_.push(position_.context().starts[next_start_++]);
  } else if (MoveSet& moves = untried_.back(); moves != 0) {
    const int move = *std::ranges::find_if(order_, [&](int candidate) { return (moves >> candidate & 1) != 0; });
    moves = static_cast<MoveSet>(moves ^ 1 << move);
    position_.push_move(move);
  } else {
    untried_.pop_back();
    position_.pop();
    return false;
  }
  const bool arrived = position_.steps() == steps_;
  untried_.push_back(arrived ? 0 : position_.viable_moves());
  return arrived;
}

bool Walk::next(const Control& control) {
  while (!ended()) {
    control.throw_if_stopped();
    if (step()) return true;
  }
  return false;
}

void for_each_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control,
                            const std::function<bool(const Tour&)>& visit) {
  const SearchContext context(problem);
  for (Walk walk(context, problem.length(), order); walk.next(control);) {
    if (is_kept(context, walk.path()) && !visit(walk.path())) return;
  }
}

}  // namespace ktour::search
