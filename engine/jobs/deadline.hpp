#pragma once

#include <thread>

#include "base/base.hpp"

namespace ktour {

// A stop flag that is set after some seconds, or as soon as an outer one is.
class Deadline {
 public:
  Deadline(double seconds, const std::atomic<bool>* outer)
      : timer_([this, seconds, outer, stopwatch = Stopwatch()](const std::stop_token& finished) {
          while (!finished.stop_requested() && (outer == nullptr || !*outer) && stopwatch.seconds() < seconds) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
          }
          passed_ = true;
        }) {}

  const std::atomic<bool>* flag() const { return &passed_; }
  // A quiet copy of the control that stops at this deadline.
  Control imposed_on(const Control& control) const {
    Control limited = control.quiet();
    limited.stop = flag();
    return limited;
  }
  void expire() { passed_ = true; }

 private:
  std::atomic<bool> passed_ = false;
  std::jthread timer_;
};

}  // namespace ktour
