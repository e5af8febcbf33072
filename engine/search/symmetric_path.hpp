// The opening of a symmetric tour. A move is *free* if it enters a fresh orbit, one that the path has not met. Every
// other move repeats an image of what the path did before, so only a half or a quarter of the moves are searched for.
//
//   shifted           free ... free, to an image of the start, and the same again
//   mirrored, open    free ... free, turn, and all the way back
//   mirrored, closed  free ... free, turn, back to the image of the start; free ... free, turn, back to the start
#pragma once

#include <functional>

#include "search/context.hpp"

namespace ktour::search {

class SymmetricPath {
 public:
  // The context must have a quotient.
  explicit SymmetricPath(const SearchContext& context);

  void push(Square square);
  void pop();
  // The squares on which the tour may end, given its start.
  void allow_ends(const WideSet& ends);

  // Those of the moves after which the tour may still turn out symmetric.
  ArcSet viable_moves(ArcSet moves) const;

  int fresh_orbits() const { return fresh_count_; }
  int fresh_neighbours(Square square) const { return quotient_->neighbours_in(quotient_->orbit_of[square], fresh_); }

  // Passes on every symmetric tour that goes on by one of these moves, and returns the free moves that it tried. It
  // heeds the ends and the forbidden moves, but no other condition.
  std::uint64_t finish(ArcSet moves, const std::function<void(const Tour&)>& visit);

 private:
  static constexpr int kNoTurn = -1;

  int steps() const { return static_cast<int>(path_.size()); }
  bool is_fresh(Square square) const { return contains(fresh_, quotient_->orbit_of[square]); }
  bool is_fixed(Square square) const { return quotient_->image[square] == square; }
  bool may_come_last(Square square) const { return contains(ends_, square); }
  // Whether the next square is an image of an earlier one, and leaves no choice.
  bool repeats() const { return steps() <= mirror_ || (fresh_count_ == 0 && (mirror_ != kNoTurn || is_shifting())); }
  bool is_shifting() const { return steps() > quotient_->orbits; }
  bool is_second_turn() const { return mirror_ != kNoTurn && 2 * steps() == mirror_ + context_->problem.length() + 1; }
  Square repeated_square() const;
  ArcSet moves_to(Square square) const;
  ArcSet moves_after_last_orbit() const;
  ArcSet free_moves(ArcSet moves) const;

  const SearchContext* context_;
  const OrbitRules* quotient_;
  Tour path_;
  std::vector<std::uint8_t> was_fresh_;  // by step
  OrbitSet fresh_, end_orbits_;
  int fresh_count_;
  int mirror_ = kNoTurn;  // after the first turn: step i has the image of step mirror_ - i
  WideSet ends_;
};

}  // namespace ktour::search
