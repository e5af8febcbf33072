#include "import/plain_text.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <span>

namespace ktour {
namespace {

void require_success(UErrorCode status) {
  if (U_FAILURE(status)) throw ResourceError(fmt::format("ICU cannot decode the text: {}", u_errorName(status)));
}

// ICU's name for the text's form of UTF-16 or UTF-32; null for any other text, whose digits are ASCII as they stand.
const char* wide_encoding_of(std::string_view head) {
  constexpr int kChance = 20;  // ICU's confidence, from 0 to 100, in a text that shows nothing
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), head.data(), static_cast<int>(head.size()), &status);
  int count = 0;
  const UCharsetMatch** const matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* const match : std::span(matches, count)) {
    const std::string_view name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF-") && name != "UTF-8" && ucsdet_getConfidence(match, &status) > kChance)
      return name.data();
  }
  return nullptr;
}

class Utf8Converter {
 public:
  Utf8Converter(ByteWindow input, const char* encoding) : input_(std::move(input)) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding, &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    require_success(status);
  }

  std::size_t read(char* const into, std::size_t room) {
    char* out = into;
    for (bool ended = false; out == into && !ended;) {
      const std::string_view ahead = input_.peek();
      const char* in = ahead.data();
      ended = ahead.empty();
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, into + room, &in, in + ahead.size(), pivot_.data(),
                     &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(), /*reset=*/0,
                     /*flush=*/static_cast<UBool>(ended), &status);
      if (status != U_BUFFER_OVERFLOW_ERROR) require_success(status);
      input_.skip(in - ahead.data());
    }
    return out - into;
  }

 private:
  ByteWindow input_;
  icu::LocalUConverterPointer from_, to_;
  std::array<UChar, 1024> pivot_{};
  UChar *pivot_read_ = pivot_.data(), *pivot_written_ = pivot_.data();
};

struct LookAlike {
  char32_t first, last;
  std::string_view ascii;
};

// Where two rows have a character, the first holds.
constexpr auto kLookAlikes = std::to_array<LookAlike>({
    {0x0B, 0x0C, "\n"},    {0x1A, 0x1A, ""},        {0xA0, 0xA0, " "},      {0xA6, 0xA6, "|"},
    {0xAD, 0xAD, ""},      {0xB7, 0xB7, "."},       {0xD7, 0xD7, "x"},      {0x2000, 0x200A, " "},
    {0x200B, 0x200F, ""},  {0x2010, 0x2015, "-"},   {0x2018, 0x201B, "'"},  {0x201C, 0x201F, "\""},
    {0x2022, 0x2022, "."}, {0x2026, 0x2026, "..."}, {0x2028, 0x2029, "\n"}, {0x202F, 0x202F, " "},
    {0x2060, 0x2060, ""},  {0x2190, 0x21FF, ">"},   {0x2212, 0x2212, "-"},  {0x2500, 0x2501, "-"},
    {0x2502, 0x2503, "|"}, {0x2550, 0x2550, "-"},   {0x2551, 0x2551, "|"},  {0x2504, 0x257F, "+"},
    {0x2588, 0x2588, "#"}, {0x25A0, 0x25A0, "#"},   {0x2658, 0x2658, "*"},  {0x265E, 0x265E, "*"},
    {0x2794, 0x27FF, ">"}, {0x3000, 0x3000, " "},   {0x3001, 0x3001, ","},  {0x3010, 0x3010, "["},
    {0x3011, 0x3011, "]"}, {0xFE00, 0xFE0F, ""},    {0xFEFF, 0xFEFF, ""},
});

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

// Says which characters beyond ASCII stay as they are, though they look like ASCII.
using KeptCharacters = std::function<bool(char32_t)>;

// The plain form of what `text` opens with, and how many of its bytes that replaces.
std::pair<std::string, std::size_t> fold_first(std::string_view text, const KeptCharacters& is_kept) {
  // Some programs on Windows end a line with two returns.
  if (text.starts_with('\r')) return {text.starts_with("\r\n") || text.starts_with("\r\r") ? "" : "\n", 1};
  // Output that was captured from a terminal holds colours such as ESC [ 1 ; 3 1 m.
  if (const auto end = text.find_first_not_of("0123456789;?", 2); text.starts_with("\x1B[") && end != text.npos)
    return {"", end + 1};
  const auto [code, length] = first_character(text);
  if (length == 0) return {{text[0] == '\xA0' ? ' ' : text[0]}, 1};  // the no-break space of Windows-1252
  if (length > 1 && is_kept(code)) return {std::string(text.substr(0, length)), length};
  if (code >= U'！' && code <= U'～') return {{static_cast<char>(code - U'！' + '!')}, length};
  for (const LookAlike& row : kLookAlikes) {
    if (code >= row.first && code <= row.last) return {std::string(row.ascii), length};
  }
  if (code == '\a' || code == '\b') return {"", length};
  if (code < ' ') throw InputError(fmt::format("this is not text: it holds the byte 0x{:02x}", std::uint32_t{code}));
  return {std::string(text.substr(0, length)), length};
}

