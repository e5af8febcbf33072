#include "import/lexer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {
namespace {

constexpr int kTooLarge = Board::kMostCells + 1;

bool in_word(char c) { return is_letter(c) || c == '_'; }
char char_at(std::string_view text, std::size_t i) { return i < text.size() ? text[i] : '\n'; }

int read_digits(std::string_view text, std::size_t& i) {
  int value = 0;
  for (; is_digit(char_at(text, i)); ++i) value = std::min(value * 10 + text[i] - '0', kTooLarge);
  return value;
}

// The column of a chessboard that the letters at `i` name: from 1 for "a", or 0 if there is no letter.
int read_column_letters(std::string_view text, std::size_t& i) {
  constexpr int kLetters = 26, kLongestFile = 6;
  int file = 0;
  for (; is_latin_letter(char_at(text, i)) && i < kLongestFile; ++i)
    file = file * kLetters + (text[i] | 0x20) - 'a' + 1;
  return file;
}

// The length of the date or time of day that `text` opens with, or 0.
std::size_t timestamp_length(std::string_view text) {
  for (const std::string_view form :
       {"20##-##-##", "20##/##/##", "##/##/20##", "##:##:##,###", "##:##:##.###", "##:##:##"}) {
    const auto fits = [](char wanted, char c) { return wanted == '#' ? is_digit(c) : c == wanted; };
    const char after = char_at(text, form.size());
    const bool goes_on = is_digit(after) || (is_one_of(after, "-/:") && is_digit(char_at(text, form.size() + 1)));
    if (std::ranges::equal(form, text.substr(0, form.size()), fits) && !goes_on) return form.size();
  }
  return 0;
}

Token word_token(std::string_view text) {
  const bool numeric = is_digit(text[0]) || text[0] == '#';
  std::size_t length = 1;
  for (char c = char_at(text, 1); in_word(c) || (numeric && c == '.') || is_digit(c); c = char_at(text, ++length)) {
    // Scripts without spaces put a number right after a word.
    if (is_digit(c) && is_beyond_ascii(text[length - 1])) break;
  }
  return {TokenType::word, length};
}

Token number_token(std::string_view text, char before) {
  std::size_t length = 0;
  int value = read_digits(text, length);
  const char next = char_at(text, length), second = char_at(text, length + 1);
  if (((next == 'e' || next == 'E') && second == '+') || (next == '.' && is_digit(second))) {
    double real = 0.5;
    length = std::from_chars(text.data(), text.data() + text.size(), real).ptr - text.data();
    if (real != std::floor(real)) return word_token(text);
    value = static_cast<int>(std::min<double>(real, kTooLarge));
  }
  if (in_word(char_at(text, length))) return word_token(text);
  if ((next == '-' || next == '/' || next == ':') && before != next) {
    if (const std::size_t stamp = timestamp_length(text); stamp > 0) return {TokenType::word, stamp};
  }
  return {TokenType::number, length, value};
}

Token name_token(std::string_view text) {
  // In "Nf3" and "Nxf3" the capital is the piece.
  std::size_t length = text[0] == 'N' && char_at(text, 1) >= 'a' && char_at(text, 1) <= 'z' ? 1 : 0;
  if (length == 1 && text[1] == 'x' && is_latin_letter(char_at(text, 2))) length = 2;
  const int file = read_column_letters(text, length);
  if (!is_digit(char_at(text, length)) || file > Board::kMostCells) return word_token(text);
  const int rank = read_digits(text, length);
  return {TokenType::name, length, file - 1, rank};
}

// A square written as ('c', 2) or [c 2]; otherwise just the opening bracket, as a sign.
Token bracketed_name(std::string_view text) {
  constexpr int kMostFiles = 52;  // beyond "az" the letters are a word, as in (row 2)
  std::size_t end = std::min(text.find_first_not_of("'\"", 1), text.size());
  const int file = read_column_letters(text, end);
  const std::size_t letters_end = std::exchange(end, text.find_first_not_of("'\", ", end));
  if (file == 0 || file > kMostFiles || end == letters_end || !is_digit(char_at(text, end))) return {};
  const int rank = read_digits(text, end);
  return is_one_of(char_at(text, end), ")]") ? Token{TokenType::name, end + 1, file - 1, rank} : Token();
}

}  // namespace

bool is_among_words(std::string_view text, std::string_view words) {
  return text.find(' ') == text.npos &&
         fmt::format(" {} ", words).find(fmt::format(" {} ", lower_case(text))) != std::string::npos;
}

std::optional<int> token_number(std::string_view text) {
  const Token token = text.empty() ? Token() : first_token(text);
  return token.type == TokenType::number && token.length == text.size() ? std::optional(token.x) : std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view take_word(std::string_view& text, std::string_view gaps) {
  text.remove_prefix(std::min(text.find_first_not_of(gaps), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(gaps));
  text.remove_prefix(word.size());
  return word;
}

Token first_token(std::string_view text, char before) {
  const char first = text[0];
  if (is_digit(first)) return number_token(text, before);
  if (is_latin_letter(first)) return name_token(text);
  if (is_beyond_ascii(first)) return word_token(text);
  if (first == '(' || first == '[') return bracketed_name(text);
  if (!is_one_of(first, "#.?_-*@")) return {};
  // In "#12#" and "# 5#" the marks are the walls of a cell.
  const std::size_t number = std::min(text.find_first_not_of(' ', 1), text.size());
  if (first == '#' && is_digit(char_at(text, number)) &&
      char_at(text, text.find_first_not_of("0123456789", number)) == '#')
    return {};
  if (may_precede_cell(before) && is_digit(char_at(text, 1))) {
    if (first == '#') return word_token(text);
    if (double value = 0; first == '-') {
      const std::size_t length = std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data();
      return {TokenType::number, length, -1};
    }
  }
  return {TokenType::marks, std::min(text.find_first_not_of(first), text.size())};
}

}  // namespace ktour
