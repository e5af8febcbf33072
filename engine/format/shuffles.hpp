// Tails spelt with AVX2's byte shuffles, 32 squares at a time, where all words are equally long.
#pragma once

#include <array>
#include <string_view>

#include "board/board.hpp"

namespace ktour {

struct ShuffleWords {
  // A word is one byte, `first`, or else three: the separator, `first` and `second`.
  int length = 0;
  char separator = 0;
  std::array<char, TourBatch::kLabels> first{}, second{};  // by label
};

// Whether this CPU can spell the batch so.
bool can_shuffle(const TourBatch& batch);

// Writes each tour as `stem`, its tail's words and `closing`, which is one byte or none, and returns the end. It
// reads and writes up to 96 bytes past the stem and the tours.
char* shuffle_tails(const TourBatch& batch, const ShuffleWords& words, std::string_view stem, std::string_view closing,
                    char* out);

}  // namespace ktour
