// A move takes three bits. The first square takes none: a tour covers the board, so its moves fix where it lies. Of the
// sequences that are one tour, the key is that of one chosen by a fixed rule, so it is no hash and never collides.
#include "check/tour_key.hpp"

#include <algorithm>

namespace ktour {
namespace {

constexpr std::size_t kMovesInWord = 21;
constexpr int kMirror = 1, kUpend = 2, kTranspose = 4;

}  // namespace

TourKey::TourKey(const Problem& problem)
    : problem_(problem), least_(problem.board.least_square()), key_(words(problem)), other_key_(key_) {
  const Board& board = problem.board;
  const int cols = board.cols(), middle = 2 * cols + 1;
  codes_.resize(2 * middle + 1);
  std::uint8_t code = 0;
  for (const int change : {cols - 2, cols + 2, 2 * cols - 1, 2 * cols + 1}) {
    codes_[middle + change] = code++;
    codes_[middle - change] = code++;
  }
  const int kinds = !problem.classes ? 0 : board.rows() == cols ? 8 : 4;
  for (int symmetry = 1; symmetry < kinds; ++symmetry) {
    const auto stays_hole = [&](Square hole) { return board.is_hole(image(hole, symmetry)); };
    if (std::ranges::all_of(board.holes(), stays_hole)) symmetries_.push_back(symmetry);
  }
}

std::size_t TourKey::words(const Problem& problem) {
  return std::max<std::size_t>((problem.length() - 1 + kMovesInWord - 1) / kMovesInWord, 1);
}

Square TourKey::image(Square square, int symmetry) const {
  const int rows = problem_.board.rows(), cols = problem_.board.cols();
  const int row = (symmetry & kUpend) != 0 ? rows - 1 - square / cols : square / cols;
  const int col = (symmetry & kMirror) != 0 ? cols - 1 - square % cols : square % cols;
  return (symmetry & kTranspose) != 0 ? col * cols + row : row * cols + col;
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
  const std::uint8_t* const code_of = &codes_[codes_.size() / 2];
  std::size_t step = 1;
  for (std::uint64_t& word : key) {
    std::uint64_t moves = 0;
    const std::size_t count = std::min(kMovesInWord, tour.size() - step);
#pragma GCC unroll 21
    for (std::size_t i = 0; i < kMovesInWord; ++i) {
      if (i == count) break;
      moves = moves * 8 + code_of[tour[step + i] - tour[step + i - 1]];
    }
    step += count;
    word = moves;
  }
}

std::span<const std::uint64_t> TourKey::of(std::span<const Square> tour) {
  pack(tour, key_);
  for (const int symmetry : symmetries_) {
    image_.resize(tour.size());
    std::ranges::transform(tour, image_.begin(), [&](Square square) { return image(square, symmetry); });
    pack(image_, other_key_);
    if (other_key_ < key_) key_.swap(other_key_);
  }
  return key_;
}

}  // namespace ktour
