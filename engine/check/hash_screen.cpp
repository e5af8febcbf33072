// Half the memory keeps the parts, a quarter the chunks that threads are filling, and a quarter their tables. A part
// that would fill over half of a table is searched in shares, by the middle bits of its hashes.
#include "check/hash_screen.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace ktour {
namespace {

// Spreads the low 32 bits of `bits` over 0 .. range - 1.
std::uint64_t spread_over(std::uint64_t range, std::uint64_t bits) { return (bits & UINT32_MAX) * range >> 32; }

}  // namespace

HashScreen::HashScreen(std::uint64_t memory)
    : memory_(memory),
      bytes_for_thread_(memory / 4 / tbb::this_task_arena::max_concurrency()),
      store_(std::in_place, kParts, memory / 2) {}

std::size_t HashScreen::fit(std::uint64_t hashes, std::uint64_t bytes) {
  const std::uint64_t part_bytes = (hashes / kParts + 1) * sizeof(std::uint64_t);
  parts_in_round_ = std::clamp<std::uint64_t>(memory_ / 2 / part_bytes + bytes / part_bytes, 1, kParts);
  return (kParts + parts_in_round_ - 1) / parts_in_round_;
}

void HashScreen::make_room(std::size_t part, ChunkStore::Chunk& chunk) {
  store_->add(part, chunk);
  chunk.reserve(ChunkStore::chunk_words(bytes_for_thread_ / kParts) + ChunkStore::kOwnWords + 1);
}

void HashScreen::flush(HashBuffers& buffers) {
  for (std::size_t part = 0; part < kParts; ++part) store_->add(part, buffers[part]);
}

void HashScreen::suspect(std::uint64_t hash) {
  const std::lock_guard lock(mutex_);
  suspects_.resize(1 << kSuspectBits);
  suspects_[hash >> (64 - kSuspectBits)] = true;
}

void HashScreen::search(std::size_t part, RawArray<std::uint64_t>& room, const Control& control) {
  // A hash that finds no free slot so near is suspected, which is safe and all but never happens.
  constexpr std::size_t kFarthest = 256, kAhead = 16;
  const std::uint64_t hashes = store_->words_in(part);
  const std::uint64_t slots = std::min({4 * hashes + 1, bytes_for_thread_ / 10 + 1, std::uint64_t{UINT32_MAX}});
  const std::uint64_t shares = (2 * hashes + slots - 1) / slots;
  std::uint64_t* const table = room.room_for(slots + kFarthest);
  for (std::uint64_t share = 0; share < shares; ++share) {
    std::fill_n(table, slots + kFarthest, 0);
    store_->for_each(part, [&](std::span<const std::uint64_t> chunk) {
      control.throw_if_stopped();
      for (std::size_t i = 0; i < chunk.size(); ++i) {
        __builtin_prefetch(table + spread_over(slots, chunk[std::min(i + kAhead, chunk.size() - 1)]), 1);
        const std::uint64_t hash = chunk[i];
        if (spread_over(shares, hash >> (32 - kPartBits)) != share) continue;
        std::uint64_t *slot = table + spread_over(slots, hash), *const last = slot + kFarthest;
        while (*slot != 0 && *slot != hash && slot < last) ++slot;
        if (*slot != 0)
          suspect(hash);
        else
          *slot = hash;
      }
      return true;
    });
  }
}

void HashScreen::end_round(const Control& control) {
  tbb::enumerable_thread_specific<RawArray<std::uint64_t>> tables;
  const std::size_t end = std::min(first_part_ + parts_in_round_, kParts);
  std::size_t done = first_part_;
  tbb::parallel_for(first_part_, end, [&](std::size_t part) {
    search(part, tables.local(), control);
    const std::lock_guard lock(mutex_);
    control.report({.share = static_cast<double>(++done) / kParts, .phase = "looking for repeats"});
  });
  first_part_ = end;
  store_.emplace(kParts, memory_ / 2);
}

}  // namespace ktour
