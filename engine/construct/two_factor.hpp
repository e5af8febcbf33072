// The moves made so far on any board, at most two at each square. When every square has two they form cycles, a
// 2-factor, and a tour is a 2-factor of one cycle.
//
// An open tour becomes a cycle through two more nodes, its *tips*, which are joined to each other. A tip can link to
// any square that may be that end of the tour. So ends need no rules of their own, and two colours stay two.
#pragma once

#include <span>

#include "construct/work_meter.hpp"

namespace ktour::construct {

// A bound on the moves of the board, each counted once in each direction.
std::uint64_t most_arcs(const Board& board);

class TwoFactor {
 public:
  static constexpr Square kNone = -1;

  // It has the forced edges and no others. The problem must have no obstacle and two squares or more, and outlive it.
  TwoFactor(const Problem& problem, WorkMeter& meter);

  // With what a CyclePatcher adds to it.
  static std::uint64_t bytes_for(const Board& board);

  const Problem& problem() const { return *problem_; }
  // The cells, and then the tips if there are any.
  int nodes() const { return static_cast<int>(links_.size()); }
  bool is_tip(Square node) const { return node >= cells_; }
  bool is_hole(Square node) const { return !is_tip(node) && problem_->board.is_hole(node); }

  // Only on a board with colours. A tip has the other colour than the squares that suit it.
  int colour(Square node) const {
    return is_tip(node) ? 1 - tip_colours_[node - cells_].value() : problem_->board.colour(node);
  }
  // Under the problem's symmetry, which exchanges the tips.
  Square image(Square node) const {
    return is_tip(node) ? 2 * cells_ + 1 - node : (*problem_->symmetry)(problem_->board, node);
  }

  // The squares that an allowed move leads to from a square, in rising order.
  std::span<const Square> neighbours(Square square) const {
    return {targets_.data() + first_target_[square], targets_.data() + first_target_[square + 1]};
  }
  int max_degree() const { return max_degree_; }
  // Whether the square can be the end of the tour that the tip stands for.
  bool suits(Square tip, Square square) const;
  bool may_link(Square a, Square b) const;

  const std::array<Square, 2>& links(Square node) const { return links_[node]; }  // kNone for one that it lacks
  bool has_room(Square node) const { return links_[node][1] == kNone && !is_hole(node); }
  bool are_linked(Square a, Square b) const { return links_[a][0] == b || links_[a][1] == b; }
  // Whether `b` is linked to `a`, and not by a forced edge. Those are always a node's first links.
  bool can_unlink(Square a, Square b) const {
    return b != kNone && ((links_[a][0] == b && forced_[a] == 0) || (links_[a][1] == b && forced_[a] < 2));
  }

  void link(Square a, Square b);
  void unlink(Square a, Square b);
  // A 2-opt move: replaces the links a-b and c-d by a-c and b-d. False, with nothing changed, if that is not allowed.
  bool exchange(Square a, Square b, Square c, Square d);

  // Changes are logged, so that they can be taken back.
  std::size_t changes() const { return log_.size(); }
  void undo_to(std::size_t changes);
  void forget_changes() { log_.clear(); }

  // Numbers the cycles of a full factor. Gives each node its cycle's number, or -1 for a hole, and returns their sizes.
  std::vector<int> label_cycles(std::vector<int>& labels) const;

  // The squares along the one cycle; from the first tip, if there are tips.
  Tour tour() const;

 private:
  void toggle(Square a, Square b);
  Square after(Square before, Square here) const { return links_[here][links_[here][0] == before ? 1 : 0]; }

  const Problem* problem_;
  int cells_, max_degree_ = 0;
  std::array<std::optional<int>, 2> tip_colours_;
  std::vector<std::size_t> first_target_;
  std::vector<Square> targets_;
  std::vector<std::array<Square, 2>> links_;
  std::vector<std::uint8_t> forced_;  // by node: how many of its links
  std::vector<Edge> log_;
};

}  // namespace ktour::construct
