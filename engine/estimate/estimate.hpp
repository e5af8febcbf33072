// Estimates of the number of tours. A probe is a random experiment whose expected result is that number, so the mean of
// independent probes is unbiased, and their spread gives its standard error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

struct Estimate {
  long double tours = 0;  // a double cannot hold the count of a large board
  long double std_error = 0;
  std::uint64_t probes = 0, successes = 0;
  double effective_probes = 0;  // the effective sample size: sum squared over sum of squares
  std::uint32_t particles = 0;  // in each probe
  std::string_view method;

  // If a few probes carry most of the sum, their spread says little about the probes that were not made.
  bool reliable() const { return effective_probes >= std::clamp(static_cast<double>(probes) / 2, 8.0, 30.0); }
};

// A figure that may be too large for a double, cut down to one that still leaves room to calculate.
inline constexpr long double kMostInDouble = 1e300L;
inline double as_double(long double figure) { return static_cast<double>(std::min(figure, kMostInDouble)); }

// From about `seconds` of work, on any board that can be searched. It has no probes if the problem has an obstacle.
Estimate estimate_tours(const Problem& problem, std::uint64_t seed, double seconds, const Control& control);

// The same from the search's own moves alone. It starts sooner, but is far worse beyond a hundred squares or so.
Estimate estimate_by_paths(const Problem& problem, std::uint64_t seed, double seconds, const Control& control);

}  // namespace ktour
