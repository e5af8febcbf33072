#pragma once

#include <functional>
#include <vector>

#include "search/position.hpp"

namespace ktour::search {

// Plain backtracking over the viable moves, on a stack of its own: the starts by index, the moves in a fixed order.
class Walk {
 public:
  // It goes down to positions of `steps` squares. Without an order, it tries the squares by index. With one, it throws
  // InputError unless the board is plain.
  Walk(const SearchContext& context, int steps, const std::optional<MoveOrder>& order = {});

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
  Position position_;
  int steps_;
  std::vector<Direction> order_;
  std::size_t next_start_ = 0;
  std::uint64_t nodes_ = 0;
  std::vector<ArcSet> untried_;
};

// Calls `visit` with each tour, until it returns false, in the order of a walk. Throws Stopped if it is told to stop.
void for_each_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control,
                            const std::function<bool(const Tour&)>& visit);

}  // namespace ktour::search
