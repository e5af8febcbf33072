#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// Packs valid tours into words that are equal exactly when the problem counts the tours as one. It keeps its work
// between calls, so each thread needs its own.
class TourKey {
 public:
  explicit TourKey(const Problem& problem);

  static std::size_t words(const Problem& problem);

  // Valid until the next call.
  std::span<const std::uint64_t> of(std::span<const Square> tour);

 private:
  void pack(std::span<const Square> tour, std::vector<std::uint64_t>& key);

  const Problem& problem_;
  Square least_;
  Isa isa_ = active_isa();
  std::vector<Symmetry> symmetries_;
  Tour image_, turned_;
  std::vector<std::uint64_t> key_, other_key_;
};

}  // namespace ktour
