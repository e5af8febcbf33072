// Whether a block is a tour, and how it is read.
#pragma once

#include "import/pasted/item.hpp"
#include "import/reading.hpp"

namespace ktour::pasted {

enum class Likeness {
  none,     // other text
  faint,    // plain counting, or a single entry: a tour only if the text holds nothing else
  shape,    // it names most squares or steps once, but makes few moves
  attempt,  // many of its steps are moves
  whole,    // a path of the right length
};

struct Judgement {
  Likeness likeness = Likeness::none;
  Reading reading;
  std::string remark;       // on another reading that the user may have meant
  std::deque<Items> parts;  // if there are any, they are to be judged in the block's place
  bool said_closed = false;
};

// Throws InputError if the block may be a tour, but its reading is in doubt.
Judgement judge(const Items& block, const StrayWords& words, const ReadOptions& options);

// Throws InputError, which names the `place`, if the board of the judgement is only a guess.
void require_shown_board(const Judgement& found, const ReadOptions& options, std::string_view place);

// Whether the block's entries are of the kind that this format has.
bool suits(const Items& block, InputFormat format);

// Returns is_whole_path of what it read.
bool read_block(const Items& block, const Reading& reading, const StrayWords& words, const ReadOptions& options,
                ReadTour& tour);

}  // namespace ktour::pasted
