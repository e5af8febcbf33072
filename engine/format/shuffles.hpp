// Tails spelt a vector at a time, where the words are short.
#pragma once

#include <array>
#include <string_view>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

// On a board of 8 files, a square's first byte depends only on its label's low four bits, and its second on the high
// four. In a transposed image it is the other way round.
enum class LabelSplit { none, low_first, high_first };

// The word of each label of a batch: the separator, then the square.
struct ShuffleWords {
  static constexpr int kLongest = 4;

  int length = 0;                                          // of every word, or 0 if they differ
  bool are_labels = false;                                 // each word is one byte, and that is its label
  char separator = 0;                                      // 0 in a binary format
  std::array<char, TourBatch::kLabels> first{}, second{};  // the two bytes after the separator
  LabelSplit split = LabelSplit::none;
  std::array<char, 16> by_low{}, by_high{};                             // those two bytes, if there is a split
  std::array<std::array<char, kLongest>, TourBatch::kLabels> padded{};  // with zeros
};

// Each tour is `stem`, its tail's words and `closing`, which is one byte or none: `bytes` in all.
struct ShuffleRecord {
  std::string_view stem, closing;
  std::size_t bytes;
};

// Returns the end of the tours, or null if `isa` has no kernel for these words. It reads and writes up to 96 bytes
// past the stem and the tours.
char* shuffle_tails(Isa isa, const TourBatch& batch, const ShuffleWords& words, const ShuffleRecord& record, char* out);

// Its kernels for AVX-512 VBMI. The first needs words of one byte or of three; the second, text.
char* permute_tails(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out);
char* compress_tails(TourBatch batch, const ShuffleWords& words, ShuffleRecord record, char* out);

}  // namespace ktour
