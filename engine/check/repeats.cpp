// Equal keys have equal hashes, so the keys are dealt into parts by their hash, and each part is searched on its own.
// A first pass over a part marks the low bits of each hash in a bitmap. Only keys whose bit is hit twice can be
// repeats, and the second pass puts just those into a set. If they are more than the memory holds, they are searched in
// shares, by further bits of the hash. Half the memory keeps the parts, a quarter the chunks that threads are filling,
// and a quarter the bitmaps and sets that they search with.
#include "check/repeats.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <mutex>

namespace ktour {
namespace {

constexpr int kMostShareBits = 32 - RepeatFinder::kPartBits, kBitsForEachSplit = 2;
constexpr std::size_t kPlaceWords = 2;

// A part's chunks lie far apart, so the processor finds out too late that they are read in order.
void prefetch_ahead(std::span<const std::uint64_t> chunk, std::size_t at) {
  constexpr std::size_t kWordsAhead = 128;
  __builtin_prefetch(&chunk[std::min(at + kWordsAhead, chunk.size() - 1)]);
}

void merge(Repeats& into, const Repeats& more, std::size_t most_listed) {
  into.count += more.count;
  into.first.insert(into.first.end(), more.first.begin(), more.first.end());
  std::ranges::sort(into.first, {}, &Repeat::place);
  into.first.resize(std::min(into.first.size(), most_listed));
}

// The earliest repeats, each with the number of its key. Keys come in any order, so the original is known only last.
class EarliestRepeats {
 public:
  explicit EarliestRepeats(std::size_t most) : most_(most) {}

  void add(TourPlace place, std::size_t key) {
    ++count_;
    heap_.emplace_back(place, key);
    std::ranges::push_heap(heap_);
    if (heap_.size() <= most_) return;
    std::ranges::pop_heap(heap_);
    heap_.pop_back();
  }

  Repeats resolve(KeySet& set) const {
    Repeats repeats{count_};
    for (const auto& [place, key] : heap_) repeats.first.push_back({place, set.place_of(key)});
    return repeats;
  }

 private:
  std::size_t most_;
  std::uint64_t count_ = 0;
  std::vector<std::pair<TourPlace, std::size_t>> heap_;
};

}  // namespace

RepeatFinder::RepeatFinder(std::size_t key_words, std::uint64_t memory)
    : key_words_(key_words),
      record_words_(key_words + kPlaceWords),
      chunk_words_(ChunkStore::chunk_words(memory / 4 / tbb::this_task_arena::max_concurrency() / kParts)),
      most_keys_(KeySet::capacity(key_words, memory / 5 / tbb::this_task_arena::max_concurrency())),
      store_(kParts, memory / 2) {}

void RepeatFinder::add(KeyBuffers& buffers, KeyWords key, TourPlace place) {
  const std::size_t part = hash_of(key) >> (64 - kPartBits), record = record_words_;
  ChunkStore::Chunk& chunk = buffers[part];
  if (chunk.empty()) chunk.reserve(std::max(chunk_words_, record) + ChunkStore::kOwnWords);
  for (const std::uint64_t word : key) chunk.push_back(word);
  chunk.push_back(place.number);
  chunk.push_back(place.line);
  __builtin_prefetch(chunk.data() + std::min(chunk.size() + 8, chunk.capacity()), 1);
  if (chunk.size() + record <= chunk_words_) return;
  store_.add(part, chunk);
  if (record > chunk_words_) chunk.shrink_to_fit();
}

void RepeatFinder::flush(KeyBuffers& buffers) {
  for (std::size_t part = 0; part < kParts; ++part) store_.add(part, buffers[part]);
}

// A bit for each value of the low bits of a hash: whether several of the part's keys have it.
std::vector<bool> RepeatFinder::shared_hashes(std::size_t part, const Control& control) const {
  constexpr std::uint64_t kBitsForEachKey = 32;
  const std::size_t record = record_words_;
  const std::size_t bits =
      std::bit_floor(kBitsForEachKey * std::min<std::uint64_t>(store_.words_in(part) / record + 1, 2 * most_keys_));
  std::vector<bool> hit(bits), shared(bits);
  store_.for_each(part, [&](std::span<const std::uint64_t> chunk) {
    control.throw_if_stopped();
    for (std::size_t at = 0; at < chunk.size(); at += record) {
      prefetch_ahead(chunk, at);
      const std::size_t bit = hash_of(chunk.subspan(at, key_words_)) & (bits - 1);
      if (hit[bit]) shared[bit] = true;
      hit[bit] = true;
    }
    return true;
  });
  return shared;
}

Repeats RepeatFinder::search(Share share, const std::vector<bool>& shared, std::size_t most_listed,
                             const Control& control) const {
  const std::size_t record = record_words_;
  {
    KeySet set;
    EarliestRepeats earliest(most_listed);
    const auto has_room = [&] { return set.size() <= most_keys_ || share.bits >= kMostShareBits; };
    store_.for_each(share.part, [&](std::span<const std::uint64_t> chunk) {
      control.throw_if_stopped();
      for (std::size_t at = 0; at < chunk.size(); at += record) {
        prefetch_ahead(chunk, at);
        const KeyWords words = chunk.subspan(at, key_words_);
        const std::uint64_t hash = hash_of(words);
        if (!shared[hash & (shared.size() - 1)] || (hash >> 32 & ((std::uint64_t{1} << share.bits) - 1)) != share.value)
          continue;
        TourPlace place{chunk[at + key_words_], chunk[at + key_words_ + 1]};
        const std::size_t known = set.size(), key = set.insert(words, scramble(hash), place);
        if (!has_room()) return false;
        if (key == known) continue;
        if (place < set.place_of(key)) std::swap(place, set.place_of(key));
        earliest.add(place, key);
      }
      return true;
    });
    if (has_room()) return earliest.resolve(set);
  }
  Repeats repeats;
  for (std::uint64_t next = 0; next < 1 << kBitsForEachSplit; ++next) {
    const Share smaller{share.part, share.bits + kBitsForEachSplit, share.value | next << share.bits};
    merge(repeats, search(smaller, shared, most_listed, control), most_listed);
  }
  return repeats;
}

Repeats RepeatFinder::find(std::size_t most_listed, const Control& control) const {
  Repeats all;
  std::mutex mutex;
  std::size_t done = 0;
  tbb::parallel_for(std::size_t{0}, kParts, [&](std::size_t part) {
    const Repeats found = search({part}, shared_hashes(part, control), most_listed, control);
    const std::lock_guard lock(mutex);
    merge(all, found, most_listed);
    control.report({.share = static_cast<double>(++done) / kParts, .phase = "looking for repeats"});
  });
  return all;
}

}  // namespace ktour
