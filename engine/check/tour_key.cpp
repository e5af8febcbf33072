// A move takes three bits. The first square takes none: a tour covers the board, so its moves fix where it lies. Of the
// sequences that are one tour, the key is that of one chosen by a fixed rule, so it is no hash and never collides.
#include "check/tour_key.hpp"

#include <algorithm>
#include <cstring>

#include "check/move_groups.hpp"
#include "check/tour_moves.hpp"

namespace ktour {
namespace {

constexpr std::size_t kMovesInThreeWords = 2 * MoveGroups::kMoves;

// A move changes the index by ±(C - 2), ±(C + 2), ±(2C - 1) or ±(2C + 1). Its code is the sign and the rank of that.
KTOUR_INLINE void write_codes(const Square* squares, int cols, std::uint8_t* __restrict codes) {
  const int second = std::min(cols + 2, 2 * cols - 1), third = std::max(cols + 2, 2 * cols - 1), fourth = 2 * cols + 1;
  for (std::size_t i = 0; i < MoveGroups::kMoves; ++i) {
    const int change = squares[i + 1] - squares[i], size = std::abs(change);
    codes[i] = static_cast<std::uint8_t>((change < 0 ? 4 : 0) + (size >= second ? 1 : 0) + (size >= third ? 1 : 0) +
                                         (size >= fourth ? 1 : 0));
  }
}

KTOUR_INLINE void write_key(std::span<const Square> tour, int cols, std::span<std::uint64_t> key) {
  constexpr std::uint64_t kLowBits = 0x0101010101010101;
  const MoveGroups groups(tour);
  for (std::size_t i = 0; 3 * i < key.size(); ++i) {
    std::array<std::uint8_t, kMovesInThreeWords> codes;
    write_codes(groups[2 * i], cols, codes.data());
    write_codes(groups[2 * i + 1], cols, codes.data() + MoveGroups::kMoves);
    // Each byte of the key takes two codes, and two bits of those that are left.
    std::array<std::uint64_t, 8> words;
    std::memcpy(words.data(), codes.data(), codes.size());
    for (std::size_t j = 0; j < 3; ++j)
      key[3 * i + j] = words[j] | words[3 + j] << 3 | (words[6] >> j & kLowBits) << 6 | (words[7] >> j & kLowBits) << 7;
  }
}

}  // namespace

TourKey::TourKey(const Problem& problem)
    : problem_(problem),
      least_(problem.board.least_square()),
      symmetries_(class_symmetries(problem)),
      key_(words(problem)),
      other_key_(key_) {}

std::size_t TourKey::words(const Problem& problem) {
  return 3 * std::max<std::size_t>((problem.length() - 1 + kMovesInThreeWords - 1) / kMovesInThreeWords, 1);
}

void TourKey::pack(std::span<const Square> tour, std::vector<std::uint64_t>& key) {
  if (problem_.closed && problem_.pins.empty()) {
    // A cycle runs from its least square towards the lesser of its neighbours.
    if (least_ != tour.front() || tour.back() < tour[1]) {
      turned_.resize(tour.size());
      std::ranges::rotate_copy(tour, std::ranges::find(tour, least_), turned_.begin());
      if (turned_.back() < turned_[1]) std::reverse(turned_.begin() + 1, turned_.end());
      tour = turned_;
    }
  } else if ((problem_.undirected || problem_.classes) && tour.back() < tour.front()) {
    turned_.assign(tour.rbegin(), tour.rend());
    tour = turned_;
  }
  run_with_isa<Isa::avx2>(isa_, [&](auto /*isa*/) KTOUR_INLINE_LAMBDA { write_key(tour, problem_.board.cols(), key); });
}

std::span<const std::uint64_t> TourKey::of(std::span<const Square> tour) {
  pack(tour, key_);
  for (const Symmetry symmetry : symmetries_) {
    image_.resize(tour.size());
    std::ranges::transform(tour, image_.begin(),
                           [&](Square square) { return image_of(problem_.board, symmetry, square); });
    pack(image_, other_key_);
    if (other_key_ < key_) key_.swap(other_key_);
  }
  return key_;
}

}  // namespace ktour
