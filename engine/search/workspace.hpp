// The scratch memory of the search. A quantum borrows one block while it runs, and cuts its arrays from that.
#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "board/tour_batch.hpp"

namespace ktour::search {

// Cuts arrays from a block, without clearing them. A copy goes on from the same place, and so reuses the same memory.
class Arena {
 public:
  static constexpr std::size_t kSlack = 16 << 10;  // covers the padding of all the arrays in a block

  Arena(std::byte* block, std::size_t size) : next_(block), left_(size) {}

  template <class T>
  T* take(std::size_t count) {
    const std::size_t bytes = count * sizeof(T) + kStagger;
    auto* const array = static_cast<std::byte*>(std::align(kCacheLine, bytes, next_, left_));
    assert(array != nullptr);
    next_ = array + bytes;
    left_ -= bytes;
    return reinterpret_cast<T*>(array);
  }

 private:
  // Arrays that are walked together should not be a power of two apart, or they compete for the same cache sets.
  static constexpr std::size_t kCacheLine = 64, kStagger = 5 * kCacheLine;

  void* next_;
  std::size_t left_;
};

// How large a subtree may be, and the memory that this takes.
struct SubtreeLimits {
  bool keeps_graph = true;  // the tours are read from the graph; their number needs only two levels at a time
  std::uint32_t widest_level = 1 << 18;

  std::uint32_t most_in_graph() const { return 2 * widest_level; }
  std::uint32_t most_tails() const { return widest_level / 2; }

  // For each node of the widest level: 8 bytes for each level's worth of graph, and then 64 to search or 124 to write
  // the tails, which reuse the memory of the search.
  std::size_t workspace_bytes() const {
    return std::size_t{widest_level} * (keeps_graph ? 3 * 8 + 124 : 8 + 64) + Arena::kSlack;
  }
  // The rows of the largest subtree, after those of the small ones that a budget has room for.
  std::size_t tail_bytes() const { return keeps_graph ? std::size_t{most_tails()} * (TourBatch::kLabels + 8) : 0; }
};

// Blocks of one size: as many as were ever in use at once. Pages that are never touched cost nothing.
class WorkspacePool {
 public:
  explicit WorkspacePool(std::size_t bytes_each) : bytes_each_(bytes_each) {}

  // Returns use(arena). Any number of threads may call it at once.
  template <class Use>
  auto lend(const Use& use) {
    Memory block = take();
    auto result = use(Arena(block.get(), bytes_each_));
    const std::scoped_lock lock(mutex_);
    idle_.emplace_back(std::this_thread::get_id(), std::move(block));
    return result;
  }

  void free_idle_blocks() {
    const std::scoped_lock lock(mutex_);
    idle_.clear();
  }

 private:
  using Memory = std::unique_ptr<std::byte[]>;

  // A thread's own last block is likely to be in its core's cache.
  Memory take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return Memory(new std::byte[bytes_each_]);
    for (auto& entry : idle_) {
      if (entry.first == std::this_thread::get_id()) std::swap(entry, idle_.back());
    }
    Memory block = std::move(idle_.back().second);
    idle_.pop_back();
    return block;
  }

  std::size_t bytes_each_;
  std::mutex mutex_;
  std::vector<std::pair<std::thread::id, Memory>> idle_;
};

}  // namespace ktour::search
