// From uniform tours to uniform classes.
//
// A class whose tours have s symmetries each, the identity included, has 1/s as many tours as a class with none. So a
// tour must be kept with a chance in proportion to its s. If s is never more than m, each attempt draws r from 0 to
// m - 1, and keeps its tour if s > r. On the chessboard m is 1 for open tours and 2 for closed ones. A table may give
// up an attempt as soon as it sees that the tour will have too few symmetries.
#pragma once

#include "sample/sampling_table.hpp"

namespace ktour::sampling {

class ClassBalance {
 public:
  explicit ClassBalance(const Problem& problem);

  // Draws how many symmetries the attempt needs. The balance must outlive it.
  void prepare(Attempt& attempt) const;
  bool has_enough_symmetries(const Problem& problem, const Attempt& attempt) const;

  // How many classes there are for each tour that would be kept.
  double classes_per_kept_tour() const { return static_cast<double>(most_symmetries_) / group_size_; }

 private:
  std::vector<Symmetry> possible_;  // those that may keep a tour, without the identity
  std::vector<Permutation> images_;
  int group_size_, most_symmetries_;
};

}  // namespace ktour::sampling
