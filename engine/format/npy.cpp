#include "format/npy.hpp"

#include <fmt/format.h>

namespace ktour {

int npy_item_size(const Board& board) {
  if (board.cells() <= 1 << 8) return 1;
  return board.cells() <= 1 << 16 ? 2 : 4;
}

std::string npy_header(const Board& board, std::uint64_t tours) {
  constexpr int kTextLength = 118;  // with the ten bytes before it, a multiple of 64
  const int size = npy_item_size(board);
  const std::string text = fmt::format("{{'descr': '{}u{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                                       size == 1 ? '|' : '<', size, tours, board.squares());
  return std::string{'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, kTextLength, 0} +
         fmt::format("{:<{}}\n", text, kTextLength - 1);
}

}  // namespace ktour
