#pragma once

#include <vector>

#include "format/format.hpp"
#include "import/byte_rows.hpp"
#include "import/bytes.hpp"

namespace ktour {

// The fast path: reads tours that are spelt, byte for byte, as ktour writes them in one of its text formats.
class ExactReader {
 public:
  static constexpr int kMostCells = 4096;

  ExactReader(Board board, Format format);

  // Whether it serves the board: a graph's names may be too long for it, or too many to tabulate quickly.
  static bool serves(const Board& board, Format format);

  // Reads the tour that `text` opens with, and returns its bytes: 0 if it is spelt in any other way.
  std::size_t parse(ByteWindow& text, std::uint64_t line, ReadTour& tour) const;

  // Takes up to `most` such tours off the text at once, if all names are a letter and a digit. They last until the next
  // call.
  ByteRows take_rows(ByteWindow& text, std::uint64_t line, std::size_t most, Isa isa);

  // The lines that a tour takes, with the empty one after a grid.
  int lines_per_tour() const { return format_ == Format::grid ? board_.rows() + 1 : 1; }

 private:
  // An entry of a list with the separator after it, in the bytes of a word.
  struct Spelling {
    std::uint64_t bytes = 0;
    int meaning = 0;  // a square, or in a grid a step
  };
  class Lookup;

  void tabulate_spellings();
  std::size_t parse_list(std::string_view text, ReadTour& tour) const;
  std::size_t parse_grid(std::string_view text, ReadTour& tour) const;

  Board board_;
  Format format_;
  ListLayout layout_;
  std::size_t longest_ = 0;  // of a tour, in bytes
  int width_ = 0;            // of every entry, or 0 where they differ
  std::vector<Spelling> spellings_;
  std::uint64_t multiplier_ = 0;
  int shift_ = 0;
  std::vector<std::uint8_t> separators_, squares_;  // for take_rows: a byte for each name
};

}  // namespace ktour
