#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/machine.hpp"
#include "ktour/errors.hpp"

namespace ktour {

// How much a message matters. The program shows details with --verbose, and hides notes with --quiet.
enum class Level { detail, note, warning, error };

struct Progress {
  std::optional<double> share;         // of the whole job, from 0 to 1, where it is known
  std::optional<std::uint64_t> tours;  // so far, where the job goes tour by tour
  std::string phase;                   // a few words, where the job has several parts
};

// A caller's hold on a long job. Jobs run in the caller's oneTBB arena, which sets their number of threads.
struct Control {
  const std::atomic<bool>* stop = nullptr;           // cheap to poll; jobs do so many times a second
  std::function<void(const Progress&)> on_progress;  // called from any thread, but from one at a time
  std::uint64_t memory = UINT64_MAX;                 // the cap on memory_in_use()
  std::uint64_t host_bytes = 0;                      // what a program that calls the library held before the call
  std::function<void(Level, std::string_view)> on_message;
  // Set while the job has work that a stop would save. At other times, ending the process loses nothing.
  std::atomic<bool>* has_work_to_save = nullptr;

  // The process's resident bytes, less the host's.
  std::uint64_t memory_in_use() const { return std::max(resident_bytes(), host_bytes) - host_bytes; }
  // The same stop and cap, for a part of the job that reports nothing.
  Control quiet() const { return {stop, {}, memory, host_bytes}; }

  bool stop_requested() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
  void throw_if_stopped() const {
    if (stop_requested()) throw Stopped();
  }
  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }

  template <class... Args>
  void say(Level level, fmt::format_string<Args...> format, Args&&... args) const {
    if (on_message) on_message(level, fmt::format(format, std::forward<Args>(args)...));
  }
};

}  // namespace ktour
