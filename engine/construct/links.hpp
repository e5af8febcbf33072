// A tour in the making, as a set of moves without a direction: at most two at each square, and one at a pinned end.
// Such a set falls into paths and cycles, its pieces. It is a tour once it is in one piece.
#pragma once

#include <span>
#include <vector>

#include "board/board.hpp"
#include "construct/directions.hpp"

namespace ktour::construct {

struct Link {
  Square from;
  Direction direction;
};

// Whether links can say all that the pins do: the pins run on from the ends or, on a cycle, from each other.
bool pins_are_links(const Problem& problem);

class Links {
 public:
  // Only the moves between pins at neighbouring steps are made, and they are fixed.
  explicit Links(const Problem& problem);

  const Problem& problem() const { return *problem_; }
  const Board& board() const { return problem_->board; }
  Square after(Square from, Direction direction) const { return offsets_.after(from, direction); }
  Square target(Link link) const { return after(link.from, link.direction); }

  // A move is made or not, and loose or fixed. Only a loose one may change.
  Directions made(Square square) const { return made_[square]; }
  Directions loose(Square square) const { return loose_[square]; }
  Directions removable(Square square) const { return loose_[square] & made_[square]; }
  Directions addable(Square square) const { return loose_[square].without(made_[square]); }
  bool is_made(Link link) const { return made_[link.from].has(link.direction); }

  bool is_pinned_end(Square square) const { return square == ends_[0] || square == ends_[1]; }
  int capacity(Square square) const { return is_pinned_end(square) ? 1 : 2; }
  bool has_room(Square square) const { return made_[square].size() < capacity(square); }
  int free_ends() const { return problem_->closed ? 0 : (ends_[0] < 0 ? 1 : 0) + (ends_[1] < 0 ? 1 : 0); }

  // How many moves fewer than a tour's are made.
  int missing() const { return missing_; }

  // Makes the move, or takes it back.
  void toggle(Link link) {
    missing_ += is_made(link) ? 1 : -1;
    flip(made_, link);
  }
  void toggle_fixed(Link link) { flip(loose_, link); }

  // Makes the move if it is loose and both its squares have room.
  void offer(Link link) {
    if (addable(link.from).has(link.direction) && has_room(link.from) && has_room(target(link))) toggle(link);
  }
  void offer_path(std::span<const Square> path);

  // Makes a loose move and fixes it, at the cost of other moves. False if fixed ones leave it no room.
  bool insist_on(Link link);

  // Where the loose moves a-b and c-d are made, tries to make `bridge` (a-c) and b-d in their place. If they lie in
  // two pieces, not both paths, that joins the pieces.
  bool try_switch(Link bridge);

  // Calls visit(square) along the piece from `from`, which is an end of its path or lies on a cycle.
  template <class Visit>
  void follow(Square from, Visit visit) const {
    Square square = from;
    Directions onward = made_[from];
    for (visit(square); !onward.empty(); visit(square)) {
      const Direction direction = onward.first();
      square = after(square, direction);
      if (square == from) return;
      onward = made_[square].without(opposite(direction));
    }
  }

  // An end of some path, if there is one.
  std::optional<Square> find_end() const;

  // The one piece, written over `buffer`, from the square and in the direction that fit the pins.
  Tour to_tour(Tour buffer = {}) const;

 private:
  void flip(std::vector<Directions>& sets, Link link) const {
    sets[link.from].flip(link.direction);
    sets[target(link)].flip(opposite(link.direction));
  }

  const Problem* problem_;
  Offsets offsets_;
  std::vector<Directions> made_, loose_;
  std::array<Square, 2> ends_{-1, -1};
  int missing_;
};

}  // namespace ktour::construct
