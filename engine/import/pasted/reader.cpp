#include "import/pasted/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "import/pasted/list.hpp"

namespace ktour::pasted {
namespace {

std::int64_t lines_of(const Items& block) { return block.back().line - block.front().line + 1; }
unsigned format_bit(const Reading& reading) { return 1U << static_cast<int>(reading.format); }

// Whether the block could be the opening of a tour on this board.
bool is_fragment(const Items& block, const Board& board) {
  std::set<std::pair<int, int>> entries;
  const auto is_new = [&](const Item& item) {
    return !item.has_value() || (item.x <= board.cells() && entries.emplace(item.x, item.y).second);
  };
  return (block.size() > 1 || (block.back().gap & kUnended) != 0) &&
         std::all_of(block.begin(), block.end() - 1, is_new);
}

// A tour of a small board has too few moves to show itself by them, so its length and its range must do.
bool fills_small(const Items& block, const Board& board) {
  const auto is_in_range = [&](const Item& item) { return item.has_value() && item.x <= board.cells(); };
  return std::cmp_less(board.squares(), kSmallestTour) &&
         std::ranges::count_if(block, is_in_range) >=
             std::max<std::int64_t>({board.squares() - 1, std::ssize(block) - 1, 2});
}

// A wrong tour may mislead about its board. This says whether it is more likely on that of the tours before it.
bool fits_usual(const Items& block, const Reading& own, const Reading& usual) {
  if (own.format != usual.format) return false;
  if (own.format == InputFormat::grid)
    return own.board.cols() == usual.board.cols() && own.board.rows() <= usual.board.rows();
  const bool fills_own = std::abs(std::ssize(block) - own.board.squares()) <= 2;
  return own.board == usual.board || (!fills_own && share_of_moves(block, usual) >= 0.9 * share_of_moves(block, own));
}

}  // namespace

Reader::Reader(ByteWindow text, std::uint64_t line, const ReadOptions& options, const Control& control)
    : options_(options),
      data_(std::move(text), line, options, ledger_),
      entries_(data_, options),
      splitter_(entries_, options, control) {}

void Reader::carry_on(const WrittenTours& before) {
  usual_ = reading = before.reading;
  began_as_written_ = has_tour_ = true;
  last_tour_ = before.count == 1 ? before.first : Tour();
  last_formats_ = format_bit(reading);
  RowLedger first_tour;
  LineReader lines(ByteWindow(memory_source(before.first_text)), 1, options_, first_tour);
  for (Line line; lines.next(line);) continue;
  ledger_.follow(std::move(first_tour), reading, before.count);
}

bool Reader::hand_out(Judgement found, ReadTour& tour) {
  tour.said_closed = tour.said_closed || found.said_closed;
  if (found.likeness == Likeness::whole || !usual_ || usual_->board != found.reading.board)
    require_shown_board(found, options_, fmt::format("line {}", tour.line()));
  reading = std::move(found.reading);
  remark = std::move(found.remark);
  return has_tour_ = true;
}

// A wrong row may have run together with a tour beside it. Gives the rows then, and else none.
std::deque<Items> Reader::rows_of_table(const Items& block) const {
  constexpr std::size_t kMostEntries = 1 << 18;
  std::deque<Items> rows = block.size() <= kMostEntries ? ledger_.cut(block) : std::deque<Items>();
  if (rows.size() < 2) return {};
  std::set<std::pair<int, int>> distinct;
  for (const Item& entry : block) {
    if (entry.has_value()) distinct.emplace(entry.x, entry.y);
  }
  const auto is_tour = [&](const Items& row) {
    if (row.size() < (options_.board ? options_.board->squares() : kSmallestTour)) return false;
    const bool is_usual_row =
        usual_ && usual_->format != InputFormat::grid && std::ssize(row) == usual_->board.squares();
    if (is_usual_row && 2 * row.size() <= block.size() && distinct.size() <= row.size() + 1) return true;
    return 2 * row.size() > distinct.size() && judge(row, data_.stray_words(), options_).likeness == Likeness::whole;
  };
  return distinct.size() + 1 < block.size() && std::ranges::any_of(rows, is_tour) ? rows : std::deque<Items>();
}

// The opening of a king's tour is often a whole tour of a thin board.
void Reader::require_one_scale(const Reading& whole, std::uint64_t line) const {
  const auto is_thin = [](const Board& board) { return std::min(board.rows(), board.cols()) <= 2; };
  if (!usual_ || usual_->format != whole.format || is_thin(usual_->board) == is_thin(whole.board)) return;
  refuse_line(line, fmt::format("a tour of {} follows one of {}, so one may be cut short; give the ‹board›",
                                describe(whole.board), describe(usual_->board)));
}

// Reads the block into `tour`, unless it is other text.
Judgement Reader::judge_in_context(const Items& block, ReadTour& tour) const {
  const bool is_usual_kind = usual_ && suits(block, usual_->format);
  if (is_usual_kind && read_block(block, *usual_, data_.stray_words(), options_, tour))
    return {Likeness::whole, *usual_};
  if (std::deque<Items> rows = rows_of_table(block); !rows.empty()) return {.parts = std::move(rows)};
  Judgement found = judge(block, data_.stray_words(), options_);
  if (is_usual_kind && found.parts.empty() && found.likeness != Likeness::whole) {
    const bool is_cut_off = began_as_written_ && found.likeness < Likeness::shape && is_fragment(block, usual_->board);
    if (is_cut_off) found.likeness = Likeness::attempt;
    if (is_cut_off || fits_usual(block, found.reading, *usual_)) found.reading = *usual_;
  }
  const Board* const board = is_usual_kind ? &usual_->board : options_.board ? &*options_.board : nullptr;
  if (found.likeness < Likeness::shape && board != nullptr && suits(block, options_.format) &&
      fills_small(block, *board)) {
    found.likeness = Likeness::shape;
    if (is_usual_kind) found.reading = *usual_;
  }
  if (found.likeness >= Likeness::shape) read_block(block, found.reading, data_.stray_words(), options_, tour);
  return found;
}

// A list and then a grid of the same tour are one tour.
bool Reader::is_shown_again(const ReadTour& tour, const Reading& shown) {
  constexpr std::size_t kMostKept = 1 << 20;
  const bool again =
      (last_formats_ & format_bit(shown)) == 0 && tour.squares == last_tour_ && usual_->board == shown.board;
  last_formats_ = (again ? last_formats_ : 0) | format_bit(shown);
  last_tour_.assign(tour.squares.begin(), tour.squares.size() <= kMostKept ? tour.squares.end() : tour.squares.begin());
  usual_ = shown;
  return again;
}

void Reader::queue(RowLedger::Rows&& rows) {
  for (auto& [entries, usual] : rows) {
    data_.pass_over(0, -lines_of(entries));
    ready_.emplace_back(std::move(entries), Judgement{Likeness::shape, std::move(usual)});
  }
}

bool Reader::next(ReadTour& tour) {
  while (ready_.empty() && (!blocks_.empty() || !(blocks_ = splitter_.next()).empty())) {
    Items block = std::move(blocks_.front());
    blocks_.pop_front();
    if (block.empty()) continue;
    Judgement found = judge_in_context(block, tour);
    const bool is_whole = found.likeness == Likeness::whole;
    if (!found.parts.empty()) {
      blocks_.insert(blocks_.begin(), found.parts.begin(), found.parts.end());
    } else if (found.likeness < Likeness::shape) {
      data_.pass_over(block.size(), lines_of(block));
      if (found.likeness == Likeness::faint && !has_tour_ && !faint_)
        faint_.emplace(std::move(block), std::move(found));
    } else {
      found.said_closed = ledger_.says_closed(block);
      queue(ledger_.settle(block, found.reading, is_whole));
      if (is_whole) require_one_scale(found.reading, tour.line());
      if (is_whole && is_shown_again(tour, found.reading)) continue;
      // Random squares have the shape of a tour, so they count as noise too.
      if (found.likeness == Likeness::shape) data_.pass_over(block.size(), 0);
      if (ready_.empty()) return hand_out(std::move(found), tour);
      ready_.emplace_back(std::move(block), std::move(found));
    }
  }
  if (ready_.empty()) queue(ledger_.settle_rest());
  if (!ready_.empty()) {
    auto [block, found] = std::move(ready_.front());
    ready_.pop_front();
    read_block(block, found.reading, data_.stray_words(), options_, tour);
    return hand_out(std::move(found), tour);
  }
  if (has_tour_ || !faint_ || (faint_->first.size() == 1 && other_lines() > 1)) return false;
  const Items& block = faint_->first;
  data_.pass_over(0, -lines_of(block));
  read_block(block, faint_->second.reading, data_.stray_words(), options_, tour);
  return hand_out(faint_->second, tour);
}

}  // namespace ktour::pasted