ByteWindow folded(ByteWindow text, const KeptCharacters& is_kept) {
  return ByteWindow([text = std::move(text), is_kept](char* const into, std::size_t room) mutable {
    constexpr std::size_t kLongestFold = 32, kMostDropped = 1 << 16;
    char* out = into;
    // Only an empty result waits for more input, so that a slow pipe is read as it comes.
    for (std::size_t dropped = 0; out + kLongestFold <= into + room && (out == into || !text.peek(0).empty());) {
      const std::string_view ahead = text.peek();
      if (ahead.empty()) break;
      const std::size_t run = unchanged_length(ahead.substr(0, into + room - out));
      out = std::copy_n(ahead.data(), run, out);
      text.skip(run);
      if (run > 0) continue;
      const auto [plain, length] = fold_first(text.peek(kLongestFold).substr(0, kLongestFold), is_kept);
      out = std::copy(plain.begin(), plain.end(), out);
      text.skip(length);
      if (out == into && ++dropped > kMostDropped)
        throw InputError("this is not text: it goes on and on with nothing to see");
    }
    return static_cast<std::size_t>(out - into);
  });
}

ByteWindow decoded(ByteWindow input, const KeptCharacters& is_kept) {
  constexpr std::size_t kHead = 512;
  // A pipe that has brought whole lines of ASCII is not waited on for more.
  if (input.peek().ends_with('\n') && unchanged_length(input.peek()) == input.peek().size())
    return folded(std::move(input), is_kept);
  if (input.opens_with("PK\3\4") || input.opens_with("\xD0\xCF\x11\xE0")) throw InputError(std::string(kNoPlainText));
  if (input.opens_with("\x1F\x8B")) throw InputError("this is compressed with gzip; unpack it first");
  const char* const encoding = wide_encoding_of(input.peek(kHead).substr(0, kHead));
  if (encoding == nullptr) return folded(std::move(input), is_kept);
  const auto converter = std::make_shared<Utf8Converter>(std::move(input), encoding);
  return folded(ByteWindow([converter](char* into, std::size_t room) { return converter->read(into, room); }), is_kept);
}

}  // namespace

ByteWindow plain_text(ByteWindow input, const Board& board) {
  std::set<char32_t> in_names;
  for (Square vertex = 0; board.is_graph() && vertex < board.cells(); ++vertex) {
    for (std::string_view name = board.vertex_names()[vertex]; !name.empty();) {
      const auto [code, length] = first_character(name);
      if (length > 1) in_names.insert(code);
      name.remove_prefix(std::max<std::size_t>(length, 1));
    }
  }
  return decoded(std::move(input), [in_names](char32_t code) { return in_names.contains(code); });
}

ByteWindow text_with_names(ByteWindow input) {
  return decoded(std::move(input), [](char32_t code) {
    constexpr std::u32string_view kNoPartOfNames =
        U"\u00A0\u00AD\u200E\u200F\u2028\u2029\u202F\u2060\u3000\uFEFF“”„、，；";
    return (code < 0x2000 || code > 0x200B) && kNoPartOfNames.find(code) == kNoPartOfNames.npos;
  });
}

std::optional<std::string_view> next_line(ByteWindow& text, std::size_t line, std::size_t longest) {
  for (std::size_t searched = 0; searched <= longest;) {
    const std::string_view ahead = text.peek(searched + 1);
    if (ahead.empty()) return std::nullopt;
    const std::size_t end = ahead.find('\n', searched);
    if (end != std::string_view::npos || ahead.size() == searched) {
      text.skip(std::min(end, ahead.size() - 1) + 1);
      return ahead.substr(0, end);
    }
    searched = ahead.size();
  }
  throw InputError(fmt::format("line {} is over {} MB long; are its line ends missing?", line, longest >> 20));
}

void refuse_line(std::size_t line, std::string_view why) { throw InputError(fmt::format("line {}: {}", line, why)); }

}  // namespace ktour
