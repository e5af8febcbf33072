// The tours of one cut, held as the two halves' groups and the pairs of them that make one path.
//
// Checkpoints rest on their order: by the first half's group, the second half's group, the first half's member, and
// the second half's member.
#pragma once

#include "join/interleave.hpp"

namespace ktour::join {

class CutProduct {
 public:
  // Adds the work that it took to `effort`. The remainder must outlive it.
  CutProduct(const Remainder& remainder, const JoinCut& cut, std::uint64_t& effort, Isa isa = active_isa());

  std::uint64_t tours() const { return tours_before_.empty() ? 0 : tours_before_.back(); }

  // As in LazyTours.
  void expand(Isa isa, std::uint64_t first, std::uint64_t count, const BatchVisitor& visit) const;
  // The place of one of its paths.
  std::uint64_t number_of(std::span<const Label> path) const;

 private:
  class ProductWriter;

  const Remainder& remainder_;
  Label first_, last_;
  int segments_;  // of a whole path, and one more if it begins in the second half
  std::array<std::vector<SolutionGroup>, 2> groups_;
  std::vector<std::vector<std::uint32_t>> partners_;  // by group of the first half: those that fit it
  std::vector<std::uint64_t> tours_before_;           // by the same, and then all
};

}  // namespace ktour::join
