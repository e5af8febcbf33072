#include "base/pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace ktour {
namespace {

constexpr std::size_t kAddressSpaceKeptFree = std::size_t{4} << 20;

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

char* map(std::size_t bytes) {
  void* const mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(mapping);
}

class PageMemory final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
    if (bytes < kSmallPage) return ::operator new(bytes);
    bytes = page_footprint(bytes);
    munmap(map(bytes + kAddressSpaceKeptFree), bytes + kAddressSpaceKeptFree);
    if (bytes < kHugePage) return map(bytes);

    // Maps one huge page too many, and trims both ends to align the block.
    char* const mapping = map(bytes + kHugePage);
    const auto address = reinterpret_cast<std::uintptr_t>(mapping);
    const std::size_t lead = round_up(address, kHugePage) - address;
    if (lead > 0) munmap(mapping, lead);
    munmap(mapping + lead + bytes, kHugePage - lead);
    madvise(mapping + lead, bytes, MADV_HUGEPAGE);  // only a hint, which may fail
    return mapping + lead;
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) override {
    if (bytes < kSmallPage) return ::operator delete(block);
    munmap(block, page_footprint(bytes));
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource& page_memory() {
  static PageMemory memory;
  return memory;
}

std::size_t page_footprint(std::size_t bytes) { return bytes < kSmallPage ? bytes : round_up(bytes, kSmallPage); }

}  // namespace ktour
