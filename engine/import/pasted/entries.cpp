#include "import/pasted/entries.hpp"

#include <fmt/format.h>

#include <array>
#include <set>
#include <utility>

#include "import/labels.hpp"

namespace ktour::pasted {
namespace {

constexpr std::size_t kSmallestTour = 12;  // of a rectangle other than 1x1

}  // namespace

Entries::Entries(Lexer lexer, InputFormat format, bool format_was_given, bool strict)
    : sieve_(std::move(lexer), strict), format_was_given_(format_was_given), strict_(strict) {
  if (!strict_) drop_answers_to_prompts();
  choose_kind(format);
  if (kind_ != Kind::number && !strict_) look_for_chain();
}

void Entries::drop_line() {
  do passed_ = (passed_ | sieve_.pop().gap) & kBreaks;
  while (sieve_.has(0) && !sieve_[0].opens_line());
  sieve_.count_other_line();
}

// A program's output often opens with what was typed: the size, the first square.
void Entries::drop_answers_to_prompts() {
  constexpr std::size_t kMostLines = 8, kShort = 2;
  std::size_t at = 0, lines = 0;
  for (std::size_t length; (length = sieve_.line_length(at, kShort + 1)) <= kShort; at += length, ++lines) {
    if (length == 0 || lines == kMostLines || (length == 2 && sieve_[at + 1].kind == Kind::name)) return;
  }
  if ((sieve_[at].gap & kJoined) != 0 || sieve_[at].line == sieve_[0].line) return;
  for (; lines > 0; --lines) drop_line();
}

void Entries::choose_kind(InputFormat format) {
  constexpr std::size_t kSample = 20, kEntriesForEachName = 5;
  if (format == InputFormat::automatic) {
    std::size_t seen = 0, names = 0;
    for (; seen < kSample && sieve_.has(seen); ++seen) names += sieve_[seen].kind == Kind::name ? 1 : 0;
    if (names * kEntriesForEachName >= seen) format = InputFormat::squares;
  }
  if (format == InputFormat::squares) kind_ = Kind::name;
  if (format == InputFormat::squares || format == InputFormat::grid || format == InputFormat::indexes) return;
  if (format != InputFormat::automatic) kind_ = Kind::pair;
  for (const PairLayout layout : {PairLayout{3, 1}, PairLayout{3, 0}, PairLayout{2, 0}}) {
    if (!looks_like_pairs(layout)) continue;
    kind_ = Kind::pair;
    pairs_ = layout;
    return;
  }
}

// Pairs show by standing in twos, or by being knight's moves apart. Numbers that name each square once do neither.
bool Entries::looks_like_pairs(PairLayout layout) {
  constexpr std::size_t kSample = 16;
  const auto [stride, offset] = layout;
  const auto x = [&, stride = stride, offset = offset](std::size_t pair, std::size_t i) {
    return sieve_[pair * stride + offset + i].x;
  };
  std::size_t pairs = 0, moves = 0, set_apart = 0;
  for (; pairs < kSample && sieve_.has((pairs + 1) * stride - 1); ++pairs) {
    if (sieve_[pairs * stride + offset].kind == Kind::hole) return false;
    const std::size_t at = pairs * stride;
    if (sieve_.run_length(at, kBracket | kLine, 3) == 2 || sieve_.run_length(at, kBreaks, 3) == 2) ++set_apart;
    if (pairs == 0) continue;
    const int dx = x(pairs, 0) - x(pairs - 1, 0), dy = x(pairs, 1) - x(pairs - 1, 1);
    if (knight_apart(dx, dy) || (dx == 0 && dy == 0 && pairs % 2 == 0)) ++moves;
  }
  if (stride == 3) {
    const auto step = [&](std::size_t pair) { return sieve_[pair * 3 + (layout.offset == 0 ? 2 : 0)].x; };
    return pairs >= 6 && counts_off(6, step) && 2 * moves >= pairs;
  }
  if (pairs > 0 && set_apart == pairs && (pairs > 1 || x(0, 0) == x(0, 1))) return true;
  if (pairs < 4) return false;
  std::set<int> values;
  for (std::size_t i = 0; i < kSmallestTour && sieve_.has(i); ++i) values.insert(sieve_[i].x);
  return values.size() + 1 < std::min(kSmallestTour, 2 * pairs) ? 2 * moves >= pairs : moves + 2 >= kSample;
}

// Whether the line ahead labels the columns of a grid, or numbers the tour below it.
bool Entries::is_heading() {
  constexpr std::size_t kWidest = 1 << 16;
  if (strict_ || kind_ == Kind::name || sieve_[0].kind != Kind::number) return false;
  if (sieve_.line_length(0, 2) == 1) {
    const bool set_apart = kind_ == Kind::pair || (sieve_[0].gap & kParagraph) != 0;
    const bool joined = (sieve_[0].gap & kJoined) != 0 || (sieve_.has(1) && (sieve_[1].gap & kJoined) != 0);
    return set_apart && !joined && last_line_length_ != 1 && sieve_.line_length(1, 2) != 1 &&
           (last_line_length_ > 0 || sieve_.has(1));
  }
  if (kind_ == Kind::pair || std::abs(sieve_[1].x - sieve_[0].x) != 1) return false;
  const std::size_t length = sieve_.line_length(0, kWidest);
  const bool counts_on = sieve_.has(length + 1) && sieve_[length].x == sieve_[length - 1].x + 1 &&
                         sieve_[length + 1].x == sieve_[length].x + 1;
  return length >= 3 && !counts_on && (last_line_length_ > 0 || sieve_.has(length)) &&
         counts_off(length, [&](std::size_t i) { return sieve_[i].kind == Kind::number ? sieve_[i].x : -1; });
}

void Entries::pass_over(const Item& item) {
  passed_ |= item.gap;
  if (!item.has_value() || ++passed_over_ < kSmallestTour || format_was_given_) return;
  throw InputError(fmt::format(
      "line {} holds {}, but the lines before it hold {}; say which to read, with ‹input-format squares›, or grid, "
      "indexes or pairs",
      item.line, kind_ == Kind::name ? "numbers" : "names of squares",
      kind_ == Kind::name ? "names of squares" : "numbers"));
}

bool Entries::next_entry(Item& entry) {
  while (sieve_.has(0)) {
    if (sieve_[0].opens_line()) {
      if (line_length_ > 0) last_line_length_ = std::exchange(line_length_, 0);
      if (is_heading()) {
        drop_line();
        continue;
      }
    }
    entry = sieve_.pop();
    ++line_length_;
    const bool belongs = kind_ == Kind::name
                             ? entry.kind == Kind::name || (entry.kind == Kind::word && passed_over_ == 0)
                             : entry.kind != Kind::name;
    if (!belongs) {
      pass_over(entry);
      continue;
    }
    if (entry.has_value()) passed_over_ = 0;
    entry.gap |= std::exchange(passed_, 0);
    return true;
  }
  return false;
}

// What is no pair of numbers becomes a blank.
void Entries::join_pair(Item& entry) {
  std::array<Item, 3> parts{entry};
  for (std::size_t i = 1; i < pairs_.stride; ++i) {
    // A bracket that closes too soon ends the pair, so that one missing number does not shift all the rest.
    const bool cut = pairs_.stride == 2 && sieve_.has(0) && (entry.gap & sieve_[0].gap & kBracket) != 0 &&
                     sieve_.run_length(0, kBreaks, 3) == 2;
    if (cut || !next_entry(parts[i])) parts[i].kind = Kind::blank;
  }
  const Item &first = parts[pairs_.offset], &second = parts[pairs_.offset + 1];
  entry.kind = first.kind == Kind::number && second.kind == Kind::number ? Kind::pair : Kind::blank;
  entry.x = first.x;
  entry.y = second.x;
  entry.gap &= static_cast<Gap>(~kBracket);
}

void Entries::look_for_chain() {
  constexpr std::size_t kSample = 7;
  if (!has(kSample - 1)) return;
  for (std::size_t i = 1; i < kSample; i += 2) {
    if (!(*this)[i].same_as((*this)[i + 1])) return;
  }
  for (std::size_t i = 0; i < kSample; ++i) {
    const Item entry = pop();
    if (i == 0 || i % 2 == 1) push(entry);
  }
  chained_ = true;
  last_ = {};
}

bool Entries::produce() {
  Item entry;
  if (!next_entry(entry)) return false;
  if (kind_ == Kind::pair && entry.kind != Kind::word) join_pair(entry);
  if (chained_ && entry.same_as(last_) && (entry.gap & kParagraph) == 0) {
    last_ = {};
    return true;
  }
  last_ = entry;
  push(entry);
  return true;
}

}  // namespace ktour::pasted
