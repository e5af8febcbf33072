#include "import/pasted/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "board/board.hpp"
#include "import/plain_text.hpp"

namespace ktour::pasted {
namespace {

constexpr std::size_t kLongestToken = 1024;
constexpr std::size_t kPieceItems = 4096, kPieceBytes = 1 << 18;
constexpr int kDeepest = 64;
constexpr int kLetters = 26;
constexpr std::int64_t kTooLarge = Board::kMostCells + 1;

bool in_word(char c) { return is_latin_letter(c) || is_beyond_ascii(c) || c == '_'; }
char at(std::string_view text, std::size_t i) { return i < text.size() ? text[i] : '\n'; }

// Reads digits from `i` on. Values too large for any board saturate.
std::int64_t read_digits(std::string_view text, std::size_t& i) {
  std::int64_t value = 0;
  for (; is_digit(at(text, i)); ++i) value = std::min(value * 10 + text[i] - '0', kTooLarge);
  return value;
}

// The length of the date or time of day that `text` opens with, or 0.
std::size_t timestamp_length(std::string_view text) {
  for (const std::string_view form : {"20##-##-##", "20##/##/##", "##/##/20##", "##:##:##"}) {
    const auto fits = [](char wanted, char c) { return wanted == '#' ? is_digit(c) : c == wanted; };
    const bool goes_on = is_digit(at(text, form.size())) ||
                         (is_one_of(at(text, form.size()), "-/:") && is_digit(at(text, form.size() + 1)));
    if (std::ranges::equal(form, text.substr(0, form.size()), fits) && !goes_on) {
      return form.size();
    }
  }
  return 0;
}

}  // namespace

Lexer::Lexer(ByteWindow text, std::uint64_t first_line, int files)
    : text_(std::move(text)), line_(static_cast<std::uint32_t>(first_line)), files_(std::max(files, kLetters)) {}

bool Lexer::next(Line& line) {
  line.items.clear();
  line.words.clear();
  line.continues = true;
  line.is_cut = false;
  const std::uint64_t began = bytes_read_;
  // A piece does not end near a word, so that a word is seen with the items around it.
  const auto is_full = [&] {
    if (line.items.size() < kPieceItems) return bytes_read_ - began > kPieceBytes;
    const auto is_word = [](const Item& item) { return item.kind == Kind::word; };
    return line.items.size() >= 2 * kPieceItems || std::none_of(line.items.end() - 8, line.items.end(), is_word);
  };
  for (bool ended = false; !ended;) {
    const std::string_view ahead = text_.peek(kLongestToken + 1).substr(0, kLongestToken + 1);
    if (ahead.empty()) {
      line.continues = false;
      line.is_cut = previous_ != '\n';
      break;
    }
    if (previous_ != '\n' && !is_digit(previous_) && is_full()) {
      gap_ |= kJoined;
      break;
    }
    std::size_t length = 1;
    if (ahead[0] == '\n') {
      ended = end_line();
      if (ended) line.continues = joined_;
    } else if (ahead[0] != ' ' && ahead[0] != '\t') {
      line_is_blank_ = false;
      length = read_token(ahead, line);
    }
    if (length > kLongestToken) {
      throw InputError(fmt::format("line {}: {} goes on for over {} characters; that is no part of a tour", line_,
                                   quote(ahead.substr(0, 12)), with_commas(kLongestToken)));
    }
    previous_ = ahead[length - 1];
    text_.skip(length);
    bytes_read_ += length;
    ended = ended || line.items.size() > 4 * kPieceItems;
  }
  if (line.continues && !line.items.empty()) gap_ |= kJoined;
  return bytes_read_ > began;
}

// Whether the end of a line of text ends the Line.
bool Lexer::end_line() {
  ++line_;
  gap_ |= kLine;
  if (line_is_blank_) {
    gap_ |= kParagraph;
    lists_open_ = 0;
  }
  line_is_blank_ = true;
  parentheses_open_ = 0;
  return lists_open_ == 0;
}

std::size_t Lexer::read_token(std::string_view text, Line& line) {
  const char first = text[0];
  if (is_digit(first)) return read_number(text, line);
  if (is_latin_letter(first)) return read_name(text, line);
  if (is_beyond_ascii(first)) return read_word(text, line);
  const bool stands_apart = is_one_of(previous_, " \t\n,;|[({\"'");
  if (first == '-' && stands_apart && is_digit(at(text, 1))) {
    std::size_t length = 1;
    while (is_digit(at(text, length)) || at(text, length) == '.') ++length;
    add(line, Kind::blank);
    return length;
  }
  if (is_one_of(first, "#.?_") && stands_apart) return read_marks(text, line);
  read_punctuation(text, line);
  return 1;
}

std::size_t Lexer::read_number(std::string_view text, Line& line) {
  std::size_t length = 0;
  std::int64_t value = read_digits(text, length);
  const char next = at(text, length);
  const bool has_exponent = (next == 'e' || next == 'E') && at(text, length + 1) == '+';
  if (has_exponent || (next == '.' && is_digit(at(text, length + 1)))) {
    // NumPy and spreadsheets write whole numbers as 38.0 or 3.8e+01.
    double real = 0.5;
    length = std::from_chars(text.data(), text.data() + text.size(), real).ptr - text.data();
    if (real != std::floor(real)) return read_word(text, line);
    value = static_cast<std::int64_t>(std::min<double>(real, kTooLarge));
  }
  if (in_word(at(text, length))) return read_word(text, line);
  if ((next == '-' || next == '/' || next == ':') && previous_ != next) {
    if (const std::size_t stamp = timestamp_length(text); stamp > 0) return add_word(line, text.substr(0, stamp));
  }
  add(line, Kind::number, value);
  return length;
}

std::size_t Lexer::read_name(std::string_view text, Line& line) {
  constexpr std::size_t kLongestFile = 6;
  // In "Nf3" and "Nxf3" the capital is the piece.
  std::size_t length = text[0] == 'N' && at(text, 1) >= 'a' && at(text, 1) <= 'z' ? 1 : 0;
  if (length == 1 && at(text, 1) == 'x' && is_latin_letter(at(text, 2))) length = 2;
  std::int64_t file = 0;
  for (; is_latin_letter(at(text, length)) && length < kLongestFile; ++length) {
    file = file * kLetters + (text[length] | 0x20) - 'a' + 1;
  }
  if (!is_digit(at(text, length)) || file > Board::kMostCells) return read_word(text, line);
  const std::int64_t rank = read_digits(text, length);
  add(line, Kind::name, file - 1, rank);
  if (file > files_ && last_name_.kind == Kind::name && knight_apart(last_name_, line.items.back())) files_ = kTooLarge;
  last_name_ = line.items.back();
  return length;
}

std::size_t Lexer::read_word(std::string_view text, Line& line) {
  // A word that opens with a digit is a size, a time or the like: 8x8, 0.25s.
  const bool numeric = is_digit(text[0]) || text[0] == '#';
  std::size_t length = 1;
  for (char c = at(text, length); in_word(c) || (numeric && c == '.') || is_digit(c); c = at(text, ++length)) {
    // Scripts without spaces put a number right after a word.
    if (is_digit(c) && is_beyond_ascii(text[length - 1])) break;
  }
  return add_word(line, text.substr(0, length));
}

std::size_t Lexer::add_word(Line& line, std::string_view word) {
  constexpr std::size_t kEnough = 80;
  add(line, Kind::word, std::ssize(line.words));
  line.words.push_back({std::string(word.substr(0, kEnough))});
  return word.size();
}

std::size_t Lexer::read_marks(std::string_view text, Line& line) {
  const std::size_t length = std::min(text.find_first_not_of(text[0]), text.size());
  if (text[0] == '#' && is_digit(at(text, length))) return read_word(text, line);
  const bool pads_number = text[0] == '_' && is_digit(at(text, length));
  if (length <= kWidestMark && !pads_number) add(line, text[0] == '#' ? Kind::hole : Kind::blank);
  return length;
}

void Lexer::read_punctuation(std::string_view text, Line& line) {
  const char c = text[0];
  if (is_one_of(c, "[{(")) {
    ++(c == '(' ? parentheses_open_ : lists_open_);
    if (lists_open_ + parentheses_open_ > kDeepest) {
      throw InputError(fmt::format("line {}: brackets are nested over {} deep; that is no tour", line_, kDeepest));
    }
  } else if (is_one_of(c, "]})")) {
    int& open = c == ')' ? parentheses_open_ : lists_open_;
    open = std::max(open - 1, 0);
    gap_ |= ++closings_ > 1 && c != ')' ? kParagraph : kBracket;
    joined_ = false;
  } else if (c == ';') {
    gap_ |= kSemicolon;
  } else if (is_one_of(c, ",>")) {
    joined_ = true;
  } else if (is_one_of(c, ":=") && !line.items.empty()) {
    if (line.items.back().kind == Kind::word) line.words.back().is_key = true;
    if (c == ':' && !is_digit(at(text, 1))) drop_label(line);
  }
}

// The number in "Step 12:" or "8:" is a label.
void Lexer::drop_label(Line& line) {
  const Item last = line.items.back();
  const bool after_word = line.items.size() > 1 && line.items.end()[-2].kind == Kind::word;
  const bool after_list = (last.gap & (kLine | kBracket | kParagraph)) != 0;
  if (last.kind != Kind::number || last.line != line_ || !(after_word || after_list || previous_ == '"')) return;
  line.items.pop_back();
  gap_ = last.gap;
  closings_ = 0;
  if (after_word) line.words.back().is_key = true;
}

void Lexer::add(Line& line, Kind kind, std::int64_t x, std::int64_t y) {
  line.items.push_back({static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), line_, kind, gap_});
  gap_ = 0;
  closings_ = 0;
  joined_ = false;
}

}  // namespace ktour::pasted
