// Finds the hashes that come twice, among any number of them. Tours whose hashes differ are distinct, so only the
// others need to be compared whole.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/base.hpp"
#include "check/chunk_store.hpp"

namespace ktour {

// Hashes are dealt into parts by their highest bits. If the disk has no room for all parts, the hashes are given
// several times, and each round keeps some of the parts.
class HashScreen {
 public:
  static constexpr int kPartBits = 6, kSuspectBits = 22;
  static constexpr std::size_t kParts = 1 << kPartBits;

  // One thread's hashes that are not stored yet, by part.
  using HashBuffers = std::array<ChunkStore::Chunk, kParts>;

  // It takes about `memory` bytes, on the threads of the caller's arena.
  explicit HashScreen(std::uint64_t memory);

  // Before the first is added: keeps the temporary file for so many hashes within `bytes`, or as near as it can.
  // Returns the number of rounds.
  std::size_t fit(std::uint64_t hashes, std::uint64_t bytes);

  // Threads may call these two in parallel, each with its own buffers. Hashes are evenly spread, and not 0. After the
  // last round none is kept.
  void add(HashBuffers& buffers, std::uint64_t hash) {
    const std::size_t part = hash >> (64 - kPartBits);
    if (part - first_part_ >= parts_in_round_) return;
    ChunkStore::Chunk& chunk = buffers[part];
    if (chunk.size() + ChunkStore::kOwnWords >= chunk.capacity()) make_room(part, chunk);
    __builtin_prefetch(&chunk.emplace_back(hash) + 16, 1);
  }
  void flush(HashBuffers& buffers);

  // Call it once all buffers are flushed.
  void end_round(const Control& control);
  bool is_done() const { return first_part_ >= kParts; }

  // True for every hash that came twice, and for few others.
  bool suspects(std::uint64_t hash) const { return has_suspects() && suspects_[hash >> (64 - kSuspectBits)]; }
  bool has_suspects() const { return !suspects_.empty(); }

 private:
  void make_room(std::size_t part, ChunkStore::Chunk& chunk);
  void search(std::size_t part, RawArray<std::uint64_t>& room, const Control& control);
  void suspect(std::uint64_t hash);

  std::uint64_t memory_, bytes_for_thread_;
  std::size_t first_part_ = 0, parts_in_round_ = kParts;
  std::optional<ChunkStore> store_;
  std::mutex mutex_;
  std::vector<bool> suspects_;  // by the highest bits of a hash
};

}  // namespace ktour
