// Memory for large tables. It is mapped from the system and unmapped when freed, so the process holds only what is in
// use, and it lies on huge pages where it can, which are faster to fault in and to read at random.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <utility>

namespace ktour {

// A block under kSmallPage comes from the heap.
inline constexpr std::size_t kSmallPage = std::size_t{1} << 16, kHugePage = std::size_t{1} << 21;

// Any thread may use it. It throws std::bad_alloc while a few megabytes of address space are still free, since GMP
// aborts if it cannot allocate.
std::pmr::memory_resource& page_memory();

// What a block of this size takes from the system.
std::size_t page_footprint(std::size_t bytes);

// An array that, unlike a vector, does not initialise its elements.
template <class T>
class RawArray {
 public:
  explicit RawArray(std::pmr::memory_resource& memory = page_memory(), std::size_t bytes = 0)
      : memory_(&memory), data_(bytes > 0 ? static_cast<T*>(memory.allocate(bytes)) : nullptr), bytes_(bytes) {}
  RawArray(RawArray&& other) noexcept
      : memory_(other.memory_), data_(std::exchange(other.data_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  RawArray& operator=(RawArray&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~RawArray() {
    if (data_ != nullptr) memory_->deallocate(data_, bytes_);
  }

  T* data() const { return data_; }
  std::size_t size() const { return bytes_ / sizeof(T); }

  // Makes room for at least this many elements. The contents are lost if it has to grow.
  T* room_for(std::size_t elements) {
    if (elements > size()) {
      *this = RawArray(*memory_);  // frees the old block first
      *this = RawArray(*memory_, (elements + elements / 4) * sizeof(T));
    }
    return data_;
  }

 private:
  std::pmr::memory_resource* memory_;
  T* data_;
  std::size_t bytes_;
};

}  // namespace ktour
