#include "sample/class_balance.hpp"

#include <bit>

#include "board/symmetric_tours.hpp"

namespace ktour::sampling {

ClassBalance::ClassBalance(const Problem& problem) {
  const std::vector<Symmetry> group = symmetries_of(problem);
  for (const Symmetry symmetry : group) {
    if (symmetry == Symmetry{} || !SymmetricKinds(problem.board, problem.closed, symmetry).any()) continue;
    possible_.push_back(symmetry);
    images_.push_back(permutation_of(problem.board, symmetry));
  }
  group_size_ = static_cast<int>(group.size());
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
