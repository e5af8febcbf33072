// Walks from square to square and backs up at a dead end, on a stack of its own, so the board may be of any size.
// It passes over only moves that lead to no tour: where the plain rule finds one, this finds the same.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "construct/directions.hpp"
#include "construct/solution.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

class Backtracker {
 public:
  enum class Outcome { found, exhausted, gave_up };

  // Moves are tried in `order`, or without one by Warnsdorff's rule.
  Backtracker(const Problem& problem, std::uint64_t seed, const std::optional<MoveOrder>& order, WorkMeter& meter);

  // From now on, at one step in `one_in`, the distance from the edge is ignored and the seed breaks the tie.
  void loosen_ties(int one_in) { loose_tie_period_ = one_in; }

  // From now on it is the textbook's method: it takes every move that the problem allows, however hopeless.
  void stop_pruning() { prunes_ = false; }
  // From now on the order only breaks the ties of Warnsdorff's rule.
  void put_fewest_onward_first() { order_breaks_ties_ = true; }

  // Whether the colours and the pins let a tour start here.
  bool can_start(Square square) const;

  // The square that Warnsdorff's rule would take if it could choose among all that can start.
  Square best_start();

  // Gives up once it has backed up so many times. It may be called again only after `exhausted`.
  Outcome search(Square start, std::uint64_t most_retreats);

  // The tour, or the path at which the search gave up.
  Tour take_path() { return std::move(path_); }
  const WalkRecord& record() const { return record_; }

 private:
  struct SquareState {
    std::uint8_t onward : 4;  // unvisited neighbours
    std::uint8_t visited : 1, pinned : 1, has_condition : 1;
  };

  int step() const { return static_cast<int>(path_.size()); }
  std::uint64_t warnsdorff_rank(Square square) const;
  std::uint64_t rank_of(Direction direction) const;
  bool is_tour() const;
  void enter(Square square);
  void retreat();
  MoveSet moves_worth_trying() const;
  MoveSet fewest_onward(MoveSet moves) const;
  bool fits_next_pin(Square square) const;
  MoveSet meeting_conditions(MoveSet moves) const;
  Direction best_of(MoveSet moves);
  bool can_leave_behind(Direction taken);
  bool can_be_last(Square square) const;

  const Problem& problem_;
  const Board& board_;
  std::uint64_t seed_;
  std::optional<MoveOrder> order_;
  WorkMeter& meter_;
  int loose_tie_period_ = 0;
  bool prunes_ = true, order_breaks_ties_ = false;
  WalkRecord record_;
  Offsets offsets_;
  std::optional<int> first_colour_;
  std::vector<MoveSet> legal_;  // the strict rule counts forbidden moves too
  std::vector<SquareState> cells_;
  Tour path_;
  std::vector<MoveSet> untried_;  // for each square of the path

  // The square that has to be the last, and the length of the path when that became known.
  std::optional<Square> last_;
  int last_known_at_ = 0;
};

}  // namespace ktour::construct
