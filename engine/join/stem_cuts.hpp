// A stem's cuts, in the scattered order in which they are listed. Stored runs and the tours' numbers rest on it.
#pragma once

#include "join/remainder.hpp"

namespace ktour::join {

// Where the walk over the stems stands and, if that is on a stem, its cuts. Position i holds cut (offset + i * step)
// mod cuts().
class StemCuts {
 public:
  StemCuts(const StemWalk& walk, std::optional<Remainder> left, std::uint64_t seed);

  std::uint64_t cuts() const { return remainder ? remainder->cuts() : 0; }
  std::optional<JoinCut> cut_at(std::uint64_t position) const;
  std::uint64_t position_of(const JoinCut& cut) const;

  const std::vector<StemStep> steps;
  const bool is_past_all;
  const std::optional<Remainder> remainder;

 private:
  std::uint64_t offset_ = 0, step_ = 0, inverse_step_ = 0;
};

}  // namespace ktour::join
