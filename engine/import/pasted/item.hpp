// Pasted text is cut into blocks, and each block is judged on its own. The stages look only a little way ahead:
//
//   lines         tokens to items: numbers, names of squares, marks and words, each with the gap before it
//   prose_filter  titles, prompts and labels out; the data stays
//   entries       which stretches are names, pairs or numbers; pairs joined
//   blocks        where one tour, table or figure ends and the next begins
//   judge         whether a block is a tour, an attempt at one or other text, and how it is read
//   grid, list    a block to a sequence of squares
//   rows          what the other stages passed over, but is a row of a table of tours
//
// These stages only propose a sequence. Whether it is a tour is the verifier's to say.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "import/reading.hpp"

namespace ktour::pasted {

enum class Kind : std::uint8_t {
  number,  // x
  name,    // the file x from 0, the rank y
  pair,    // x, then y
  hole,    // '#'
  blank,   // a cell without a step: '.' or '-', or with an x of -1 a negative number or NaN
  marker,  // '*', a chess piece or a letter: such a cell, or the knight on its first or last square
  cross,   // 'x': a marker that is as likely to be a blank
  word,    // x finds its text; y is 1 if that has a digit
};

// What stands between an item and the one before it.
using Gap = std::uint16_t;
inline constexpr Gap kSemicolon = 1;
inline constexpr Gap kBracket = 2;  // one that closes
inline constexpr Gap kLine = 4;
inline constexpr Gap kParagraph = 8;     // an empty line, prose, or the end of a list of lists
inline constexpr Gap kJoined = 16;       // the line before ends in a comma or an arrow
inline constexpr Gap kWithinList = 32;   // a line ends, but not its brackets
inline constexpr Gap kMoreColumns = 64;  // a heading says that the rows of the grid above go on here
inline constexpr Gap kOtherKind = 128;   // names give way to numbers, or the like
inline constexpr Gap kUnended = 256;     // no gap: the text ends within the item's line
inline constexpr Gap kColon = 512;       // right after a value, as in "from a1:"
inline constexpr Gap kBreaks = kSemicolon | kBracket | kLine | kParagraph;

struct Item {
  std::int32_t x = 0, y = 0;
  std::uint32_t line = 0;
  Kind kind = Kind::number;
  std::uint8_t width = 0;  // in characters
  Gap gap = 0;
  std::uint16_t column = 0, field = 0;  // the characters, and the delimiters, before it in its line
  std::uint32_t serial = 0;             // its place in the RowLedger

  bool has_value() const { return kind <= Kind::pair; }
  bool opens_line() const { return (gap & (kLine | kParagraph)) != 0; }
  bool same_as(const Item& other) const { return kind == other.kind && x == other.x && y == other.y; }
};

using Items = std::deque<Item>;

inline bool is_word(const Item& item) { return item.kind == Kind::word; }

// The squares of 3x4, the smallest rectangle beyond 1x1 that a knight can tour.
inline constexpr std::size_t kSmallestTour = 12;

// So many values in a row are no prose.
inline constexpr int kLongRun = 7;

// The texts of the words that stand among a block's entries, in quotes. Only the first are kept.
using StrayWords = std::vector<std::string>;
inline std::string quoted(const Item& word, const StrayWords& words) {
  return word.x < std::ssize(words) ? words[word.x] : "a word";
}

// Whether two places are a move apart. Without the board, any move from near the first row or column may wrap.
inline bool are_move_apart(const Item& a, const Item& b, const ReadOptions& options, bool may_wrap = true) {
  const auto spans = [&](int leap, int from, int to) {
    return std::abs(from - to) == leap ||
           (may_wrap && options.wrap != Wrap::none && leap > 0 && std::min(from, to) <= leap);
  };
  return std::ranges::any_of(options.piece.leaps(), [&](Move leap) {
    return (spans(leap.drow, a.x, b.x) && spans(leap.dcol, a.y, b.y)) ||
           (spans(leap.dcol, a.x, b.x) && spans(leap.drow, a.y, b.y));
  });
}

// Two lengths of an opening of some items.
struct FreshRun {
  std::size_t distinct = 0;  // the longest that names no number twice
  std::size_t whole = 0;     // the longest that also ends a line, and holds just the numbers from 0 or 1 up
};

// `at(i)` points to an item, and is null at the end.
template <class At>
FreshRun fresh_run(At at) {
  FreshRun run;
  std::set<int> seen;
  for (const Item* item = at(0); item != nullptr && item->kind == Kind::number && seen.insert(item->x).second;) {
    item = at(++run.distinct);
    const bool is_full = *seen.begin() <= 1 && *seen.rbegin() - *seen.begin() + 1 == std::ssize(seen);
    if (is_full && (item == nullptr || item->opens_line())) run.whole = run.distinct;
  }
  return run;
}

// The items that a stage has ready. `Stage::produce` adds some more, or returns false at the end.
template <class Stage>
class Lookahead {
 public:
  bool has(std::size_t i) {
    while (first_ + i >= items_.size()) {
      if (!static_cast<Stage*>(this)->produce()) return false;
    }
    return true;
  }
  // Valid until the stage is next asked for more.
  const Item& operator[](std::size_t i) const { return items_[first_ + i]; }
  Item pop() { return items_[first_++]; }

  // The number of items from `i` to the next that has one of the `gaps`, or `most`.
  std::size_t run_length(std::size_t i, Gap gaps, std::size_t most) {
    if (!has(i)) return 0;
    std::size_t length = 1;
    while (length < most && has(i + length) && ((*this)[i + length].gap & gaps) == 0) ++length;
    return length;
  }
  std::size_t line_length(std::size_t i, std::size_t most) { return run_length(i, kLine | kParagraph, most); }

 protected:
  void push(const Item& item) {
    if (first_ > 256 + std::ssize(items_) / 2) items_.erase(items_.begin(), items_.begin() + std::exchange(first_, 0));
    items_.push_back(item);
  }

 private:
  std::vector<Item> items_;
  std::ptrdiff_t first_ = 0;  // those before it are taken
};

}  // namespace ktour::pasted
