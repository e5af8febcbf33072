// Tours from a stream: in every format that ktour writes, compressed or not, and as people paste them.
#pragma once

#include <memory>
#include <optional>

#include "import/bytes.hpp"
#include "import/reading.hpp"

namespace ktour {

struct ReadOptions {
  std::optional<Board> board;  // else the first tour shows it
  InputFormat format = InputFormat::automatic;
};

class TourReader {
 public:
  // Reads as far as the first tour. Here and in next(), InputError means that the input holds no tour, is damaged, or
  // can be read in two ways. A tour that is merely wrong is handed out, for the verifier to judge.
  TourReader(ByteSource source, const ReadOptions& options, const Control& control = {});
  ~TourReader();

  const Reading& reading() const;

  // How the input is read: "a list of squares, compressed with zstd".
  std::string description() const;
  // On another reading that may have been meant; mostly empty.
  std::string remark() const;
  // "line", or "row" in an array.
  std::string_view line_noun() const;
  // The lines so far that held no part of a tour: titles, prompts, labels.
  std::uint64_t other_lines() const;

  // False at the end.
  bool next(ReadTour& tour);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ktour
