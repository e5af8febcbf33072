// The pieces of a full set of links, joined wherever one switch of moves joins two. Knight's moves form so many
// four-sided figures that few pieces are left.
#pragma once

#include <vector>

#include "base/base.hpp"
#include "construct/links.hpp"

namespace ktour::construct {

class Pieces {
 public:
  // `labels` is scratch space with an entry for each cell; the object is of use only while nothing else writes there.
  Pieces(Links& links, std::vector<Square>& labels, const Control& control);

  int count() const { return count_; }

  // For each piece but the largest, up to `each` of the loose moves that lead out of it, drawn at random.
  std::vector<std::vector<Link>> sample_exits(std::size_t each, Random& random);

  // All such moves of the piece that has the fewest.
  std::vector<Link> fewest_exits();

 private:
  void label_piece(Square from);
  bool try_join(Link bridge);
  int piece_of(Square square);

  template <class Visit>
  void for_each_bridge(Visit visit);

  Links& links_;
  std::vector<Square>& labels_;
  const Control& control_;
  std::vector<int> parents_, sizes_;  // a union-find forest over the labels
  int count_ = 0;
};

}  // namespace ktour::construct
