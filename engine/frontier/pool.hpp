// All the memory of a count comes from one pool, which is how the cap holds.
//
// Large blocks are mapped from the system and unmapped again, so what is counted here is what the process holds. Pages,
// the blocks that tables are made of, are kept for the next table: fresh memory costs more to fault in than to fill.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory_resource>
#include <mutex>
#include <utility>
#include <vector>

namespace ktour::frontier {

struct OutOfRoom : std::exception {};

class Pool : public std::pmr::memory_resource {
 public:
  Pool(std::uint64_t budget, std::size_t page_bytes) : budget_(budget), page_bytes_(page_bytes) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() override;

  std::uint64_t budget() const { return budget_; }
  std::size_t page_bytes() const { return page_bytes_; }

  static constexpr std::size_t kSmallPage = std::size_t{1} << 16, kHugePage = std::size_t{1} << 21;

 private:
  // Throws OutOfRoom if the budget or the system has no more.
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  void release_spare_page();

  std::uint64_t budget_;
  std::size_t page_bytes_;
  std::mutex mutex_;
  std::uint64_t held_ = 0;
  std::vector<void*> spare_pages_;
};

// An array from a pool. Unlike a vector, it leaves its elements unset.
template <class T>
class Block {
 public:
  explicit Block(Pool& pool) : pool_(&pool) {}
  Block(Pool& pool, std::size_t bytes) : pool_(&pool), data_(static_cast<T*>(pool.allocate(bytes))), bytes_(bytes) {}
  Block(Block&& other) noexcept : Block(*other.pool_) { *this = std::move(other); }
  Block& operator=(Block&& other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Block() {
    if (data_ != nullptr) pool_->deallocate(data_, bytes_);
  }

  T* data() const { return data_; }
  std::size_t size() const { return bytes_ / sizeof(T); }

  // Room for at least this many elements. What was there may be lost.
  T* room_for(std::size_t elements) {
    if (elements > size()) {
      *this = Block(*pool_);
      *this = Block(*pool_, (elements + elements / 4) * sizeof(T));
    }
    return data_;
  }

 private:
  Pool* pool_;
  T* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace ktour::frontier
