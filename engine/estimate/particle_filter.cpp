#include "estimate/particle_filter.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <mutex>

#include "base/headroom.hpp"

namespace ktour {
namespace {

constexpr double kProbesWanted = 200;  // enough for their mean to be normal; more would only shrink the populations
constexpr double kLeastProbesPerThread = 8, kMostParticles = 1 << 15, kMostGrowth = 8;
constexpr double kShareForTrial = 0.1;
constexpr long double kRoundingError = 1e-12L;

// Welford's running mean, which does not lose a small variance beside a large mean.
class Moments {
 public:
  void add(long double result) {
    const long double surprise = result - mean_;
    mean_ += surprise / static_cast<long double>(++count_);
    squared_deviations_ += surprise * (result - mean_);
    successes_ += result > 0 ? 1 : 0;
  }

  Estimate estimate() const {
    Estimate estimate{mean_, mean_, count_, successes_};
    if (successes_ == 0) return estimate;
    const auto count = static_cast<long double>(count_);
    if (count_ > 1) estimate.std_error = std::sqrt(squared_deviations_ / (count - 1) / count) + mean_ * kRoundingError;
    estimate.effective_probes = static_cast<double>(count / (1 + squared_deviations_ / count / mean_ / mean_));
    return estimate;
  }

 private:
  std::uint64_t count_ = 0, successes_ = 0;
  long double mean_ = 0, squared_deviations_ = 0;
};

// More particles make a probe's results more even at no loss of speed, so it gets as many as time and memory allow. If
// the memory would leave each thread too few, there are fewer threads.
ProbeSetup setup_for(const ParticleFilter& filter, std::uint64_t seed, double seconds, double bytes,
                     const Control& control) {
  const double room = bytes / filter.bytes_per_particle();
  const int threads = threads_within(room, filter.least_particles());
  const double probe_seconds = seconds / std::max(kLeastProbesPerThread, kProbesWanted / threads);
  const double most = std::clamp(room / threads, 1.0, kMostParticles);
  double particles = std::min<double>(filter.least_particles(), most);
  const auto setup = [&] { return ProbeSetup{&filter, static_cast<std::uint32_t>(particles), threads}; };
  for (double growth = kMostGrowth; growth >= 2 && particles < most; particles = std::min(most, particles * growth)) {
    const Stopwatch watch;
    mean_of_probes(setup(), seed, threads, probe_seconds, control);
    growth = std::clamp(probe_seconds / watch.seconds(), 1.0, kMostGrowth);
  }
  return setup();
}

}  // namespace

Estimate mean_of_probes(const ProbeSetup& setup, std::uint64_t seed, std::uint64_t probes, double seconds,
                        const Control& control) {
  const Stopwatch watch;
  const std::function<bool()> give_up = [&] { return control.stop_requested() || watch.seconds() > seconds; };
  std::atomic<std::uint64_t> begun = 0;
  std::mutex mutex;
  Moments moments;
  tbb::parallel_for(0, setup.threads, [&](int /*thread*/) {
    for (std::uint64_t index = begun++; index < probes && !give_up(); index = begun++) {
      Random random(seed, index);
      const std::optional<long double> result = setup.filter->probe(setup.particles, random, give_up);
      const std::lock_guard lock(mutex);
      if (result) moments.add(*result);
      control.report({std::min(1.0, watch.seconds() / seconds), {}, "estimating"});
    }
  });
  control.throw_if_stopped();
  Estimate estimate = moments.estimate();
  estimate.particles = setup.particles;
  estimate.method = setup.filter->name();
  return estimate;
}

// The trials have a seed of their own and are not counted, since a choice that rests on the results would bias them.
Estimate estimate_with(std::initializer_list<const ParticleFilter*> filters, std::uint64_t seed, double seconds,
                       const Control& control) {
  const Stopwatch watch;
  const Control quiet = control.quiet();
  const double bytes = spare_bytes(control) / 2;  // the heap may keep as much again from earlier probes
  ProbeSetup best;
  long double least_error = HUGE_VALL;
  for (const ParticleFilter* const filter : filters) {
    const ProbeSetup setup = setup_for(*filter, ~seed, seconds, bytes, quiet);
    const Estimate trial =
        mean_of_probes(setup, ~seed, filters.size() > 1 ? UINT64_MAX : 0, kShareForTrial * seconds, quiet);
    const long double error = trial.successes > 0 ? trial.std_error / trial.tours : HUGE_VALL;
    if (best.filter != nullptr && error >= least_error) continue;
    best = setup;
    least_error = error;
  }
  return mean_of_probes(best, seed, UINT64_MAX, seconds - watch.seconds(), control);
}

}  // namespace ktour
