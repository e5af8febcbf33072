#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "ktour/errors.hpp"

namespace ktour {

struct Progress {
  std::optional<double> share;         // of the whole job, from 0 to 1, where it is known
  std::optional<std::uint64_t> tours;  // so far, where the job goes tour by tour
  std::string phase;                   // a few words, where the job has several parts
};

// A caller's hold on a long job. Jobs run in the caller's oneTBB arena, which sets their number of threads.
struct Control {
  const std::atomic<bool>* stop = nullptr;           // cheap to poll; jobs do so many times a second
  std::function<void(const Progress&)> on_progress;  // called from any thread, but from one at a time
  std::uint64_t memory = UINT64_MAX;                 // the most bytes that the whole process may use

  bool stop_requested() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
  void throw_if_stopped() const {
    if (stop_requested()) throw Stopped();
  }
  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
};

}  // namespace ktour
