// Which reading fits a block.
#pragma once

#include <optional>

#include "import/pasted/entries.hpp"
#include "import/reading.hpp"

namespace ktour::pasted {

struct Guess {
  Reading reading;
  bool sure = false;   // the block is a knight's path of the right length under it
  std::string remark;  // on another reading that the user may have meant
};

// Nothing if the block is no attempt at a tour. Throws InputError if two readings disagree.
std::optional<Guess> guess(const Items& block, const Entries& entries, InputFormat format,
                           const std::optional<Board>& board);

// The rest of a file that ktour began is `strict`: its grids count from the reading's base, and have nothing around
// them.
void read_block(const Items& block, const Reading& reading, const Sieve& words, bool strict, ReadTour& tour);

// Whether it has as many steps as the board has squares, and each is a knight's move.
bool looks_whole(const ReadTour& tour, const Board& board);

}  // namespace ktour::pasted
