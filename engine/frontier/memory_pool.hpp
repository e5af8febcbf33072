// All the large arrays of a count come from one pool with a budget, which is how the memory cap holds.
//
// Tables are made of pages of one size. A freed page is kept for the next table, since fresh memory costs more to fault
// in than to fill.
#pragma once

#include <cstdint>
#include <mutex>
#include <utility>

#include "base/pages.hpp"

namespace ktour::frontier {

class MemoryPool : public std::pmr::memory_resource {
 public:
  MemoryPool(std::uint64_t budget, std::size_t page_bytes) : budget_(budget), page_bytes_(page_bytes) {}
  ~MemoryPool() override;

  std::uint64_t budget() const { return budget_; }
  std::size_t page_bytes() const { return page_bytes_; }

 private:
  // Throws std::bad_alloc if the budget or the system has no more.
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  void release_spare_page();

  std::uint64_t budget_;
  std::size_t page_bytes_;
  std::mutex mutex_;
  std::uint64_t held_ = 0;      // spare pages included
  void* spare_page_ = nullptr;  // each holds the address of the next, so that freeing a page allocates nothing
};

}  // namespace ktour::frontier
