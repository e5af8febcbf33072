#include "import/plain_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ktour {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLongestCharacter = 4, kMostUnseen = 1 << 16;

struct Encoding {
  std::size_t unit = 1;  // bytes
  bool big_endian = false;
};

Encoding encoding_of(std::string_view head) {
  if (head.starts_with("\xFF\xFE\0\0"sv)) return {4, false};
  if (head.starts_with("\0\0\xFE\xFF"sv)) return {4, true};
  if (head.starts_with("\xFF\xFE")) return {2, false};
  if (head.starts_with("\xFE\xFF")) return {2, true};
  // Without a mark, UTF-16 shows in the zero that goes with each ASCII character.
  if (head.size() >= 4 && head[0] != 0 && head[1] == 0 && head[3] == 0) return {2, false};
  if (head.size() >= 4 && head[0] == 0 && head[1] != 0 && head[2] == 0) return {2, true};
  return {};
}

struct LookAlike {
  char32_t first, last;
  std::string_view ascii;
};

// The first row that fits holds.
constexpr auto kLookAlikes = std::to_array<LookAlike>({
    {0x0B, 0x0C, "\n"},    {0x1A, 0x1A, ""},        {0xA0, 0xA0, " "},      {0xA6, 0xA6, "|"},
    {0xAD, 0xAD, ""},      {0xB7, 0xB7, "."},       {0xD7, 0xD7, "x"},      {0x2000, 0x200A, " "},
    {0x200B, 0x200F, ""},  {0x2010, 0x2015, "-"},   {0x2018, 0x201B, "'"},  {0x201C, 0x201F, "\""},
    {0x2022, 0x2022, "."}, {0x2026, 0x2026, "..."}, {0x2028, 0x2029, "\n"}, {0x202F, 0x202F, " "},
    {0x2060, 0x2060, ""},  {0x2190, 0x21FF, ">"},   {0x2212, 0x2212, "-"},  {0x2500, 0x2501, "-"},
    {0x2502, 0x2503, "|"}, {0x2550, 0x2550, "-"},   {0x2551, 0x2551, "|"},  {0x2504, 0x257F, "+"},
    {0x2588, 0x2588, "#"}, {0x25A0, 0x25A0, "#"},   {0x2658, 0x2658, " "},  {0x265E, 0x265E, " "},
    {0x2794, 0x27FF, ">"}, {0x3000, 0x3000, " "},   {0x3001, 0x3001, ","},  {0x3010, 0x3010, "["},
    {0x3011, 0x3011, "]"}, {0xFE00, 0xFE0F, ""},    {0xFEFF, 0xFEFF, ""},
});

char* write_utf8(char32_t code, char* out) {
  const int tails = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(tails == 0 ? code : (0xFF80 >> tails) | (code >> 6 * tails & 0x3F >> tails));
  for (int i = tails - 1; i >= 0; --i) *out++ = static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
  return out;
}

bool passes_unchanged(char c) { return static_cast<signed char>(c) >= ' ' || c == '\n' || c == '\t'; }

// The length of the opening that needs no change. Whole blocks are tested without a branch, which vectorises.
std::size_t unchanged_length(std::string_view text) {
  constexpr std::size_t kBlock = 32;
  std::size_t length = 0;
  for (; length + kBlock <= text.size(); length += kBlock) {
    unsigned char changed = 0;
    for (std::size_t i = 0; i < kBlock; ++i) changed |= static_cast<unsigned char>(!passes_unchanged(text[length + i]));
    if (changed != 0) break;
  }
  while (length < text.size() && passes_unchanged(text[length])) ++length;
  return length;
}

class Decoder {
 public:
  explicit Decoder(ByteWindow input) : input_(std::move(input)), encoding_(encoding_of(input_.peek(4))) {}

