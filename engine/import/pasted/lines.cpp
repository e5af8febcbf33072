#include "import/pasted/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "board/board.hpp"

namespace ktour::pasted {
namespace {

constexpr std::size_t kLongestToken = 1024;
constexpr std::size_t kPieceItems = 4096, kPieceBytes = 1 << 18;
constexpr int kDeepest = 64;
constexpr int kLetters = 26;

}  // namespace

LineReader::LineReader(ByteWindow text, std::uint64_t first_line, const ReadOptions& options, RowLedger& ledger)
    : text_(std::move(text)),
      options_(options),
      ledger_(ledger),
      line_(static_cast<std::uint32_t>(first_line)),
      files_(std::max(options.board ? options.board->cols() : 0, kLetters)) {}

bool LineReader::next(Line& line) {
  line.items.clear();
  line.words.clear();
  line.continues = true;
  const std::uint64_t began = bytes_read_;
  // A piece does not end near a word, so that a word is seen with the items around it.
  const auto is_full = [&] {
    if (line.items.size() < kPieceItems) return bytes_read_ - began > kPieceBytes;
    return line.items.size() >= 2 * kPieceItems || std::none_of(line.items.end() - 8, line.items.end(), is_word);
  };
  for (bool ended = false; !ended;) {
    const std::string_view ahead = text_.peek(kLongestToken + 1).substr(0, kLongestToken + 1);
    if (ahead.empty()) {
      line.continues = false;
      for (Item& item : line.items) item.gap |= item.line == line_ ? kUnended : 0;
      break;
    }
    if (previous_ != '\n' && !is_digit(previous_) && is_full()) {
      gap_ |= kJoined;
      break;
    }
    const Token token = ahead[0] == ' ' ? Token() : first_token(ahead, previous_);
    const std::size_t length = token.length;
    if (length > kLongestToken && token.type != TokenType::marks) {
      refuse_line(line_, fmt::format("{} goes on for over {} characters; that is no part of a tour",
                                     quote(ahead.substr(0, 12)), with_commas(kLongestToken)));
    }
    if (ahead[0] != ' ' && ahead[0] != '\t' && ahead[0] != '\n') take(token, ahead, line);
    column_ += length;
    field_ += is_delimiter(ahead[0]) ? 1 : 0;
    if (ahead[0] == '\n') ended = end_line();
    if (ended) line.continues = joined_;
    previous_ = ahead[length - 1];
    text_.skip(length);
    bytes_read_ += length;
    ended = ended || line.items.size() > 4 * kPieceItems;
  }
  if (line.continues && !line.items.empty()) gap_ |= kJoined;
  return bytes_read_ > began;
}

// Whether the end of a line of text ends the Line.
bool LineReader::end_line() {
  ++line_;
  gap_ |= kLine;
  if (lists_open_ > 0 && (gap_ & kBracket) == 0 && !line_is_blank_) gap_ |= kWithinList;
  if (line_is_blank_) {
    gap_ |= kParagraph;
    // NumPy leaves an empty line between the grids of one array.
    if (std::exchange(closings_, 0) < 2) lists_open_ = 0;
  }
  ledger_.end_line(line_is_blank_, lists_open_ > 0);
  line_is_blank_ = true;
  parentheses_open_ = 0;
  column_ = field_ = 0;
  return lists_open_ == 0;
}

void LineReader::take(const Token& token, std::string_view text, Line& line) {
  constexpr std::size_t kEnough = 80;
  line_is_blank_ = false;
  if (token.type == TokenType::sign) return take_sign(text, line);
  if (token.type == TokenType::marks) return take_marks(text, token.length, line);
  if (token.type == TokenType::number) return add(line, token.x < 0 ? Kind::blank : Kind::number, token, text);
  const std::string_view after = text.substr(token.length);
  if (token.type == TokenType::name && !after.starts_with("\":") && !after.starts_with("':")) {
    const Item before = std::exchange(last_name_, {token.x, token.y});
    if (token.x >= files_ && are_move_apart(before, last_name_, options_, /*may_wrap=*/false))
      files_ = Board::kMostCells;
    return add(line, Kind::name, token, text);
  }
  add(line, Kind::word, {token.type, token.length, static_cast<int>(line.words.size())}, text);
  line.words.push_back({std::string(text.substr(0, std::min(token.length, kEnough)))});
}

// Marks that stand as a cell does are one. Others are rules, arrows, padding or punctuation.
void LineReader::take_marks(std::string_view text, std::size_t length, Line& line) {
  const char mark = text[0], after = length < text.size() ? text[length] : '\n';
  if (length > kWidestMark || !may_precede_cell(previous_) || !may_follow_cell(after)) return;
  add(line,
      mark == '#'             ? Kind::hole
      : is_one_of(mark, "*@") ? Kind::marker
                              : Kind::blank,
      {TokenType::marks, length, mark}, text);
}

void LineReader::take_sign(std::string_view text, Line& line) {
  const char c = text[0];
  const bool is_titled = line.items.size() == 2 && is_word(line.items[0]) && !line.words[0].is_key;
  if (is_titled && (c == '=' || (is_one_of(c, "[{(") && gap_ == 0 && !joined_))) drop_label(line);
  if (c == '[' && gap_ == 0 && !line.items.empty()) drop_label(line);
  ledger_.take_sign(c, line_);
  if (is_one_of(c, "[{(")) {
    ++(c == '(' ? parentheses_open_ : lists_open_);
    if (lists_open_ + parentheses_open_ > kDeepest)
      refuse_line(line_, fmt::format("brackets are nested over {} deep; that is no tour", kDeepest));
  } else if (is_one_of(c, "]})")) {
    int& open = c == ')' ? parentheses_open_ : lists_open_;
    open = std::max(open - 1, 0);
    gap_ |= ++closings_ > 1 && c != ')' ? kParagraph : kBracket;
    joined_ = false;
  } else if (c == ';') {
    // Where a semicolon follows each entry, it parts no rows.
    if (line.items.size() > 1 && (line.items.back().gap & kLine) == 0 && !follows_semicolon_) gap_ |= kSemicolon;
    has_semicolon_ = true;
  } else if (is_one_of(c, ",>")) {
    joined_ = true;
  } else if (is_one_of(c, ":=") && !line.items.empty()) {
    if (is_word(line.items.back())) mark_key(line);
    if (c == ':' && line.items.back().has_value()) gap_ |= kColon;
    if (c == ':' && (text.size() < 2 || !is_digit(text[1]))) drop_label(line);
  }
}

// The number in "Step 12:", "8:", "Out[3] =", "Tour 1 (" or "0, [" is a label.
void LineReader::drop_label(Line& line) {
  const Item last = line.items.back();
  const bool after_word = line.items.size() > 1 && is_word(line.items.end()[-2]);
  const bool after_list = (last.gap & (kLine | kBracket | kParagraph)) != 0;
  if (last.kind != Kind::number || last.line != line_ || !(after_word || after_list || previous_ == '"')) return;
  line.items.pop_back();
  ledger_.drop_last();
  gap_ = last.gap;
  closings_ = 0;
  if (after_word) mark_key(line);
}

void LineReader::mark_key(Line& line) {
  line.words.back().is_key = true;
  ledger_.mark_key();
}

void LineReader::add(Line& line, Kind kind, const Token& token, std::string_view text) {
  const auto narrow = [](std::size_t count) {
    return static_cast<std::uint16_t>(std::min<std::size_t>(count, 60'000));
  };
  line.items.push_back(
      {token.x, token.y, line_, kind, static_cast<std::uint8_t>(token.length), gap_, narrow(column_), narrow(field_)});
  line.items.back().serial =
      ledger_.add(line.items.back(), kind == Kind::name && token.x >= files_, text.substr(0, token.length));
  follows_semicolon_ = std::exchange(has_semicolon_, false);
  gap_ = 0;
  closings_ = 0;
  joined_ = false;
}

}  // namespace ktour::pasted
