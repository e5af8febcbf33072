#include "frontier/memory_pool.hpp"

#include <algorithm>
#include <new>

namespace ktour::frontier {
namespace {

void*& next_spare(void* page) { return *static_cast<void**>(page); }

}  // namespace

MemoryPool::~MemoryPool() {
  while (spare_page_ != nullptr) release_spare_page();
}

void MemoryPool::release_spare_page() {
  page_memory().deallocate(std::exchange(spare_page_, next_spare(spare_page_)), page_bytes_);
  held_ -= page_bytes_;
}

void* MemoryPool::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  bytes = page_footprint(bytes);
  const std::scoped_lock lock(mutex_);
  void* block = spare_page_;
  if (bytes == page_bytes_ && block != nullptr) {
    spare_page_ = next_spare(block);
  } else {
    while (held_ + bytes > budget_ && spare_page_ != nullptr) release_spare_page();
    if (held_ + bytes > budget_) throw std::bad_alloc();
    block = page_memory().allocate(bytes);
    held_ += bytes;
  }
  return block;
}

void MemoryPool::do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) {
  bytes = page_footprint(bytes);
  const std::scoped_lock lock(mutex_);
  if (bytes == page_bytes_) {
    next_spare(block) = spare_page_;
    spare_page_ = block;
  } else {
    held_ -= bytes;
    page_memory().deallocate(block, bytes);
  }
}

}  // namespace ktour::frontier
