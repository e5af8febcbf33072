#pragma once

#include <cstdint>
#include <vector>

#include "base/base.hpp"

namespace ktour {

// One way for a particle to go on.
struct Offspring {
  std::uint32_t particle, choice;
};

// Collects all the particles' offspring with their scores, and draws the next population from them.
class Resampler {
 public:
  static constexpr double kBytesPerParticle = 1024;  // for some twenty offspring, in an array that grows

  void clear() {
    candidates_.clear();
    total_ = 0;
  }
  void add(Offspring offspring, double score) { candidates_.push_back({total_ += score, offspring}); }
  double total() const { return total_; }

  // Calls take(offspring, score) `times` times, by stratified resampling: one random mark in each equal part of the
  // total. Equally spaced marks would not do, since like particles would then all choose alike.
  template <class Take>
  void draw(std::uint32_t times, Random& random, const Take& take) const {
    if (candidates_.empty()) return;
    const double spacing = total_ / times;
    auto candidate = candidates_.begin();
    double before = 0;
    for (std::uint32_t part = 0; part < times; ++part) {
      const double mark = (part + static_cast<double>(random.next() >> 11) * 0x1p-53) * spacing;
      while (candidate->total <= mark && candidate + 1 != candidates_.end()) before = candidate++->total;
      take(candidate->offspring, candidate->total - before);
    }
  }

 private:
  struct ScoredOffspring {
    double total;  // of the scores up to its own
    Offspring offspring;
  };

  std::vector<ScoredOffspring> candidates_;
  double total_ = 0;
};

}  // namespace ktour
