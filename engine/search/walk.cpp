#include "search/walk.hpp"

#include <algorithm>

#include "board/features.hpp"
#include "search/classes.hpp"

namespace ktour::search {

Walk::Walk(const SearchContext& context, int steps, const WalkOrder& order)
    : position_(context), steps_(steps), by_warnsdorff_(std::holds_alternative<ByWarnsdorff>(order)) {
  if (const MoveOrder* const moves = std::get_if<MoveOrder>(&order)) {
    require_honoured(abilities::kMoveOrder, context.problem);
    for (const Move move : *moves) order_.push_back(direction_of(move));
  }
}

Direction Walk::first_in_order(ArcSet moves) const {
  if (by_warnsdorff_) return position_.best_move(moves);
  return order_.empty() ? moves.first()
                        : *std::ranges::find_if(order_, [&](Direction move) { return moves.has(move); });
}

void Walk::restart_under(std::span<const Square> path) {
  next_start_ = position_.context().starts.size();
  position_.assign(path);
  untried_.assign(1, position_.viable_moves());
}

bool Walk::step() {
  if (untried_.empty()) {
    position_.push(position_.context().starts[next_start_++]);
  } else if (ArcSet& moves = untried_.back(); !moves.empty()) {
    const Direction move = first_in_order(moves);
    moves = moves.without(move);
    position_.push_move(move);
  } else {
    untried_.pop_back();
    position_.pop();
    return false;
  }
  ++nodes_;
  const bool arrived = position_.steps() == steps_;
  untried_.push_back(arrived ? ArcSet() : position_.viable_moves());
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
    if (is_kept(context, walk.path()) && !visit(written_form(context, walk.path()))) return;
  }
}

}  // namespace ktour::search
