#pragma once

#include <cstdint>
#include <vector>

#include "base/base.hpp"

namespace ktour {

// The ways in which a population's members may go on, each with a score, from which the next population is drawn.
class Candidates {
 public:
  struct Option {
    std::uint32_t member;
    std::uint32_t choice;
  };
  static constexpr double kBytesPerMember = 1024;  // about ten candidates, in an array that grows

  void clear() {
    candidates_.clear();
    total_ = 0;
  }
  void add(Option option, double score) { candidates_.push_back({total_ += score, option}); }
  double total() const { return total_; }

  // Calls take(option, score) `times` times. One random mark in each equal part of the total gives every candidate its
  // due on average, with little noise. Equally spaced marks would not do: like members would all choose alike.
  template <class Take>
  void draw(std::uint32_t times, Random& random, const Take& take) const {
    if (candidates_.empty()) return;
    const double spacing = total_ / times;
    auto candidate = candidates_.begin();
    double before = 0;
    for (std::uint32_t part = 0; part < times; ++part) {
      const double mark = (part + static_cast<double>(random.next() >> 11) * 0x1p-53) * spacing;
      while (candidate->total <= mark && candidate + 1 != candidates_.end()) before = candidate++->total;
      take(candidate->option, candidate->total - before);
    }
  }

 private:
  struct Candidate {
    double total;  // of the scores up to its own
    Option option;
  };

  std::vector<Candidate> candidates_;
  double total_ = 0;
};

}  // namespace ktour
