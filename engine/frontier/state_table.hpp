// The states after some step, each with the number of ways to reach it. States of one pattern share a bucket.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "frontier/memory_pool.hpp"
#include "frontier/schedule.hpp"

namespace ktour::frontier {

// A count has as many 32-bit limbs as its bucket needs. Sums of limbs are kept in 64 bits, so nothing ever overflows.
using Limb = std::uint32_t;
inline constexpr int kLimbBits = 32;

// The states of one pattern. Its words are rows of equal length: the ranks in rising order, then limb 0 of every count,
// then limb 1, ... A dense bucket has a count for every rank, zeros included, and so needs no row of ranks.
struct Bucket {
  Pattern pattern;
  std::uint32_t states;
  std::uint32_t limbs : 31, is_dense : 1;
  const std::uint32_t* words;

  std::size_t length() const { return is_dense ? pairings_of(pattern.ends()) : states; }
  const Rank* ranks() const { return is_dense ? nullptr : words; }
  const Limb* limb(std::size_t place) const { return words + (is_dense ? place : place + 1) * length(); }
  std::size_t word_count() const { return length() * (is_dense ? limbs : limbs + 1); }
};

inline constexpr std::uint32_t kMostLimbs = (1U << 31) - 1;

// The buckets that one worker has written.
class alignas(64) TablePart {
 public:
  explicit TablePart(MemoryPool& pool) : pool_(&pool) {}

  // Where the next bucket's words go, with room for this many.
  std::uint32_t* room_for(std::size_t words) {
    if (words > free_words_) {
      const std::size_t bytes = std::max(pool_->page_bytes(), words * sizeof(std::uint32_t));
      next_word_ = word_pages_.emplace_back(*pool_, bytes).data();
      free_words_ = word_pages_.back().size();
    }
    return next_word_;
  }

  // The same, for a bucket of which some words are written already. Those are moved along if need be.
  std::uint32_t* more_room(std::size_t written, std::size_t more) {
    const std::uint32_t* const before = next_word_;
    if (room_for(written + more) != before) std::copy_n(before, written, next_word_);
    return next_word_;
  }

  // Adds the bucket whose words were written where room_for or more_room said.
  void add(Pattern pattern, std::uint32_t states, std::uint32_t limbs, bool is_dense = false) {
    const Bucket bucket{pattern, states, limbs & kMostLimbs, is_dense, next_word_};
    assert(bucket.word_count() <= free_words_);
    add_head(bucket);
    next_word_ += bucket.word_count();
    free_words_ -= bucket.word_count();
    bytes_ += bucket.word_count() * sizeof(std::uint32_t);
  }

  // Adds a bucket without its words.
  void add_head(const Bucket& bucket) {
    if (buckets_ == bucket_pages_.size() * (pool_->page_bytes() / sizeof(Bucket))) {
      next_bucket_ = bucket_pages_.emplace_back(*pool_, pool_->page_bytes()).data();
    }
    *next_bucket_++ = bucket;
    ++buckets_;
    states_ += bucket.states;
    bytes_ += sizeof(Bucket);
  }

  template <class Visit>
  void for_each_bucket(const Visit& visit) const {
    std::size_t left = buckets_;
    for (const RawArray<Bucket>& page : bucket_pages_) {
      for (const Bucket& bucket : std::span(page.data(), std::min(left, page.size()))) visit(bucket);
      left -= std::min(left, page.size());
    }
  }

  std::uint64_t buckets() const { return buckets_; }
  std::uint64_t states() const { return states_; }
  std::uint64_t bytes() const { return bytes_; }

 private:
  MemoryPool* pool_;
  std::vector<RawArray<std::uint32_t>> word_pages_;
  std::vector<RawArray<Bucket>> bucket_pages_;
  std::uint32_t* next_word_ = nullptr;
  Bucket* next_bucket_ = nullptr;
  std::size_t free_words_ = 0;
  std::uint64_t buckets_ = 0, states_ = 0, bytes_ = 0;
};

struct StateTable {
  StateTable(MemoryPool& pool, int workers) {
    for (int worker = 0; worker < workers; ++worker) parts.emplace_back(pool);
  }

  std::uint64_t buckets() const { return sum_of(&TablePart::buckets); }
  std::uint64_t states() const { return sum_of(&TablePart::states); }
  double bytes() const { return static_cast<double>(sum_of(&TablePart::bytes)); }

  std::vector<TablePart> parts;  // each was written by one worker

 private:
  std::uint64_t sum_of(std::uint64_t (TablePart::*figure)() const) const {
    std::uint64_t sum = 0;
    for (const TablePart& part : parts) sum += (part.*figure)();
    return sum;
  }
};

using SharedTable = std::shared_ptr<StateTable>;

}  // namespace ktour::frontier
