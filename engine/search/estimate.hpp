#pragma once

#include <cstdint>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

struct Estimate {
  long double tours = 0;  // a double cannot hold the count of a large board
  long double std_error = 0;
  std::uint64_t probes = 0, successes = 0;

  // Whether enough probes found a tour for the error to mean something.
  bool reliable() const { return successes >= 30; }
};

// An unbiased estimate of the number of tours, from about `seconds` of work.
Estimate estimate_count(const Problem& problem, std::uint64_t seed, double seconds, const Control& control);

}  // namespace ktour
