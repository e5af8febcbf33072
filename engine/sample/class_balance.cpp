#include "sample/class_balance.hpp"

#include <bit>

#include "board/symmetric_tours.hpp"
#include "graph/group.hpp"

namespace ktour::sampling {

ClassBalance::ClassBalance(const Problem& problem) {
  const SymmetryGroup group(problem);
  group_size_ = static_cast<int>(group.images.size());
  for (int i = 1; i < group_size_; ++i) {
    if (!SymmetricKinds(problem.board, problem.closed, group.symmetries[i]).any()) continue;
    possible_.push_back(group.symmetries[i]);
    images_.push_back(group.images[i]);
  }
  most_symmetries_ = static_cast<int>(std::bit_floor(possible_.size() + 1));  // a tour's symmetries are a subgroup
}

void ClassBalance::prepare(Attempt& attempt) const {
  attempt.symmetries = images_;
  attempt.symmetries_needed = static_cast<int>(attempt.random.below(most_symmetries_));
}

bool ClassBalance::has_enough_symmetries(const Problem& problem, const Attempt& attempt) const {
  const auto keeps = [&](Symmetry symmetry) {
    return is_symmetric(problem.board, attempt.tour, problem.closed, symmetry);
  };
  return attempt.symmetries_needed == 0 || std::ranges::count_if(possible_, keeps) >= attempt.symmetries_needed;
}

}  // namespace ktour::sampling
