#include "frontier/pool.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

namespace ktour::frontier {
namespace {

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

bool is_mapped(std::size_t bytes) { return bytes >= Pool::kSmallPage; }

std::size_t charge_for(std::size_t bytes) { return is_mapped(bytes) ? round_up(bytes, Pool::kSmallPage) : bytes; }

// Large blocks begin on a huge page, which the system faults in many times faster than 512 small ones.
void* map_block(std::size_t bytes) {
  const std::size_t slack = bytes >= Pool::kHugePage ? Pool::kHugePage : 0;
  void* const mapping = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  if (slack == 0) return mapping;
  const auto address = reinterpret_cast<std::uintptr_t>(mapping);
  const std::size_t lead = round_up(address, slack) - address;
  char* const block = static_cast<char*>(mapping) + lead;
  if (lead > 0) munmap(mapping, lead);
  munmap(block + bytes, slack - lead);
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

}  // namespace

Pool::~Pool() {
  while (!spare_pages_.empty()) release_spare_page();
}

void Pool::release_spare_page() {
  munmap(spare_pages_.back(), page_bytes_);
  spare_pages_.pop_back();
  held_ -= page_bytes_;
}

void* Pool::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  bytes = charge_for(bytes);
  const std::scoped_lock lock(mutex_);
  if (bytes == page_bytes_ && !spare_pages_.empty()) {
    void* const page = spare_pages_.back();
    spare_pages_.pop_back();
    return page;
  }
  while (held_ + bytes > budget_ && !spare_pages_.empty()) release_spare_page();
  if (held_ + bytes > budget_) throw OutOfRoom();
  void* const block = is_mapped(bytes) ? map_block(bytes) : std::malloc(std::max<std::size_t>(bytes, 1));
  if (block == nullptr) throw OutOfRoom();
  held_ += bytes;
  return block;
}

void Pool::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  bytes = charge_for(bytes);
  const std::scoped_lock lock(mutex_);
  if (bytes == page_bytes_) {
    spare_pages_.push_back(block);
    return;
  }
  held_ -= bytes;
  if (is_mapped(bytes)) {
    munmap(block, bytes);
  } else {
    std::free(block);
  }
}

}  // namespace ktour::frontier
