#include "estimate/probes.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <mutex>

#include "estimate/path_prober.hpp"

namespace ktour {
namespace {

constexpr double kProbesWanted = 200;  // enough for their mean to be normal; more would only shrink the populations
constexpr double kLeastProbesPerThread = 8, kMostMembers = 1 << 15, kMostGrowth = 8;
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

// A large population makes a probe less lopsided at no loss, so it is as large as the time and the memory allow.
std::uint32_t members_for(const Prober& prober, std::uint64_t seed, double seconds, const Control& control) {
  const int threads = tbb::this_task_arena::max_concurrency();
  const double probe_seconds = seconds / std::max(kLeastProbesPerThread, kProbesWanted / threads);
  const double most =
      std::clamp(static_cast<double>(control.memory) / 2 / threads / prober.bytes_per_member(), 1.0, kMostMembers);
  double members = std::min<double>(prober.least_members(), most);
  for (double growth = kMostGrowth; growth >= 2 && members < most; members = std::min(most, members * growth)) {
    const Stopwatch watch;
    mean_of_probes(prober, static_cast<std::uint32_t>(members), seed, threads, probe_seconds, control);
    growth = std::clamp(probe_seconds / watch.seconds(), 1.0, kMostGrowth);
  }
  return static_cast<std::uint32_t>(members);
}

}  // namespace

Estimate mean_of_probes(const Prober& prober, std::uint32_t members, std::uint64_t seed, std::uint64_t probes,
                        double seconds, const Control& control) {
  const Stopwatch watch;
  const std::function<bool()> give_up = [&] { return control.stop_requested() || watch.seconds() > seconds; };
  std::atomic<std::uint64_t> begun = 0;
  std::mutex mutex;
  Moments moments;
  tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int /*thread*/) {
    for (std::uint64_t index = begun++; index < probes && !give_up(); index = begun++) {
      Random random(seed, index);
      const std::optional<long double> result = prober.probe(members, random, give_up);
      const std::lock_guard lock(mutex);
      if (result) moments.add(*result);
      control.report({std::min(1.0, watch.seconds() / seconds), {}, "estimating"});
    }
  });
  control.throw_if_stopped();
  Estimate estimate = moments.estimate();
  estimate.members = members;
  estimate.method = prober.name();
  return estimate;
}

// The trials have a seed of their own and are not counted: a choice that rests on the results would bias them.
Estimate estimate_with(std::span<const Prober* const> probers, std::uint64_t seed, double seconds,
                       const Control& control) {
  const Stopwatch watch;
  const Control quiet{control.stop, {}, control.memory};
  const Prober* best = nullptr;
  Estimate best_trial;
  for (const Prober* const prober : probers) {
    const std::uint64_t probes = probers.size() > 1 ? UINT64_MAX : 0;
    const Estimate trial = mean_of_probes(*prober, members_for(*prober, ~seed, seconds, quiet), ~seed, probes,
                                          kShareForTrial * seconds, quiet);
    const auto error_of = [](const Estimate& e) { return e.successes > 0 ? e.std_error / e.tours : HUGE_VALL; };
    if (best != nullptr && error_of(trial) >= error_of(best_trial)) continue;
    best = prober;
    best_trial = trial;
  }
  if (best == nullptr) return {};
  return mean_of_probes(*best, best_trial.members, seed, UINT64_MAX, seconds - watch.seconds(), control);
}

Estimate estimate_count(const Problem& problem, std::uint64_t seed, double seconds, const Control& control) {
  if (find_obstacle(problem)) return {};
  const PathProber paths(problem);
  return estimate_with(std::array<const Prober*, 1>{&paths}, seed, seconds, control);
}

}  // namespace ktour
