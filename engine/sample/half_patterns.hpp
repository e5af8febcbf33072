// Numbering the patterns of a cut without a hash table.
//
// The counters are dealt into two halves, each small enough to list all its patterns. A half's patterns are numbered in
// order of their sums, so those that complete a given pattern of the other half have consecutive numbers. A choice acts
// on each half separately, which takes two look-ups in small tables.
#pragma once

#include <cstdint>
#include <vector>

#include "sample/degree_counters.hpp"

namespace ktour::sampling {

// Which half each counter belongs to, 0 or 1, so that the two are about equal at every cut.
std::vector<int> deal_counters(const DegreeCounters& degrees);

// The patterns of one half at one cut.
class HalfPatterns {
 public:
  HalfPatterns() = default;
  // `counters` are those of the cut that lie in this half.
  explicit HalfPatterns(std::vector<OpenCounter> counters);

  std::uint32_t size() const { return static_cast<std::uint32_t>(code_of_.size()); }
  int most_sum() const { return static_cast<int>(first_with_sum_.size()) - 2; }
  // The first pattern whose counters lie, in all, `sum` or more above their least values. `sum` may be out of range.
  std::uint32_t first_with(int sum) const;

 private:
  friend class HalfLinks;
  std::vector<OpenCounter> counters_;
  std::vector<std::uint32_t> first_with_sum_;
  std::vector<std::uint32_t> code_of_, number_of_;  // a code has a digit for each counter, the first lowest
};

// Where one level's choices take one half's patterns. Choices that do the same to the half are one effect.
class HalfLinks {
 public:
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  HalfLinks() = default;
  // `touches` are those of the level that lie in this half.
  HalfLinks(const HalfPatterns& from, const HalfPatterns& to, const std::vector<Touch>& touches, int choices);

  int effects() const { return effects_; }
  int effect_of(int choice) const { return effect_of_[choice]; }
  // By effect: the pattern at the next cut, or kNowhere if a counter leaves its range.
  const std::uint32_t* from(std::uint32_t pattern) const { return &links_[std::size_t{pattern} * effects_]; }
  std::uint32_t after(std::uint32_t pattern, int choice) const { return from(pattern)[effect_of(choice)]; }

  // The choices that lead somewhere, a bit for each, in words() words.
  const std::uint64_t* open_choices(std::uint32_t pattern) const { return &choice_sets_[choice_set_of_[pattern]]; }
  int words() const { return words_; }

  void prefetch(std::uint32_t pattern) const {
    __builtin_prefetch(from(pattern));
    __builtin_prefetch(from(pattern) + effects_ - 1);
    __builtin_prefetch(&choice_set_of_[pattern]);
  }

 private:
  int effects_ = 0, words_ = 0;
  std::vector<int> effect_of_;
  std::vector<std::uint32_t> links_, choice_set_of_;
  std::vector<std::uint64_t> choice_sets_;  // one for each pattern of the touched counters
};

// The effect of each choice, numbered from 0. Choices with the same gains have the same effect.
std::vector<int> effects_of(const std::vector<Touch>& touches, int choices);

}  // namespace ktour::sampling