  std::size_t operator()(char* const into, std::size_t room) {
    char* out = into;
    // Only an empty result waits for more input, so that a slow pipe is read as it comes.
    while (out + kLongestCharacter <= into + room && (out == into || input_.peek(0).size() >= kLongestCharacter)) {
      const std::string_view ahead = input_.peek(kLongestCharacter);
      if (ahead.empty()) break;
      const std::size_t run = encoding_.unit == 1 ? unchanged_length(ahead.substr(0, into + room - out)) : 0;
      const char* const before = out;
      out = run > 0 ? std::copy_n(ahead.data(), run, out) : convert_character(ahead, out);
      input_.skip(run);
      unseen_ = out == before ? unseen_ + 1 : 0;
      if (unseen_ > kMostUnseen) throw InputError("this is not text: it goes on and on with nothing to see");
    }
    return out - into;
  }

 private:
  char32_t unit_at(std::string_view bytes, std::size_t at) const {
    char32_t code = 0;
    for (std::size_t i = 0; i < encoding_.unit && at + i < bytes.size(); ++i) {
      code |= char32_t{static_cast<unsigned char>(bytes[at + i])}
              << 8 * (encoding_.big_endian ? encoding_.unit - 1 - i : i);
    }
    return code;
  }

  char* convert_character(std::string_view ahead, char* out) {
    if (ahead.size() < encoding_.unit) throw InputError("the text ends in the middle of a character; is it cut short?");
    char32_t code = unit_at(ahead, 0);
    std::size_t length = encoding_.unit;
    if (code == '\r') {
      // Some programs on Windows end a line with two of them.
      const char32_t next = unit_at(ahead, length);
      if (next != '\n' && next != '\r') *out++ = '\n';
      input_.skip(length);
      return out;
    }
    if (encoding_.unit == 1 && code >= 0x80) {
      const Utf8Character character = first_character(ahead);
      if (character.length == 0) {
        *out++ = code == 0xA0 ? ' ' : ahead[0];  // Windows-1252 has its no-break space there
        input_.skip(1);
        return out;
      }
      code = character.code;
      length = character.length;
    }
    input_.skip(length);
    if (code == 0x1B) return skip_colour(out);
    return write_plain(code, out);
  }

  // Output that was captured from a terminal holds sequences such as ESC [ 1 ; 3 1 m.
  char* skip_colour(char* out) {
    constexpr std::size_t kLongest = 32;
    const std::string_view ahead = input_.peek(kLongest).substr(0, kLongest);
    const std::size_t end = ahead.find_first_not_of("0123456789;?", 1);
    if (!ahead.starts_with('[') || end == std::string_view::npos) return write_plain(0x1B, out);
    input_.skip(end + 1);
    return out;
  }

  static char* write_plain(char32_t code, char* out) {
    if (code >= 0xFF01 && code <= 0xFF5E) return write_utf8(code - 0xFF01 + '!', out);
    if (code < 0x80 && passes_unchanged(static_cast<char>(code))) return write_utf8(code, out);
    for (const LookAlike& row : kLookAlikes) {
      if (code >= row.first && code <= row.last) return std::copy(row.ascii.begin(), row.ascii.end(), out);
    }
    if (code < ' ' && code != '\a' && code != '\b') {
      throw InputError(fmt::format("this is not text: it holds the byte 0x{:02x}", std::uint32_t{code}));
    }
    return code < ' ' ? out : write_utf8(code, out);
  }

  ByteWindow input_;
  Encoding encoding_;
  std::size_t unseen_ = 0;  // characters in a row that were dropped
};

}  // namespace

ByteWindow plain_text(ByteWindow input) {
  if (input.opens_with("PK\3\4") || input.opens_with("\xD0\xCF\x11\xE0")) {
    throw InputError("this is a workbook, a document or a zip file; save it as CSV or plain text");
  }
  if (input.opens_with("\x1F\x8B")) throw InputError("this is compressed with gzip; unpack it first");
  return ByteWindow(Decoder(std::move(input)));
}

}  // namespace ktour
