#pragma once

#include <span>

#include "search/symmetric_path.hpp"

namespace ktour::search {

// A piece part-way through a tour, moved one step at a time.
class Position {
 public:
  // With a pivot, its tours are only those that do not reach that square before halfway.
  explicit Position(const SearchContext& context, std::optional<Square> pivot = std::nullopt);

  // The first square is one of the context's starts; each later one is a move to an unvisited square.
  void push(Square square);
  void push_move(Direction move) { push(context_->after(path_.back(), move)); }
  void pop();
  void assign(std::span<const Square> path);

  const SearchContext& context() const { return *context_; }
  const Tour& path() const { return path_; }
  int steps() const { return static_cast<int>(path_.size()); }
  int remaining() const { return context_->problem.length() - steps(); }
  const WideSet& unvisited() const { return unvisited_; }
  const WideSet& ends() const { return ends_; }
  // The pivot, if it is too early to go there at this step.
  std::optional<Square> barred_at(int step) const {
    return 2 * step < context_->problem.length() ? pivot_ : std::nullopt;
  }
  // Null unless the tours must be symmetric.
  SymmetricPath* symmetric() { return symmetric_.empty() ? nullptr : symmetric_.data(); }

  // The moves that the rules leave. A path made only of such moves is a tour once nothing remains.
  ArcSet viable_moves();

  // How many unvisited neighbours the square has.
  int degree(Square square) const;

  // The move that Warnsdorff's order tries first.
  Direction best_move(ArcSet moves) const;

 private:
  void find_ends();
  ArcSet legal_moves() const;
  ArcSet moves_that_meet_conditions() const;
  bool second_square_decides_ends() const;

  const SearchContext* context_;
  std::optional<Square> pivot_;
  Tour path_;
  WideSet unvisited_, ends_, exits_;
  int goal_row_ = 0, goal_col_ = 0;       // in half squares: where the tour should be heading
  std::vector<SymmetricPath> symmetric_;  // one or none: an optional would make every position large to copy
};

}  // namespace ktour::search
