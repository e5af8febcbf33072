#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ktour {

// XXH3, 64 bits.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

// Sixteen digits.
std::string in_hex(std::uint64_t value);

// The checksum of a long file is a sum over its pages, so that threads can each add their own in any order.
inline constexpr std::size_t kPageBytes = 1024;

// The sum for bytes that start at page `first_page`. A short last page counts too.
std::uint64_t sum_of_pages(std::uint64_t first_page, std::string_view bytes);

// The same for bytes that come in order, in pieces of any size.
class RunningChecksum {
 public:
  // Whole pages that `add_edges` left for the caller to sum.
  struct Pages {
    std::uint64_t first = 0;
    std::string_view bytes;
  };

  RunningChecksum() = default;
  // Carries on after `length` bytes that have this checksum. `last_page` is their short last page.
  RunningChecksum(std::uint64_t length, std::uint64_t checksum, std::string last_page);

  void add(std::string_view bytes);
  Pages add_edges(std::string_view bytes);

  std::uint64_t length() const { return pages_ * kPageBytes + last_page_.size(); }
  const std::string& last_page() const { return last_page_; }
  std::uint64_t value() const { return sum_ + sum_of_pages(pages_, last_page_); }

 private:
  std::uint64_t pages_ = 0, sum_ = 0;
  std::string last_page_;
};

}  // namespace ktour
