#include "base/text.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "base/errors.hpp"

namespace ktour {
namespace {

// The bytes of the printable UTF-8 character that `text` opens with, or 0 if there is none.
std::size_t printable_length(std::string_view text) {
  const auto [code, length] = first_character(text);
  const bool is_control = u_charType(static_cast<UChar32>(code)) == U_CONTROL_CHAR;
  const bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return !is_control && !reorders_text ? length : 0;
}

// Takes the first character off the text, and returns it or its escape.
std::string take_escaped(std::string_view& text) {
  const std::size_t length = printable_length(text);
  std::string shown =
      length > 0 ? std::string(text.substr(0, length)) : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
  text.remove_prefix(std::max<std::size_t>(length, 1));
  return shown;
}

}  // namespace

Utf8Character first_character(std::string_view text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, text.size(), code);  // NOLINT(bugprone-*)
  return code < 0 ? Utf8Character() : Utf8Character{static_cast<char32_t>(code), length};
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string shown = "'";
  while (!text.empty() && shown.size() <= kLongest) shown += take_escaped(text);
  return unmarked(shown) + (text.empty() ? "'" : "...'");
}

std::string shell_word(std::string_view path) {
  const std::string_view here = path.starts_with('-') ? "./" : "";  // or it would be read as an option
  std::string word(here);
  for (std::string_view rest = path; !rest.empty(); word += take_escaped(rest)) {
    if (rest.front() == '\'' || rest.front() == '\\') word += '\\';
  }
  const bool has_escapes = word.size() > here.size() + path.size();
  word = unmarked(word);
  if (has_escapes) return "$'" + word + "'";
  return path.empty() || path.find_first_of(" !\"#$&()*;<>?[]^`{|}~") != path.npos ? "'" + word + "'" : word;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string with_commas(std::uint64_t number) { return with_commas(std::to_string(number)); }

std::string with_commas(std::string digits) {
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string in_bytes(double bytes) {
  double scaled = bytes;
  for (const char* const unit : {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"}) {
    if (scaled < 999.5) return fmt::format("{:.3g} {}", scaled, unit);
    scaled /= 1000;
  }
  return fmt::format("{:.2g} bytes", bytes);
}

std::string in_time(double seconds) {
  constexpr double kHour = 3600, kDay = 24 * kHour, kYear = 365.25 * kDay;
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds >= 2 * kYear) {
    double scaled = seconds / kYear;
    for (const char* const unit : {"", "thousand ", "million ", "billion ", "trillion "}) {
      if (scaled < 999.5) return fmt::format("{:.3g} {}years", scaled, unit);
      scaled /= 1000;
    }
    return fmt::format("{:.2g} years", seconds / kYear);
  }
  if (seconds >= 2 * kDay) return fmt::format("{:.3g} days", seconds / kDay);
  const auto whole = static_cast<int>(seconds);
  if (seconds >= kHour) return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
  return fmt::format("{} min {} s", whole / 60, whole % 60);
}

}  // namespace ktour
