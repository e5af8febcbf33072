#include "import/npy_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "import/lexer.hpp"

namespace ktour {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

// What follows the key and its colon in the header's dictionary.
std::string_view field(std::string_view header, std::string_view key) {
  const std::size_t at = header.find_first_not_of(" :'\"", std::min(header.rfind(key), header.size()) + key.size());
  if (at == std::string_view::npos) refuse_array(fmt::format("has no '{}' in its header", key));
  return header.substr(at);
}

NpyHeader parse_dictionary(std::string_view text) {
  const std::string_view type = field(text, "descr");
  const bool is_plain = type.size() >= 4 && is_one_of(type[0], "<>|=");
  NpyHeader header{std::string(type.substr(0, type.find('\''))), is_plain ? type[1] : 'V'};
  if (is_one_of(header.kind, "uif") && is_one_of(type[2], header.kind == 'f' ? "48" : "1248") && !is_digit(type[3]))
    header.item_size = type[2] - '0';
  header.is_big_endian = type[0] == '>';

  std::string_view shape = field(text, "shape");
  shape = shape.substr(0, shape.find(')'));
  header.values = 1;
  for (std::size_t at = 0; (at = shape.find_first_of("0123456789", at)) != std::string_view::npos;) {
    std::uint64_t length = 0;
    const auto [end, error] = std::from_chars(&shape[at], shape.data() + shape.size(), length);
    if (error != std::errc() || __builtin_mul_overflow(header.values, length, &header.values) ||
        header.values >> 60 != 0)
      refuse_array("has a damaged header");
    if (length != 1) header.shape.push_back(length);
    at = end - shape.data();
  }
  if (header.shape.empty()) header.shape = {1};
  header.is_fortran_order = header.shape.size() > 1 && !field(text, "fortran_order").starts_with("False");
  return header;
}

}  // namespace

bool is_npy(ByteWindow& input) { return input.opens_with(kMagic); }

void refuse_array(std::string_view why) { throw InputError(fmt::format("the NumPy array {}", why)); }

std::int64_t NpyHeader::value_at(const char* bytes) const {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < item_size; ++i)
    bits |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * (is_big_endian ? item_size - 1 - i : i);
  if (kind == 'f') {
    const double real =
        item_size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
    return real >= 0 && real <= INT32_MAX && real == std::floor(real) ? static_cast<std::int64_t>(real) : -1;
  }
  const bool negative = (kind == 'i' || item_size == 8) && bits >> (8 * item_size - 1) != 0;
  return negative ? -1 : static_cast<std::int64_t>(bits);
}

NpyHeader read_npy_header(ByteWindow& input) {
  constexpr std::size_t kLengthAt = 8, kLongestHeader = 1 << 16;
  std::string_view head = input.peek(kLengthAt + 4);
  if (head.size() < kLengthAt + 4) refuse_array("is cut short");
  const NpyHeader length_type{.item_size = head[kMagic.size()] == 1 ? 2U : 4U};
  const std::size_t begin = kLengthAt + length_type.item_size, length = length_type.value_at(&head[kLengthAt]);
  if (length > kLongestHeader) refuse_array("has a damaged header");
  head = input.peek(begin + length);
  if (head.size() < begin + length) refuse_array("is cut short");
  input.skip(begin + length);
  return parse_dictionary(head.substr(begin, length));
}

ByteWindow in_c_order(ByteWindow input, const NpyHeader& header) {
  const std::size_t bytes = header.values * header.item_size;
  if (input.peek(bytes + 1).size() != bytes) refuse_array("is cut short, or has more bytes than its header says");
  return ByteWindow([input = std::move(input), header, next = std::uint64_t{0}](char* into, std::size_t room) mutable {
    std::size_t given = 0;
    for (; next < header.values && given + header.item_size <= room; ++next, given += header.item_size) {
      std::uint64_t place = 0, rest = next;
      for (auto axis = header.shape.rbegin(); axis != header.shape.rend(); rest /= *axis++)
        place = place * *axis + rest % *axis;
      input.peek().copy(into + given, header.item_size, place * header.item_size);
    }
    return given;
  });
}

}  // namespace ktour
