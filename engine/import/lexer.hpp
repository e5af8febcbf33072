// The tokens of plain text, for maps and for pasted tours alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ktour {

enum class TokenType {
  number,  // 12, 12.0 or 1.2E+01, in x. A negative one is -1, and one too large for any board saturates
  name,    // c2, Nxc2 or ('c', 2): the file x from 0, and the rank y
  word,    // also a size, a time or a fraction: 8x8, 12:30:00, 0.25
  marks,   // a run of one of # . ? _ - * @
  sign,    // any other character
};

struct Token {
  TokenType type = TokenType::sign;
  std::size_t length = 1;
  std::int32_t x = 0, y = 0;
};

// The token that `text`, which is not empty, opens with. `before` is the character before it.
Token first_token(std::string_view text, char before = '\n');

// The value of a number token that is all of the text.
std::optional<int> token_number(std::string_view text);

// Without the blanks and tabs at either end.
std::string_view trimmed(std::string_view text);

// Takes the first word off the text, with the `gaps` before it. It is empty at the end.
std::string_view take_word(std::string_view& text, std::string_view gaps);

// In a grid of wide numbers people widen the marks too, as in "###".
inline constexpr std::size_t kWidestMark = 3;

constexpr bool is_latin_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_beyond_ascii(char c) { return (c & 0x80) != 0; }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
constexpr bool is_letter(char c) { return is_latin_letter(c) || is_beyond_ascii(c); }
constexpr bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == text.npos;
}

// Two delimiters in a row have an empty cell between them, which two blanks do not.
constexpr bool is_delimiter(char c) { return c == ',' || c == ';' || c == '|' || c == '\t'; }
constexpr bool may_precede_cell(char c) { return is_delimiter(c) || is_one_of(c, " \n[({\"'"); }
constexpr bool may_follow_cell(char c) { return is_delimiter(c) || is_one_of(c, " \n])}\"'"); }

// Whether `at(0)` ... `at(count - 1)` count by ones, up from 0 or 1 or down to it, as labels of rows do.
template <class At>
bool counts_off(std::size_t count, At at) {
  if (count < 2) return false;
  const long long first = at(0), last = at(count - 1), least = first < last ? first : last;
  const long long stride = first < last ? 1 : -1;
  if (least != 0 && least != 1) return false;
  for (std::size_t i = 1; i < count; ++i) {
    if (at(i) != first + stride * static_cast<long long>(i)) return false;
  }
  return true;
}

// Whether `text` is one of the lower-case `words`, which have blanks between them, whatever its own case.
bool is_among_words(std::string_view text, std::string_view words);

}  // namespace ktour
