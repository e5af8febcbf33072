#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/base.hpp"
#include "check/chunk_store.hpp"
#include "check/key_set.hpp"

namespace ktour {

struct Repeat {
  TourPlace place, original;
};

struct Repeats {
  std::uint64_t count = 0;
  std::vector<Repeat> first;  // in the order of their places
};

// Finds equal keys exactly, among any number of them, in about `memory` bytes.
class RepeatFinder {
 public:
  static constexpr int kPartBits = 6;
  static constexpr std::size_t kParts = 1 << kPartBits;

  // One thread's keys that are not stored yet, by part.
  using KeyBuffers = std::array<ChunkStore::Chunk, kParts>;

  RepeatFinder(std::size_t key_words, std::uint64_t memory);

  // Threads may call these two in parallel, each with its own buffers.
  void add(KeyBuffers& buffers, KeyWords key, TourPlace place);
  void flush(KeyBuffers& buffers);

  // Call it once all buffers are flushed.
  Repeats find(std::size_t most_listed, const Control& control) const;

 private:
  // The keys of a part whose hashes have `value` in the lowest `bits` of their upper half.
  struct Share {
    std::size_t part;
    int bits = 0;
    std::uint64_t value = 0;
  };

  std::vector<bool> shared_hashes(std::size_t part, const Control& control) const;
  Repeats search(Share share, const std::vector<bool>& shared, std::size_t most_listed, const Control& control) const;

  std::size_t key_words_, record_words_, chunk_words_, most_keys_;
  ChunkStore store_;
};

}  // namespace ktour
