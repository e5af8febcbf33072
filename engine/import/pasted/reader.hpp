#pragma once

#include <optional>

#include "import/pasted/blocks.hpp"
#include "import/pasted/guess.hpp"

namespace ktour::pasted {

// Reads tours in whatever layout people have them. See item.hpp for the stages.
class Reader {
 public:
  // Reads as far as the first tour. Throws InputError if there is none, or if it can be read in two ways.
  Reader(ByteWindow text, std::uint64_t line, InputFormat format, const std::optional<Board>& board,
         const Control& control);

  // Carries on in a text whose reading is known.
  Reader(ByteWindow text, std::uint64_t line, const Reading& reading, const Control& control);

  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  const Guess& guessed() const { return guess_; }
  std::uint64_t other_lines() const { return entries_.sieve().other_lines(); }

  bool next(ReadTour& tour);

 private:
  void give_up_on_noise(const Items& block, const ReadTour& tour);

  Entries entries_;
  Blocks blocks_;
  bool strict_ = false;
  Guess guess_;
  std::deque<Items> waiting_;  // the blocks that were read for the guess
  Items block_;
  bool has_seen_tour_ = false;
  std::uint64_t wrong_blocks_ = 0, wrong_entries_ = 0;
};

}  // namespace ktour::pasted
