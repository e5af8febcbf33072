#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "search/position.hpp"

namespace ktour::search {

// The orders in which a walk can try its moves, beside a knight's MoveOrder.
struct ByIndex {};       // of the square that the move leads to
struct ByWarnsdorff {};  // as Position::best_move has it
using WalkOrder = std::variant<ByIndex, ByWarnsdorff, MoveOrder>;

// Backtracking over the viable moves, on a stack of its own. It takes the starts by index.
class Walk {
 public:
  // It goes down to positions of `steps` squares. Throws InputError for a MoveOrder unless the board is plain.
  Walk(const SearchContext& context, int steps, const WalkOrder& order = {});

  // From now on it walks only the subtree under this path of viable moves, which is short of full depth.
  void restart_under(std::span<const Square> path);

  // One move forward or back. True if that arrives at full depth.
  bool step();
  // Steps to the next arrival; false if there is none. Throws Stopped if it is told to stop.
  bool next(const Control& control);

  bool ended() const { return untried_.empty() && next_start_ == position_.context().starts.size(); }
  const Tour& path() const { return position_.path(); }
  std::uint64_t nodes() const { return nodes_; }

 private:
  Direction first_in_order(ArcSet moves) const;

  Position position_;
  int steps_;
  bool by_warnsdorff_;
  std::vector<Direction> order_;  // of a MoveOrder
  std::size_t next_start_ = 0;
  std::uint64_t nodes_ = 0;
  std::vector<ArcSet> untried_;
};

// Calls `visit` with each tour, until it returns false, in the order of a walk. Throws Stopped if it is told to stop.
void for_each_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control,
                            const std::function<bool(const Tour&)>& visit);

}  // namespace ktour::search
