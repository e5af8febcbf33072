// Probes by sequential Monte Carlo.
//
// A population of partial tours, the particles, grows one step at a time. At each step every particle scores its ways
// to go on, and the next population is drawn from all of these in proportion to their scores. The product of the steps'
// mean scores, corrected for the scores that each finished tour has met, has the number of tours as its expectation.
// Good scores lower the variance; bad ones cannot cause bias. With one particle and equal scores, this is the estimate
// of Knuth's "Estimating the efficiency of backtrack programs" (1975).
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>

#include "estimate/estimate.hpp"

namespace ktour {

class ParticleFilter {
 public:
  virtual ~ParticleFilter() = default;

  // One probe's result, or nothing if `give_up` says so first. Any thread may call it.
  virtual std::optional<long double> probe(std::uint32_t particles, Random& random,
                                           const std::function<bool()>& give_up) const = 0;

  virtual std::uint32_t least_particles() const = 0;  // with fewer, the results are too uneven to be of use
  virtual double bytes_per_particle() const = 0;
  virtual std::string_view name() const = 0;
};

struct ProbeSetup {
  const ParticleFilter* filter = nullptr;
  std::uint32_t particles = 1;
  int threads = 1;
};

// The mean of `probes` probes, or of those that end within `seconds`.
Estimate mean_of_probes(const ProbeSetup& setup, std::uint64_t seed, std::uint64_t probes, double seconds,
                        const Control& control);

// About `seconds` of probes, with the filter and the number of particles that do best in short trials.
Estimate estimate_with(std::initializer_list<const ParticleFilter*> filters, std::uint64_t seed, double seconds,
                       const Control& control);

}  // namespace ktour
