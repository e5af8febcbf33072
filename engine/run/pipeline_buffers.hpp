// The memory in which blocks of tours are encoded.
#pragma once

#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "run/manifest.hpp"
#include "run/sink.hpp"
#include "run/spinning_mutex.hpp"

namespace ktour {

// Some consecutive tours of one quantum: `tours` of them, from tour number `first` of bundle number `bundle` on.
struct OutputRange {
  std::shared_ptr<const std::vector<TourBundle>> bundles;
  std::size_t bundle = 0, first = 0;
  std::uint64_t tours = 0;

  const TourBundle& first_bundle() const { return (*bundles)[bundle]; }

  // Drops the first `count` tours, after calling `visit(bundle, first, size)` for each bundle's share of them.
  template <class Visit>
  void consume(std::uint64_t count, const Visit& visit) {
    for (tours -= count; count > 0;) {
      const TourBundle& from = first_bundle();
      const std::size_t size = std::min<std::uint64_t>(count, from.size - first);
      visit(from, first, size);
      count -= size;
      first += size;
      if (first < from.size) continue;
      ++bundle;
      first = 0;
    }
  }
};

class BlockBuffer {
 public:
  explicit BlockBuffer(const RunSpec& spec);

  static std::size_t tours_per_block(const RunSpec& spec, const Sink& sink);
  static std::uint64_t most_bytes(const RunSpec& spec, const Sink& sink);

  // The result lasts until the next call. `opens_stream` says that no tour comes before these.
  std::string_view encode(std::span<OutputRange> ranges, bool opens_stream);

 private:
  Encoder encoder_;
  bool zstd_;
  std::vector<char> text_;
  std::string frame_;
};

// Lends buffers to any thread. One that comes back after the pool has gone is freed.
class BlockBufferPool : public std::enable_shared_from_this<BlockBufferPool> {
 public:
  std::shared_ptr<BlockBuffer> borrow(const RunSpec& spec);

 private:
  struct SpareBuffer {
    std::unique_ptr<BlockBuffer> buffer;
    std::thread::id last_borrower;
  };

  SpinningMutex mutex_;
  std::vector<SpareBuffer> spare_;  // in the order of their return
  std::size_t made_ = 0;
};

}  // namespace ktour
