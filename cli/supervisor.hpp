#pragma once

#include <atomic>
#include <thread>

#include "cli/options.hpp"
#include "cli/progress.hpp"

namespace ktour::cli {

// Watches over a command from a thread of its own: signals, the time limit and the progress display.
class Supervisor {
 public:
  // A command that has no work to save is ended by force if it is slow to stop, as when stdout is blocked.
  explicit Supervisor(const Options& options);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  const Control& control() const { return control_; }

 private:
  double seconds() const { return stopwatch_.seconds(); }
  void watch(const std::stop_token& finished);

  Stopwatch stopwatch_;
  std::optional<double> time_limit_;
  bool shows_progress_;
  std::atomic<bool> has_work_to_save_ = false;
  ProgressDisplay display_;
  Control control_;
  std::jthread watcher_;
};

// "stopped by SIGINT", "stopped at the time limit".
std::string stop_reason();

}  // namespace ktour::cli
