// Text as editors, spreadsheets and web pages save it, brought to one form before any reader sees it.
#pragma once

#include <optional>

#include "board/geometry.hpp"
#include "import/bytes.hpp"

namespace ktour {

// UTF-8, UTF-16 or UTF-32, with or without a byte order mark, as UTF-8 in which every line ends with "\n" and the
// look-alikes of ASCII (full-width forms, box drawing, dashes, arrows, odd spaces) are ASCII. Bytes of older encodings
// pass as they are. Reading it throws InputError at bytes that no text holds. If the board is a graph, the characters
// of its names stay as they are.
ByteWindow plain_text(ByteWindow input, const Board& board = {});

// The same for a text that gives names of its own: only blanks, commas, double quotes and invisible marks are changed.
ByteWindow text_with_names(ByteWindow input);

inline constexpr std::size_t kLongestTextLine = 4 << 20;

// Takes the next line, whose number is `line`, and returns it without its end; nothing at the end of the text. It is
// valid until the text is read again.
std::optional<std::string_view> next_line(ByteWindow& text, std::size_t line, std::size_t longest = kLongestTextLine);

// Throws InputError: "line 3: " and why.
[[noreturn]] void refuse_line(std::size_t line, std::string_view why);

// A reader of tours gives up after about so many bytes of other text.
inline constexpr std::uint64_t kMostProseBytes = 1 << 20;
inline constexpr std::string_view kTooMuchProse = "over 1 MB of the text up to here is no part of a tour";

inline constexpr std::string_view kNoPlainText =
    "this is a workbook, a document or a zip file; save it as CSV or plain text";

}  // namespace ktour
