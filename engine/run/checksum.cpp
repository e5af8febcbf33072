#include "run/checksum.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/base.hpp"

namespace ktour {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string in_hex(std::uint64_t value) { return fmt::format("{:016x}", value); }

std::uint64_t sum_of_pages(std::uint64_t first_page, std::string_view bytes) {
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < bytes.size(); at += kPageBytes) {
    sum += scramble(hash_bytes(bytes.substr(at, kPageBytes)) + first_page++);
  }
  return sum;
}

RunningChecksum::RunningChecksum(std::uint64_t length, std::uint64_t checksum, std::string last_page)
    : pages_(length / kPageBytes), sum_(checksum - sum_of_pages(pages_, last_page)), last_page_(std::move(last_page)) {}

RunningChecksum::Pages RunningChecksum::add_edges(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, kPageBytes - last_page_.size());
  last_page_ += head;
  if (last_page_.size() < kPageBytes) return {};
  sum_ += sum_of_pages(pages_++, last_page_);
  bytes.remove_prefix(head.size());
  const Pages middle{pages_, bytes.substr(0, bytes.size() - bytes.size() % kPageBytes)};
  pages_ += middle.bytes.size() / kPageBytes;
  last_page_ = bytes.substr(middle.bytes.size());
  return middle;
}

void RunningChecksum::add(std::string_view bytes) {
  const Pages middle = add_edges(bytes);
  sum_ += sum_of_pages(middle.first, middle.bytes);
}

}  // namespace ktour
