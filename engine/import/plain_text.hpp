// Text as editors, spreadsheets and web pages save it, brought to one form before any reader sees it.
#pragma once

#include <string_view>

#include "import/bytes.hpp"

namespace ktour {

// UTF-8, UTF-16 or UTF-32, with or without a byte order mark, as UTF-8 in which every line ends with "\n" and the
// look-alikes of ASCII (full-width forms, box drawing, dashes, arrows, odd spaces) are ASCII. Bytes of older encodings
// pass as they are. Reading it throws InputError at bytes that no text holds.
ByteWindow plain_text(ByteWindow input);

// In a grid of wide numbers people widen the marks too, as in "###".
inline constexpr std::size_t kWidestMark = 3;

constexpr bool is_latin_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_beyond_ascii(char c) { return (c & 0x80) != 0; }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

}  // namespace ktour
