#include "sample/half_patterns.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace ktour::sampling {
namespace {

// For each code (a digit for each counter, the first lowest): the sum of its digits, each times worth(its counter).
template <typename Worth>
std::vector<int> digit_sums(const std::vector<OpenCounter>& counters, Worth worth) {
  std::vector<int> sums{0};
  for (const OpenCounter& counter : counters) {
    const std::size_t lower = sums.size();
    const int unit = worth(counter.counter);
    sums.resize(lower * counter.range.values());
    for (std::size_t code = lower; code < sums.size(); ++code) sums[code] = sums[code - lower] + unit;
  }
  return sums;
}

// What raising `counter` by one adds to a code of `counters`; 0 if it is not among them.
int place_value(const std::vector<OpenCounter>& counters, int counter) {
  int value = 1;
  for (const OpenCounter& open : counters) {
    if (open.counter == counter) return value;
    value *= open.range.values();
  }
  return 0;
}

constexpr int kLeavesRange = -1;

// What the touched counters add to the next cut's code, for each combination of their values and each effect.
std::vector<int> touched_parts(const std::vector<Touch>& touches, const std::vector<int>& choice_of_effect,
                               const std::vector<OpenCounter>& next) {
  const std::size_t effects = choice_of_effect.size();
  std::vector<int> parts(effects);
  for (const Touch& touch : touches) {
    const int unit = place_value(next, touch.counter);
    std::vector<int> longer;
    for (int before = touch.before.least; before <= touch.before.most; ++before) {
      for (std::size_t i = 0; i < parts.size(); ++i) {
        const int after = before + touch.gains[choice_of_effect[i % effects]];
        const bool fits = parts[i] != kLeavesRange && touch.after.holds(after);
        longer.push_back(fits ? parts[i] + (after - touch.after.least) * unit : kLeavesRange);
      }
    }
    parts = std::move(longer);
  }
  return parts;
}

}  // namespace

std::vector<int> deal_counters(const DegreeCounters& degrees) {
  constexpr int kUndealt = -1;
  std::vector<int> half(degrees.counters, kUndealt);
  for (const SweepCut& cut : degrees.cuts) {
    std::array<int, 2> open{};
    for (const OpenCounter& counter : cut.open) {
      if (half[counter.counter] != kUndealt) ++open[half[counter.counter]];
    }
    for (const OpenCounter& counter : cut.open) {
      if (half[counter.counter] == kUndealt) ++open[half[counter.counter] = open[0] < open[1] ? 0 : 1];
    }
  }
  std::ranges::replace(half, kUndealt, 0);
  return half;
}

HalfPatterns::HalfPatterns(std::vector<OpenCounter> counters) : counters_(std::move(counters)) {
  const std::vector<int> sums = digit_sums(counters_, [](int) { return 1; });
  first_with_sum_.resize(sums.back() + 2);
  for (const int sum : sums) ++first_with_sum_[sum + 1];
  std::partial_sum(first_with_sum_.begin(), first_with_sum_.end(), first_with_sum_.begin());
  std::vector<std::uint32_t> next = first_with_sum_;
  code_of_.resize(sums.size());
  number_of_.resize(sums.size());
  for (std::uint32_t code = 0; code < sums.size(); ++code) code_of_[number_of_[code] = next[sums[code]]++] = code;
}

std::uint32_t HalfPatterns::first_with(int sum) const { return first_with_sum_[std::clamp(sum, 0, most_sum() + 1)]; }

std::vector<int> effects_of(const std::vector<Touch>& touches, int choices) {
  std::map<std::vector<int>, int> known;
  std::vector<int> effects;
  for (int choice = 0; choice < choices; ++choice) {
    std::vector<int> gains(touches.size());
    std::ranges::transform(touches, gains.begin(), [&](const Touch& touch) { return touch.gains[choice]; });
    effects.push_back(known.try_emplace(gains, known.size()).first->second);
  }
  return effects;
}

HalfLinks::HalfLinks(const HalfPatterns& from, const HalfPatterns& to, const std::vector<Touch>& touches, int choices)
    : effect_of_(effects_of(touches, choices)) {
  effects_ = std::ranges::max(effect_of_) + 1;
  std::vector<int> choice_of_effect(effects_);
  for (int choice = 0; choice < choices; ++choice) choice_of_effect[effect_of_[choice]] = choice;

  // The next code is a part from the untouched counters, whatever the effect, plus a part from the touched ones.
  std::vector<OpenCounter> touched(touches.size());
  std::ranges::transform(touches, touched.begin(), [](const Touch& t) { return OpenCounter{t.counter, t.before}; });
  const auto in_touched_code = [&](int counter) { return place_value(touched, counter); };
  const auto if_kept = [&](int counter) {
    return in_touched_code(counter) > 0 ? 0 : place_value(to.counters_, counter);
  };
  const std::vector<int> touched_code = digit_sums(from.counters_, in_touched_code);
  const std::vector<int> kept_part = digit_sums(from.counters_, if_kept);
  const std::vector<int> touched_part = touched_parts(touches, choice_of_effect, to.counters_);

  words_ = (choices + 63) / 64;
  choice_sets_.resize(touched_part.size() / effects_ * words_);
  for (std::size_t code = 0; code < touched_part.size() / effects_; ++code) {
    for (int choice = 0; choice < choices; ++choice) {
      const bool is_open = touched_part[code * effects_ + effect_of_[choice]] != kLeavesRange;
      choice_sets_[code * words_ + choice / 64] |= static_cast<std::uint64_t>(is_open) << (choice % 64);
    }
  }

  links_.reserve(std::size_t{from.size()} * effects_);
  choice_set_of_.reserve(from.size());
  for (const std::uint32_t code : from.code_of_) {
    choice_set_of_.push_back(touched_code[code] * words_);
    for (int effect = 0; effect < effects_; ++effect) {
      const int part = touched_part[touched_code[code] * effects_ + effect];
      links_.push_back(part == kLeavesRange ? kNowhere : to.number_of_[kept_part[code] + part]);
    }
  }
}

}  // namespace ktour::sampling
