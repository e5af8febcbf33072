#pragma once

#include <optional>

#include "search/position.hpp"

namespace ktour::search {

// The rest of a position in one word. Each unvisited square has a label: its index on a board that fits one word,
// else its place among the unvisited.
class Endgame {
 public:
  // Where a cycle may end is known only from its second square on.
  static bool fits(const Position& position) { return position.steps() >= 2 && position.remaining() <= kWordBits; }

  // The position fits, has a square left, and is past the problem's prefix.
  explicit Endgame(Position& position);

  int length() const { return length_; }
  Word unvisited() const { return unvisited_; }
  Word first_exits() const { return first_exits_; }
  const std::vector<Square>& squares() const { return squares_; }  // by label, as TourBatch has them
  Word neighbours(int label) const { return table_.neighbours[label]; }

  // Keeps the viable exits of positions that lie `moves` moves on.
  void prune(int moves, const Word* unvisited, Word* exits, std::size_t size) const;

 private:
  template <class Test>
  Word labels_where(const Test& test) const;
  Word reach(Word labels) const;
  bool narrow_timetable();
  Word fewest_onward(Word unvisited, Word exits) const;

  const Terrain& terrain_;
  int first_step_, length_;
  std::vector<Square> squares_;
  NeighbourTable table_;
  Word unvisited_ = 0, ends_ = 0, first_exits_ = 0;
  std::array<Word, kWordBits> allowed_{}, overdue_{};  // by the moves made before, if the timetable restricts
};

}  // namespace ktour::search
