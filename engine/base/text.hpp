// Characters, and values as they appear in messages.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ktour {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Nothing unless the number is all of the text.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

struct Utf8Character {
  char32_t code = 0;
  std::size_t length = 0;  // in bytes; both are 0 if the bytes are no UTF-8
};

// The character that `text`, which is not empty, opens with.
Utf8Character first_character(std::string_view text);

// A user's text for a message: in single quotes, cut if it is long, with control characters and broken UTF-8 escaped.
std::string quote(std::string_view text);

// A path as one word of a shell command, whole and with nothing in it that a terminal would obey: run/, 'my run'.
std::string shell_word(std::string_view path);

std::string lower_case(std::string_view text);

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
std::string with_commas(std::string digits);

// "1 tour", "1,728 tours".
std::string counted(std::uint64_t number, std::string_view noun);

// "19.2 GB".
std::string in_bytes(double bytes);

// "0.25 s", "3 min 20 s", "41 years".
std::string in_time(double seconds);

}  // namespace ktour
