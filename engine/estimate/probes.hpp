// Counts by chance. A probe is a random experiment whose expected result is the number of tours, so the mean of
// independent probes is an unbiased estimate, and their spread gives its standard error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "base/base.hpp"
#include "board/board.hpp"

namespace ktour {

struct Estimate {
  long double tours = 0;  // a double cannot hold the count of a large board
  long double std_error = 0;
  std::uint64_t probes = 0, successes = 0;
  double effective_probes = 0;  // as many equal probes would weigh as evenly as these
  std::uint32_t members = 0;    // of each probe's population
  std::string_view method;

  // Where a few probes carry most of the sum, their spread says little about those that were not seen.
  bool reliable() const { return effective_probes >= std::clamp(static_cast<double>(probes) / 2, 8.0, 30.0); }
};

// Makes probes by moving a population of partial tours forward together.
class Prober {
 public:
  virtual ~Prober() = default;

  // One probe's result, or nothing if `give_up` says so first. Any thread may call it.
  virtual std::optional<long double> probe(std::uint32_t members, Random& random,
                                           const std::function<bool()>& give_up) const = 0;

  virtual std::uint32_t least_members() const = 0;  // with fewer, the results are too uneven to be of use
  virtual double bytes_per_member() const = 0;
  virtual std::string_view name() const = 0;
};

// The mean of `probes` probes, or of those that end within `seconds`.
Estimate mean_of_probes(const Prober& prober, std::uint32_t members, std::uint64_t seed, std::uint64_t probes,
                        double seconds, const Control& control);

// About `seconds` of probes, by the prober and the size of population that do best in short trials.
Estimate estimate_with(std::span<const Prober* const> probers, std::uint64_t seed, double seconds,
                       const Control& control);

// An estimate from the search's own moves. Beyond a hundred squares or so, estimate_tours in sample/ is far better.
Estimate estimate_count(const Problem& problem, std::uint64_t seed, double seconds, const Control& control);

}  // namespace ktour
