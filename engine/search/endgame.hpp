#pragma once

#include <span>

#include "search/position.hpp"

namespace ktour::search {

// A position with at most 64 squares left, so that a set of them fits one word. Each has a label, which is its bit: its
// index on a board that fits one word, else its rank among the unvisited squares.
class Endgame {
 public:
  // Where a cycle may end is known only from its second square on.
  static bool fits(int steps, int length) { return steps >= 2 && length - steps <= kWordBits; }

  // The position must fit, have a square left, and be past the problem's prefix. The endgame covers what a cursor has
  // pending under it: `trail` is the rest of the cursor's path, and `untried` has the pending moves of the position's
  // square and then of each square of the trail.
  Endgame(Position& position, std::span<const Square> trail, std::span<const ArcSet> untried);

  // Whether a subtree that fits the memory could have more tours than a word can count. A knight's cannot.
  bool may_overflow() const { return !context_.is_plain; }

  int length() const { return length_; }
  Word unvisited() const { return unvisited_; }
  Word first_exits() const { return first_exits_; }
  const std::vector<Square>& squares() const { return squares_; }  // by label, as TourBatch has them

  // By label: where the knight may go from there once it has made `moves` moves. A lone end is kept for the last move.
  const std::array<Word, kWordBits>& onward(int moves) const {
    return moves + 1 < length_ ? early_onward_ : table_.neighbours;
  }

  // For the position that lies `moves` moves along the trail: the exit that follows the trail, if it goes on, and the
  // exits that are pending, that one included.
  Word trail_exit(int moves) const { return trail_[moves]; }
  Word pending_exits(int moves) const { return pending_[moves]; }

  // Keeps the viable exits of positions that lie `moves` moves on. Each stands on the label heads[i] % kWordBits.
  void prune(int moves, const std::uint32_t* heads, const Word* unvisited, Word* exits, std::size_t size) const;

 private:
  Word neighbours(int label) const { return table_.neighbours[label]; }
  template <class Test>
  Word labels_where(const Test& test) const;
  Word reach(Word labels) const;
  bool narrow_domains();
  Word fewest_onward(Word unvisited, Word exits) const;

  const SearchContext& context_;
  int first_step_, length_;
  std::vector<Square> squares_;
  NeighbourTable table_;
  Word unvisited_ = 0, ends_ = 0, first_exits_ = 0;
  std::array<Word, kWordBits> early_onward_{}, trail_{}, pending_{};
  std::array<Word, kWordBits> usable_, required_;  // by label, if there are conditions on moves
  bool prunes_by_shifts_;                          // those of the knight, or else the diagonals
  // By the moves made before: where the next may go, and what must be visited by now.
  std::array<Word, kWordBits> allowed_{}, overdue_{};
};

}  // namespace ktour::search
