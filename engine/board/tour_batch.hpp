#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "board/geometry.hpp"

namespace ktour {

// A view of tours that open alike, which is how a search finds them. Each is the stem and then a tail of its own.
// A tail is a byte for each square, a label under 64 that `squares` translates. A lone tour is all stem.
struct TourBatch {
  static constexpr int kLabels = 64;
  static constexpr Square kUnused = -1;

  std::span<const Square> stem;     // never empty
  std::span<const Square> squares;  // by label; kUnused for a label that no tail has
  const std::uint8_t* tails = nullptr;
  int tail_length = 0;
  int tail_stride = 0;
  std::size_t size = 1;

  const std::uint8_t* tail(std::size_t i) const { return tails + i * tail_stride; }

  void copy_tour(std::size_t i, Tour& tour) const {
    tour.assign(stem.begin(), stem.end());
    for (int step = 0; step < tail_length; ++step) tour.push_back(squares[tail(i)[step]]);
  }
};

// A batch that owns its data. Mirror images, and the parts of a bundle, share their tails.
struct TourBundle {
  Tour stem;
  std::vector<Square> squares;
  std::shared_ptr<const std::uint8_t[]> tails;
  int tail_length = 0;
  int tail_stride = 0;
  std::size_t size = 1;

  TourBatch part(std::size_t first, std::size_t count) const {
    return {stem, squares, tails.get() + first * tail_stride, tail_length, tail_stride, count};
  }
  TourBatch all() const { return part(0, size); }
};

}  // namespace ktour
