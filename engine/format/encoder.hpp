#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "format/layout.hpp"
#include "format/shuffles.hpp"

namespace ktour {

// Turns batches of tours into bytes, fast. It keeps tables between calls, so each thread needs its own.
//
// A stem is spelt once and then copied. Tails are spelt by byte shuffles where the words allow, else two squares at a
// time, from a table of the moves among their labels. Every copy has a fixed size and may run past its end, where the
// next one overwrites it.
class Encoder {
 public:
  // A buffer needs this many bytes beyond those of its tours.
  static constexpr std::size_t kSlack = 128;

  Encoder(Board board, Format format, Isa isa = active_isa());

  // Exact, except for a closed tour in jsonl, which is a byte shorter.
  std::size_t bytes_per_tour() const { return bytes_per_tour_; }

  // Each grid has an empty line before it. Whoever writes the very first tour leaves these bytes out.
  std::size_t leading_bytes() const { return format_ == Format::grid ? 1 : 0; }

  // Returns the end of what it wrote.
  char* encode(const TourBatch& batch, char* out);

 private:
  // Up to 31 bytes of text, copied in one or two moves.
  struct alignas(32) ShortText {
    std::array<char, 31> text{};
    std::uint8_t length = 0;

    void append(std::string_view more);
    template <int kBytes = 32>
    char* copy_to(char* out) const;
  };

  char* encode_lists(const TourBatch& batch, char* out);
  char* encode_long_names(const TourBatch& batch, char* out);
  char* encode_grids(const TourBatch& batch, char* out);
  std::string_view closing_of(Square first, Square last) const;
  char* spell_stem(std::span<const Square> stem, char* out) const;
  const ShuffleWords& shuffle_words(const TourBatch& batch);
  void tabulate_tails(const TourBatch& batch);
  std::size_t pair_bytes() const { return std::max<std::size_t>(8, std::bit_ceil(2 * longest_word_)); }
  // `kPairLength` is that of every pair, or 0 if they differ.
  template <int kPairBytes, int kPairLength = 0>
  char* spell_tails(const TourBatch& batch, std::size_t stem_bytes, char* out) const;

  Board board_;
  Format format_;
  Isa isa_;
  ListLayout layout_;
  std::size_t bytes_per_tour_ = 0;
  std::vector<char> stem_text_;
  Tour tour_;

  std::vector<int> rank_;               // by cell: its place among the squares
  std::vector<ShortText> words_;        // by rank: the separator, then the square
  std::vector<Neighbours> neighbours_;  // by rank
  std::vector<int> label_by_rank_;
  std::size_t shortest_word_ = SIZE_MAX, longest_word_ = 0;
  std::vector<Square> shuffled_;  // the labels' squares that shuffle_words_ was made for
  ShuffleWords shuffle_words_;
  std::vector<Square> tabulated_;  // the labels' squares, then the first square, that the next three were made for
  std::vector<char> pairs_;        // by move: its two words, in pair_bytes()
  std::vector<std::uint8_t> pair_lengths_;  // by move
  std::vector<ShortText> last_words_;       // by label: the square, then the closing

  std::vector<char> empty_grid_;
  std::vector<int> grid_offsets_;   // by cell
  std::vector<char> step_numbers_;  // a grid cell for each step
};

}  // namespace ktour
