#include "import/pasted/entries.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>

namespace ktour::pasted {
namespace {

constexpr std::size_t kPairsLookedAt = 16, kWidestLine = 1 << 16;

// Whether the two values from `at` on stand apart from the next.
bool stand_in_two(const std::vector<Item>& values, std::size_t at) {
  const auto parted_by = [&](Gap gaps) {
    return (values[at + 1].gap & gaps) == 0 && (at + 2 == values.size() || (values[at + 2].gap & gaps) != 0);
  };
  return at + 1 < values.size() && (parted_by(kBracket) || parted_by(kLine) || parted_by(kBreaks));
}

// How many of the pairs are a move from the one before, or repeat its end as a chain does.
std::size_t moves_among(const std::vector<Item>& values, std::size_t stride, std::size_t offset,
                        const ReadOptions& options) {
  std::size_t moves = 0;
  bool moved = false;
  for (std::size_t at = stride; at + stride <= values.size(); at += stride) {
    const Item from{values[at - stride + offset].x, values[at - stride + offset + 1].x};
    const Item to{values[at + offset].x, values[at + offset + 1].x};
    const bool follows_move = std::exchange(moved, are_move_apart(from, to, options));
    moves += moved || (follows_move && from.same_as(to)) ? 1 : 0;
  }
  return moves;
}

// Whether the values name no number twice, or do so only in the next tour. Steps that count by ones look like pairs in
// all else.
bool stand_once_each(const std::vector<Item>& values) {
  const auto run_from = [&](std::size_t first) {
    return fresh_run([&](std::size_t i) { return first + i < values.size() ? &values[first + i] : nullptr; });
  };
  const FreshRun first = run_from(0), second = run_from(first.whole);
  return first.whole >= 4 ? second.whole == first.whole || first.whole + second.distinct == values.size()
                          : first.distinct == values.size() && values.size() > 8;
}

}  // namespace

// A list of names may have a step number and a pair between each two.
bool Entries::has_name_ahead(std::size_t from) {
  for (std::size_t i = from; i < from + 4 && data_.has(i); ++i) {
    if (data_[i].kind == Kind::name) return true;
  }
  return false;
}

// The next items of this kind, each with the gaps since the one before. They go on only over short paragraphs.
std::vector<Item> Entries::values_ahead(Kind kind, std::size_t most) {
  std::vector<Item> values;
  Gap gap = 0;
  for (std::size_t i = 0, opening = 0; values.size() < most && i < 4 * most && data_.has(i); ++i) {
    gap |= data_[i].gap;
    if (i > 0 && (gap & kParagraph) != 0 && (data_[0].gap & kParagraph) == 0 && last_.line > 0) break;
    if (data_[i].kind == Kind::hole ||
        ((gap & kParagraph) != 0 && values.size() - std::exchange(opening, values.size()) > 3))
      break;
    if (data_[i].kind == kind) values.emplace_back(data_[i]).gap = std::exchange(gap, 0);
  }
  return values;
}

// Pairs show by standing in twos, or by being moves apart. Numbers that name each square once do neither.
Entries::Notation Entries::notation_of_numbers() {
  constexpr std::size_t kFewSteps = 6;
  std::vector<Item> values = values_ahead(Kind::number, 3 * kPairsLookedAt);
  const auto has_steps = [&](std::size_t stride, std::size_t at) {
    return values.size() >= kFewSteps * stride &&
           counts_off(kFewSteps, [&](std::size_t i) { return values[i * stride + at].x; });
  };
  const bool are_told_pairs = has_pairs(options_.format);
  if (options_.steps_may_adjoin() && !are_told_pairs && stand_once_each(values)) return {};
  const bool may_pair = options_.format != InputFormat::grid && options_.format != InputFormat::indexes;
  for (const std::size_t offset : {1, 0}) {
    if (may_pair && has_steps(3, offset == 0 ? 2 : 0) &&
        2 * moves_among(values, 3, offset, options_) >= values.size() / 3)
      return {Kind::pair, 3, offset};
  }
  values.resize(std::min(values.size(), 2 * kPairsLookedAt));
  const std::size_t pairs = values.size() / 2, moves = moves_among(values, 2, 0, options_);
  if (has_steps(2, 0) && 2 * moves < pairs) return {Kind::number, 2, 1};
  std::size_t in_twos = 0;
  std::set<int> first_values;
  for (std::size_t i = 0; i < pairs; ++i) in_twos += stand_in_two(values, 2 * i) ? 1 : 0;
  for (std::size_t i = 0; i < std::min(kSmallestTour, values.size()); ++i) first_values.insert(values[i].x);
  const bool repeat = first_values.size() + 1 < std::min(kSmallestTour, 2 * pairs);
  const bool are_pairs = are_told_pairs ||
                         (in_twos == pairs && (pairs > 1 || (pairs == 1 && values[0].x == values[1].x))) ||
                         (pairs >= 4 && (repeat ? 2 * moves >= pairs : moves + 2 >= kPairsLookedAt));
  return may_pair && are_pairs ? Notation{Kind::pair, 2, 0} : Notation{};
}

// Whether the line ahead is written as the one before is.
bool Entries::carries_on() {
  const std::size_t stride = notation_.stride, length = data_.line_length(0, kWidestLine);
  line_before_ = std::exchange(line_length_, length);
  if (notation_.kind == Kind::name || (passed_ & kOtherKind) != 0) return false;
  const bool opens_paragraph = (data_[0].gap & kParagraph) != 0;
  if (notation_.kind == Kind::pair) {
    const std::vector<Item> values = values_ahead(Kind::number, stride + 1);
    const bool leaps = values.size() >= stride &&
                       are_move_apart(last_, {values[notation_.offset].x, values[notation_.offset + 1].x}, options_);
    if (opens_paragraph ? leaps && length == stride : leaps || length == stride || stand_in_two(values, 0)) return true;
  }
  return !opens_paragraph && (line_before_ == length || (data_[0].gap & kJoined) != 0);
}

void Entries::choose_notation() {
  const Item next = data_[0];
  const std::size_t first =
      next.kind == Kind::number && next.opens_line() && data_.line_length(0, 2) == 2 ? 1 : 0;  // 1. a1
  Notation notation = notation_;
  if (notation.kind == Kind::name
          ? has_name_ahead(0) || next.kind == Kind::word
          : data_[first].kind == Kind::name && (has_name_ahead(first + 1) || data_.line_length(0, 2) == 1)) {
    notation = {Kind::name};
  } else if (notation.kind == Kind::name || (next.opens_line() && !carries_on())) {
    notation = notation_of_numbers();
  }
  if (std::exchange(notation_, notation) != notation) passed_ |= kOtherKind;
  if (notation.kind == Kind::number || ((passed_ | next.gap) & (kOtherKind | kParagraph)) == 0) return;
  const std::size_t stride = notation.stride;
  const std::vector<Item> values = values_ahead(notation.kind == Kind::name ? Kind::name : Kind::number, 7 * stride);
  is_chain_ =
      values.size() == 7 * stride &&
      !std::ranges::equal(std::span(values).first(stride), std::span(values).subspan(stride, stride), &Item::same_as);
  for (std::size_t i = stride; is_chain_ && i < 6 * stride; i += i % stride + 1 < stride ? 1 : stride + 1)
    is_chain_ = values[i].same_as(values[i + stride]);
}

// Whether the line ahead labels the columns of a grid.
bool Entries::is_heading() {
  if (!data_[0].opens_line() || notation_ != Notation() || !data_.has(1) || std::abs(data_[1].x - data_[0].x) != 1)
    return false;
  const std::size_t length = data_.line_length(0, kWidestLine);
  const bool counts_on =
      data_.has(length + 1) && data_[length].x == data_[length - 1].x + 1 && data_[length + 1].x == data_[length].x + 1;
  // Where it may be steps, only wider rows with labels of their own show that it is none.
  const std::size_t below = options_.steps_may_adjoin() ? data_.line_length(length, kWidestLine) : 0;
  const bool has_labels_below =
      below > length && data_.has(length + below) && std::abs(data_[length].x - data_[length + below].x) == 1;
  const bool is_too_wide = options_.board && std::cmp_greater(length, options_.board->cols());
  if (options_.steps_may_adjoin() && (is_too_wide || (!has_labels_below && line_before_ != length + 1))) return false;
  return length >= 3 && !counts_on && (last_.line > 0 || data_.has(length)) &&
         counts_off(length, [&](std::size_t i) { return data_[i].kind == Kind::number ? data_[i].x : -1; });
}

// What is no pair of numbers becomes a blank.
Item Entries::take_entry() {
  std::array<Item, 3> parts{data_.pop()};
  Item entry = parts[0];
  if (notation_.stride == 1 || entry.kind == Kind::word) return entry;
  for (std::size_t i = 1; i < notation_.stride; ++i) {
    while (notation_.kind == Kind::pair && data_.has(0) && data_[0].kind == Kind::blank) data_.pop();  // (1 . 2)
    // A bracket that closes too soon ends the pair, so that one missing number does not shift all the rest.
    const bool cut =
        !data_.has(0) || data_[0].kind == Kind::name || (data_[0].gap & kParagraph) != 0 ||
        (notation_.stride == 2 && (entry.gap & data_[0].gap & kBracket) != 0 && data_.run_length(0, kBreaks, 3) == 2);
    parts[i] = cut ? Item{.kind = Kind::blank} : data_.pop();
  }
  const Item &first = parts[notation_.offset], &second = parts[notation_.stride == 2 ? 1 : notation_.offset + 1];
  entry.kind = first.kind == Kind::number && second.kind == Kind::number ? notation_.kind : Kind::blank;
  entry.x = first.x;
  entry.y = notation_.kind == Kind::pair ? second.x : 0;
  entry.gap &= static_cast<Gap>(~kBracket);
  return entry;
}

bool Entries::produce() {
  if (!data_.has(0)) return false;
  choose_notation();
  const Kind kind = data_[0].kind;
  const bool belongs = kind == Kind::word || (notation_.kind == Kind::name ? kind == Kind::name
                                              : notation_.stride > 1       ? kind == Kind::number
                                                                           : kind != Kind::name);
  if (!belongs || is_heading()) {
    const std::size_t items = belongs ? data_.line_length(0, kWidestLine) : 1;
    for (std::size_t i = 0; i < items; ++i) passed_ |= data_.pop().gap;
    data_.pass_over(items, belongs ? 1 : 0);
    return true;
  }
  Item entry = take_entry();
  entry.gap |= std::exchange(passed_, 0);
  // A chain names each square twice, and so does a title such as "from a1: a1 b3 ..." the first.
  const bool is_named_again = (is_chain_ || (entry.gap & (kColon | kLine)) == kColon) && entry.has_value() &&
                              entry.kind != Kind::number && entry.same_as(last_) && (entry.gap & kParagraph) == 0;
  last_ = entry;
  if (is_named_again) last_.kind = Kind::blank;
  if (!is_named_again) push(entry);
  return true;
}

}  // namespace ktour::pasted
