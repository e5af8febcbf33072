// A tour names each square, or each step, once. So the next tour begins at a break in the text after which nearly all
// entries have been seen before. This needs neither the board nor one tour a line, and a tour that is short, long or
// has a few repeats stays one block.
#include "import/pasted/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ktour::pasted {
namespace {

constexpr std::size_t kGlance = 8, kLongestLook = 4096;

std::uint64_t bit_of(const Item& entry) {
  return std::uint64_t{1} << (entry.kind == Kind::number ? entry.x % 64 : entry.x % 8 * 8 + entry.y % 8);
}

// The breaks that are stronger than the one in `gap`.
Gap stronger_than(Gap gap) {
  if ((gap & kParagraph) != 0) return 0;
  if ((gap & kLine) != 0) return kParagraph;
  if ((gap & (kBracket | kSemicolon)) != 0) return kParagraph | kLine;
  return kBreaks;
}

// Puts the parts of a grid that was printed some columns at a time side by side.
void join_columns(Items& block) {
  std::vector<std::vector<Item>> rows;
  std::size_t row = 0;
  for (Item entry : block) {
    row = (entry.gap & kMoreColumns) != 0 || rows.empty() ? 0 : row + (entry.opens_line() ? 1 : 0);
    if (row == rows.size()) rows.emplace_back();
    entry.gap = rows[row].empty() ? kLine : 0;
    rows[row].push_back(entry);
  }
  block.clear();
  for (const auto& entries : rows) block.insert(block.end(), entries.begin(), entries.end());
}

}  // namespace

std::uint64_t& Blocks::word_of(const Item& entry) {
  if (entry.kind != Kind::number) return tiles_[std::uint64_t(entry.x / 8) << 32 | entry.y / 8];
  const std::size_t word = entry.x / 64;
  if (word >= numbers_.size()) numbers_.resize(word + 1);
  return numbers_[word];
}

bool Blocks::is_seen(const Item& entry) { return entry.has_value() && (word_of(entry) & bit_of(entry)) != 0; }

void Blocks::forget(const Items& block) {
  for (const Item& entry : block) {
    if (entry.kind == Kind::number) word_of(entry) = 0;
  }
  tiles_ = {};
  distinct_ = repeats_ = empty_ = 0;
}

bool Blocks::repeats_follow(std::size_t count) {
  constexpr std::size_t kFewest = 3;
  std::size_t values = 0, fresh = 0;
  for (std::size_t i = 0; i < count; ++i) values += entries_[i].has_value() ? 1 : 0;
  const std::size_t possible = std::min(values, distinct_), needed = (3 * possible + 3) / 4;
  if (possible < kFewest) return false;
  for (std::size_t i = 0; i < count && fresh + needed <= values; ++i) {
    if (entries_[i].has_value() && !is_seen(entries_[i])) ++fresh;
  }
  return fresh + needed <= values;
}

bool Blocks::ends_here(const Items& block, std::size_t expected) {
  const Item next = entries_[0];
  const Gap gap = next.gap & kBreaks;
  const bool whole = expected == 0 || distinct_ == expected;
  if (gap == 0) {
    return whole && repeats_ == 0 && distinct_ > kGlance && is_seen(next) &&
           entries_.run_length(0, kBreaks, kGlance) == kGlance && repeats_follow(kGlance);
  }
  if (distinct_ == 0 || (next.gap & kMoreColumns) != 0) return false;
  const bool paragraph = (gap & kParagraph) != 0;
  // A closed tour may name its first square again, on a line of its own.
  if (!paragraph && distinct_ >= 4 && next.same_as(block.front()) && repeats_ == 0 && !block.back().opens_line() &&
      entries_.line_length(0, 2) == 1) {
    return false;
  }
  if (expected > 0 && whole && (paragraph || (expected < kGlance && next.opens_line() && next.has_value())))
    return true;
  // A line or a paragraph of just the right length is a tour, whatever was before it.
  const Gap ending = paragraph ? kParagraph : kParagraph | kLine;
  if (next.opens_line() && expected >= kGlance && expected < kLongestLook &&
      entries_.run_length(0, ending, expected + 1) == expected) {
    return true;
  }
  const std::size_t unit = entries_.run_length(0, kBreaks, kLongestLook);
  if (unit >= kGlance) return repeats_follow(unit);
  if (!paragraph && next.has_value() && !is_seen(next)) return false;
  return repeats_follow(entries_.run_length(0, stronger_than(gap), kGlance));
}

// Noise shows early, by its repeats or by lying all over the place, long before it could fill the memory.
void Blocks::require_sense(const Items& block) const {
  constexpr std::size_t kFewRepeats = 4096, kFewEmpty = 1 << 20, kBytesForEachEntry = 32, kFewTiles = 100'000;
  const bool noise = repeats_ > kFewRepeats + block.size() / 64 || empty_ > kFewEmpty + 16 * distinct_ ||
                     tiles_.size() > kFewTiles + distinct_ / 8;
  if (noise || block.size() > Board::kMostCells + Board::kMostCells / 2 || distinct_ > Board::kMostCells + 1) {
    throw InputError(fmt::format("lines {} to {} hold no tour: {}", block.front().line, block.back().line,
                                 noise ? "a tour names each square or step once, and these entries do not"
                                       : fmt::format("a tour has at most {} squares", with_commas(Board::kMostCells))));
  }
  if (block.size() * kBytesForEachEntry > control_.memory) {
    throw ResourceError(fmt::format("the tour on line {} needs more memory than the cap of {}; raise ‹memory›",
                                    block.front().line, in_bytes(static_cast<double>(control_.memory))));
  }
}

bool Blocks::next(Items& block, std::size_t expected) {
  constexpr std::size_t kBetweenChecks = 8192;
  block.clear();
  int last = -1, last_opening = -2, in_order = 0;
  for (std::size_t size = 1; entries_.has(0) && (size == 1 || !ends_here(block, expected)); ++size) {
    // The labels of a grid's rows count by ones, and are none of its steps.
    const bool opens_row =
        entries_[0].opens_line() && entries_[0].kind == Kind::number && entries_.line_length(0, 4) == 4;
    const Item& entry = block.emplace_back(entries_.pop());
    const bool is_label = opens_row && std::abs(entry.x - std::exchange(last_opening, entry.x)) == 1;
    if (entry.has_value() && !is_label) {
      std::uint64_t& word = word_of(entry);
      const bool repeat = (word & bit_of(entry)) != 0;
      word |= bit_of(entry);
      // An unfinished grid is full of zeros. Plain counting is no more a tour than a repeat is.
      in_order = entry.kind == Kind::number && entry.x == last + 1 ? in_order + 1 : 0;
      last = entry.x;
      const bool is_zero = entry.kind == Kind::number && entry.x == 0;
      std::size_t& tally = !repeat && in_order <= 2 ? distinct_ : is_zero ? empty_ : repeats_;
      ++tally;
    } else {
      ++empty_;
    }
    if (size % kBetweenChecks == 0) require_sense(block);
  }
  const bool found = distinct_ > 0;
  forget(block);
  if (std::ranges::any_of(block, [](const Item& entry) { return (entry.gap & kMoreColumns) != 0; }))
    join_columns(block);
  return found;
}

}  // namespace ktour::pasted
