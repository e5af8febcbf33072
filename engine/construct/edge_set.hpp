// A tour in the making, as a set of moves without a direction: at most two at each square, and one at a pinned end.
// Such a set falls into paths and cycles, its components. It is a tour once it is connected.
#pragma once

#include <span>
#include <vector>

#include "board/board.hpp"
#include "construct/directions.hpp"

namespace ktour::construct {

struct KnightEdge {
  Square from;
  Direction direction;
};

// Whether forced edges and pinned ends say all that the pins do. That is so if the pins are a prefix and a suffix of a
// path, or one unbroken run of a cycle.
bool pins_are_edges(const Problem& problem);

class EdgeSet {
 public:
  // Only the forced edges are made, and they are fixed.
  explicit EdgeSet(const Problem& problem);

  const Problem& problem() const { return *problem_; }
  const Board& board() const { return problem_->board; }
  Square after(Square from, Direction direction) const { return offsets_.after(from, direction); }
  Square target(KnightEdge edge) const { return after(edge.from, edge.direction); }

  // A move is made or not, and loose or fixed. Only a loose one may change.
  MoveSet made(Square square) const { return made_[square]; }
  MoveSet loose(Square square) const { return loose_[square]; }
  MoveSet removable(Square square) const { return loose_[square] & made_[square]; }
  MoveSet addable(Square square) const { return loose_[square].without(made_[square]); }
  bool is_made(KnightEdge edge) const { return made_[edge.from].has(edge.direction); }

  bool is_pinned_end(Square square) const { return square == ends_[0] || square == ends_[1]; }
  int capacity(Square square) const { return is_pinned_end(square) ? 1 : 2; }
  bool has_room(Square square) const { return made_[square].size() < capacity(square); }
  int free_ends() const { return problem_->closed ? 0 : (ends_[0] < 0 ? 1 : 0) + (ends_[1] < 0 ? 1 : 0); }

  // How many moves fewer than a tour's are made.
  int missing() const { return missing_; }

  // Makes the move, or takes it back.
  void toggle(KnightEdge edge) {
    missing_ += is_made(edge) ? 1 : -1;
    flip(made_, edge);
  }
  void toggle_fixed(KnightEdge edge) { flip(loose_, edge); }

  // Makes the move if it is loose and both its squares have room.
  void offer(KnightEdge edge) {
    if (addable(edge.from).has(edge.direction) && has_room(edge.from) && has_room(target(edge))) toggle(edge);
  }
  void offer_path(std::span<const Square> path);

  // Makes a loose move and fixes it, at the cost of other moves. False if fixed ones leave it no room.
  bool insist_on(KnightEdge edge);

  // A 2-opt move: replaces two loose moves a-b and c-d by `bridge`, which is a-c, and b-d. That joins two components,
  // unless both are paths. False if the bridge has no such b and d.
  bool try_two_opt(KnightEdge bridge);

  // Calls visit(square) along a component. `from` is an end of a path, or any square of a cycle.
  template <class Visit>
  void follow(Square from, Visit visit) const {
    Square square = from;
    MoveSet onward = made_[from];
    for (visit(square); !onward.empty(); visit(square)) {
      const Direction direction = onward.first();
      square = after(square, direction);
      if (square == from) return;
      onward = made_[square].without(opposite(direction));
    }
  }

  // An end of some path, if there is one.
  std::optional<Square> find_end() const;

  // The set must be a tour. Writes it over `buffer`, with the start and the direction that fit the pins.
  Tour to_tour(Tour buffer = {}) const;

 private:
  void flip(std::vector<MoveSet>& sets, KnightEdge edge) const {
    sets[edge.from].flip(edge.direction);
    sets[target(edge)].flip(opposite(edge.direction));
  }

  const Problem* problem_;
  Offsets offsets_;
  std::vector<MoveSet> made_, loose_;
  std::array<Square, 2> ends_{-1, -1};
  int missing_;
};

}  // namespace ktour::construct
