// A tour names each square, or each step, once. So the next block begins at a break in the text after which nearly all
// entries have been seen before, or where the text changes its shape. This needs neither the board nor one tour a line,
// and a tour that is short, long or has a few repeats stays one block.
#include "import/pasted/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "import/pasted/columns.hpp"

namespace ktour::pasted {
namespace {

constexpr std::size_t kGlance = 8, kLongestLook = 1 << 14;
constexpr double kMostly = 0.75;

std::uint64_t bit_of(const Item& entry) {
  return std::uint64_t{1} << (entry.kind == Kind::number ? entry.x % 64 : entry.x % 8 * 8 + entry.y % 8);
}

}  // namespace

std::uint64_t& BlockSplitter::word_of(const Item& entry) {
  if (entry.kind != Kind::number)
    return (entry.x | entry.y) < 16 ? tally_.near_tiles[entry.x / 8 * 2 + entry.y / 8]
                                    : tiles_[std::uint64_t(entry.x / 8) << 32 | entry.y / 8];
  const std::size_t word = entry.x / 64;
  if (word >= numbers_.size()) numbers_.resize(word + 1);
  return numbers_[word];
}

bool BlockSplitter::is_seen(const Item& entry) { return entry.has_value() && (word_of(entry) & bit_of(entry)) != 0; }

// The share of the next `count` entries that are in the block, or of the block that is among them if that is more.
double BlockSplitter::overlap(std::size_t count) {
  std::size_t values = 0, seen = 0;
  for (std::size_t i = 0; i < count; ++i) {
    values += entries_[i].has_value() ? 1 : 0;
    seen += is_seen(entries_[i]) ? 1 : 0;
  }
  return static_cast<double>(seen) /
         static_cast<double>(std::clamp<std::size_t>(tally_.distinct, 1, std::max<std::size_t>(values, 1)));
}

// Whether the block names every square of the board, or of some rectangle, once.
bool BlockSplitter::is_complete() const {
  if (squares_ > 0) return tally_.repeats == 0 && tally_.distinct == squares_;
  return tally_.repeats == 0 && tally_.distinct >= kSmallestTour && tally_.distinct == tally_.area();
}

// Whether the steps ahead only look like repeats, since the block holds labels or opens with lines of figures.
bool BlockSplitter::is_amid_grid(const Items& block) {
  constexpr std::size_t kMostLinesAbove = 8;
  if (is_complete() || block.size() > kLongestLook) return false;
  const bool opens_line = entries_[0].opens_line();
  const bool labels_go_on =
      tally_.labels + 1 == tally_.lines && (!opens_line || std::abs(entries_[0].x - tally_.last_opening) == 1);
  if (options_.steps_may_adjoin() && tally_.lines > 1 && labels_go_on) return true;
  if (!opens_line) return false;
  const auto whole_from = [&](std::size_t first) {
    const auto at = [&](std::size_t i) -> const Item* {
      if (first + i < block.size()) return &block[first + i];
      const std::size_t ahead = first + i - block.size();
      const bool is_there =
          ahead < kLongestLook && entries_.has(ahead) && (entries_[ahead].gap & (kParagraph | kOtherKind)) == 0;
      return is_there ? &entries_[ahead] : nullptr;
    };
    return fresh_run(at).whole;
  };
  if (whole_from(block.size()) > 2 * tally_.width) return false;
  for (std::size_t first = 1, lines = 0; first < block.size() && lines < kMostLinesAbove; ++first) {
    if (!block[first].opens_line()) continue;
    ++lines;
    if (first + whole_from(first) > block.size()) return true;
  }
  return false;
}

bool BlockSplitter::ends_here(const Items& block) {
  const Item next = entries_[0];
  if ((next.gap & (kOtherKind | kMoreColumns)) != 0) return (next.gap & kOtherKind) != 0;
  if ((next.gap & kBreaks) == 0)
    return is_complete() && is_seen(next) && entries_.run_length(0, kBreaks, kGlance) == kGlance &&
           overlap(kGlance) >= kMostly;
  const bool is_list = block.front().kind == Kind::name || block.front().kind == Kind::pair;
  const bool goes_on = is_list && next.has_value() && are_move_apart(block.back(), next, options_);
  if ((next.gap & kParagraph) == 0) return ends_within_paragraph(block, is_list, goes_on) && !is_amid_grid(block);

  // A paragraph is a block of its own, unless it carries on a list, or adds rows to a grid, with fresh entries.
  const std::size_t paragraph = entries_.run_length(0, kParagraph, kLongestLook),
                    width = entries_.line_length(0, kLongestLook);
  const bool is_spaced = tally_.lines == tally_.paragraphs && paragraph == width;
  if (tally_.distinct < std::min<std::size_t>(block.size(), 2) || 4 * tally_.repeats > tally_.distinct ||
      overlap(paragraph) > 1 - kMostly)
    return true;
  if (is_list) return !goes_on || (is_complete() && !is_spaced);
  if (is_complete())
    return !is_spaced || tally_.lines == 1 || width != tally_.width || next.x == 0 || next.x > 4 * std::ssize(block);
  return is_spaced ? width > tally_.widest + 1 : width != tally_.width || width < 3;
}

bool BlockSplitter::ends_within_paragraph(const Items& block, bool is_list, bool goes_on) {
  const Item next = entries_[0];
  const std::size_t much_longer = std::max<std::size_t>(3 * tally_.widest - 1, 3);
  const std::size_t width = next.opens_line() ? entries_.line_length(0, much_longer) : 0;
  // Wrapping leaves no line much shorter than the next, so what is before is a size, a count or the like.
  if (width == much_longer && (next.gap & kJoined) == 0 && !goes_on && !has_holes_) return true;
  // Tours too small to count as complete, one on each line.
  if (width >= 4 && width == block.size() && tally_.distinct == tally_.area() && overlap(width) == 1) return true;
  if (width > 0 && is_complete()) {
    // A closed tour may name its first square again, on a line of its own.
    if (width == 1 && next.same_as(block.front()) && !block.back().opens_line()) return false;
    // NumPy may wrap the end of a row that looks complete without it.
    if ((next.gap & (kWithinList | kBracket)) == kWithinList && !is_list && overlap(width) == 0) return false;
    // Where steps may count by ones, a part of a tour is often complete.
    if (!is_list && options_.steps_may_adjoin() && squares_ == 0 && overlap(width) == 0) return false;
    if (tally_.distinct < kGlance || (tally_.lines == 1 && !goes_on && width != tally_.width)) return true;
    // One entry more is a fault of the tour. Two that do not carry it on are something else.
    if (entries_.run_length(0, kParagraph, 2) == 2 && (is_list ? !goes_on || is_seen(next) : overlap(width) >= 0.5))
      return true;
  }
  // A path that runs in a loop long before the board is full is one wrong tour.
  const std::size_t unit = entries_.run_length(0, kBreaks, kLongestLook);
  if (goes_on && unit <= tally_.widest && 4 * tally_.distinct < 3 * std::max(tally_.area(), squares_)) return false;
  if (unit >= kGlance && (width > 0 || tally_.distinct >= kGlance)) return overlap(unit) >= kMostly;
  if (tally_.distinct < kGlance || (next.has_value() && !is_seen(next))) return false;
  const std::size_t glance = entries_.run_length(0, width > 0 ? kParagraph : kParagraph | kLine, kGlance);
  return glance >= 3 && overlap(glance) >= kMostly;
}

// Noise shows early, by its repeats or by lying all over the place, long before it could fill the memory.
void BlockSplitter::require_sense(const Items& block) const {
  constexpr std::size_t kFewRepeats = 4096, kFewEmpty = 1 << 20, kBytesForEachEntry = 36, kFewTiles = 100'000;
  const bool noise = tally_.repeats > kFewRepeats + block.size() / 64 ||
                     tally_.empty > kFewEmpty + 16 * tally_.distinct || tiles_.size() > kFewTiles + tally_.distinct / 8;
  if (noise || block.size() > Board::kMostCells + Board::kMostCells / 2 || tally_.distinct > Board::kMostCells + 1) {
    throw InputError(fmt::format("lines {} to {} hold no tour: {}", block.front().line, block.back().line,
                                 noise ? "a tour names each square or step once, and these entries do not"
                                       : fmt::format("a tour has at most {} squares", with_commas(Board::kMostCells))));
  }
  if (block.size() * kBytesForEachEntry > control_.memory) {
    throw ResourceError(fmt::format("the tour on line {} needs more memory than the cap of {}; raise ‹memory›",
                                    block.front().line, in_bytes(static_cast<double>(control_.memory))));
  }
}

void BlockSplitter::take(Items& block) {
  // The labels of a grid's rows count by ones, and are none of its steps unless those may count by ones too.
  const bool counts = options_.steps_may_adjoin();
  const bool opens_row =
      entries_[0].opens_line() && entries_[0].kind == Kind::number && entries_.line_length(0, 4) == 4;
  const bool is_label = opens_row && std::abs(entries_[0].x - std::exchange(tally_.last_opening, entries_[0].x)) == 1;
  tally_.labels += is_label ? 1 : 0;
  const Item& entry = block.emplace_back(entries_.pop());
  if (entry.opens_line() || block.size() == 1) {
    tally_.width = 0;
    tally_.paragraphs += ++tally_.lines == 1 || (entry.gap & kParagraph) != 0 ? 1 : 0;
  }
  tally_.widest = std::max(tally_.widest, ++tally_.width);
  if (!entry.has_value() || (is_label && !counts)) {
    ++tally_.empty;
    return;
  }
  const bool repeat = is_seen(entry), is_number = entry.kind == Kind::number;
  word_of(entry) |= bit_of(entry);
  tally_.least = {std::min(tally_.least[0], entry.x), std::min(tally_.least[1], entry.y)};
  tally_.most = {std::max(tally_.most[0], entry.x), std::max(tally_.most[1], entry.y)};
  // An unfinished grid is full of zeros. Plain counting is no more a tour than a repeat is.
  tally_.in_order =
      is_number && !counts && entry.x == std::exchange(tally_.last, entry.x) + 1 ? tally_.in_order + 1 : 0;
  ++(!repeat && tally_.in_order <= 2 ? tally_.distinct : is_number && entry.x == 0 ? tally_.empty : tally_.repeats);
}

// The repeats of grids that stand side by side begin in their first rows, so their paragraph is looked at as a whole.
bool BlockSplitter::take_side_by_side(std::deque<Items>& blocks) {
  constexpr std::size_t kTwoTours = 2 * kSmallestTour;
  if (entries_[0].kind == Kind::name || entries_[0].kind == Kind::pair) return false;
  const std::size_t size = entries_.run_length(0, kParagraph | kOtherKind, kLongestLook);
  if (size < kTwoTours || size == kLongestLook || size == squares_) return false;
  // One grid reaches the step that its size allows; two cannot. Those of 100 and 1,000 cells may end on 00.
  int greatest = 0;
  for (std::size_t i = 0; i < size; ++i) greatest = std::max(greatest, entries_[i].x);
  if (std::abs(greatest - static_cast<int>(size)) <= 1 && greatest % 100 != 99) return false;
  Items paragraph;
  for (std::size_t i = 0; i < size; ++i) paragraph.push_back(entries_[i]);
  const auto at = [&](std::size_t i) { return i < size ? &paragraph[i] : nullptr; };
  if (options_.steps_may_adjoin() && fresh_run(at).whole > 0) return false;
  // A line that names each number once is a list, and its paragraph a table of lists.
  for (std::size_t first = 0, width = 0; first < size; first += width) {
    width = entries_.line_length(first, size - first);
    const auto in_line = [&](std::size_t i) { return i < width ? &paragraph[first + i] : nullptr; };
    if (2 * width >= kTwoTours && fresh_run(in_line).whole == width) return false;
  }
  blocks = side_by_side(std::move(paragraph), options_);
  for (std::size_t i = 0; i < size && !blocks.empty(); ++i) entries_.pop();
  return !blocks.empty();
}

std::deque<Items> BlockSplitter::next() {
  constexpr std::size_t kBetweenChecks = 8192;
  std::deque<Items> blocks;
  if (!entries_.has(0) || ((entries_[0].gap & (kParagraph | kOtherKind)) != 0 && take_side_by_side(blocks)))
    return blocks;
  Items& block = blocks.emplace_back();
  do {
    take(block);
    if (block.size() % kBetweenChecks == 0) require_sense(block);
  } while (entries_.has(0) && !ends_here(block));
  for (const Item& entry : block) {
    if (entry.kind == Kind::number) word_of(entry) = 0;
  }
  tiles_ = {};
  tally_ = {};
  if (std::ranges::any_of(block, [](const Item& entry) { return (entry.gap & kMoreColumns) != 0; }))
    join_columns(block);
  return blocks;
}

}  // namespace ktour::pasted
