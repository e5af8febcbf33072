#pragma once

#include <cstdint>
#include <span>

#include "import/reading.hpp"

namespace ktour {

// Tours, right or wrong, on lines or rows that follow one another. Each has a byte for every square of the board, and
// each byte is a cell of it.
struct ByteRows {
  static constexpr std::size_t kMost = 64;

  const std::uint8_t* squares = nullptr;
  std::size_t count = 0, length = 0;
  std::uint64_t first_line = 0;

  std::span<const std::uint8_t> operator[](std::size_t row) const { return {squares + row * length, length}; }

  // As the reader would have given it alone.
  const ReadTour& copy(std::size_t row, ReadTour& tour) const {
    tour.restart(first_line + row);
    tour.squares.assign((*this)[row].begin(), (*this)[row].end());
    return tour;
  }
};

}  // namespace ktour
