#pragma once

#include "import/bytes.hpp"
#include "import/reading.hpp"

namespace ktour {

// Whether the plain text opens with the header of a TSPLIB file of tours.
bool is_tsplib_tour(ByteWindow& text);

// Reads such a file by TSPLIB's rules: a TOUR_SECTION holds closed tours, each ended by -1. A number names a vertex of
// the graph, or is the index of a square from 1.
class TsplibTourReader final : public TextReader {
 public:
  // The options must outlive it.
  TsplibTourReader(ByteWindow text, std::uint64_t line, const ReadOptions& options);

  bool next(ReadTour& tour) override;
  std::uint64_t other_lines() const override { return 0; }

 private:
  std::optional<std::string_view> next_word();
  std::optional<Square> square_of(std::string_view word) const;

  ByteWindow text_;
  const ReadOptions& options_;
  std::uint64_t line_;
  std::string_view rest_;  // of the last line
  std::optional<int> dimension_;
  bool is_in_section_ = false;
};

}  // namespace ktour
