// How Python waits for the engine: without the GIL, open to Ctrl-C, and safe against a fork and the process's exit.
#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <set>
#include <thread>

#include "ktour/ktour.hpp"

namespace ktour {

inline constexpr std::chrono::duration<double> kSignalInterval(0.02);

// Releases the GIL while it lives. Python ends a daemon thread that asks for the GIL during the exit by unwinding its
// stack, which aborts the process from a destructor. Such a thread sleeps here instead, until the process is gone.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      for (;;) pause();
    }
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

// Work that a daemon thread leaves running must end before the exit destroys the statics that it uses. Objects are made
// and destroyed under the GIL.
class EndedAtExit {
 public:
  explicit EndedAtExit(std::function<void()> end) : end_(std::move(end)) { all().insert(this); }
  EndedAtExit(const EndedAtExit&) = delete;
  ~EndedAtExit() { all().erase(this); }

  static void end_all() {
    for (const EndedAtExit* const work : all()) work->end_();
  }
  // For a forked child, which has none of its parent's threads.
  static void forget_all() { all().clear(); }

 private:
  static std::set<const EndedAtExit*>& all() {
    static std::set<const EndedAtExit*> running;
    return running;
  }

  std::function<void()> end_;
};

// Waits without the GIL until `is_ready` says so. Throws what a signal's handler raises, such as KeyboardInterrupt.
template <class IsReady>
void wait_until(const IsReady& is_ready) {
  for (;;) {
    if (const WithoutGil unlocked; is_ready()) return;
    if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
  }
}

// Whether a forked child can use the engine. It inherits oneTBB's state, but none of the threads that were changing it.
// - A stream that has begun to flow only fills a queue, which harms no child.
// - Other work may have tasks waiting that write a run's files. A child must not find those, so it refuses every call.
// - A thread may have held one of oneTBB's locks. So a child first does a tiny count, on a thread that it can abandon.
// All of this class is used under the GIL.
class ForkGuard {
 public:
  // An object lives for as long as such other work. Throws ResourceError if this process cannot use the engine.
  ForkGuard() {
    if (is_spoilt_ || (needs_trial_ && !trial_ends())) {
      throw ResourceError(
          "this process was forked while another thread was in a call of ktour, so it cannot use ktour; start it "
          "earlier, or by \"spawn\"");
    }
    needs_trial_ = false;
    was_used_ = true;
    ++at_work_;
  }
  ForkGuard(const ForkGuard&) = delete;
  ~ForkGuard() { --at_work_; }

  static void note_fork() {
    is_spoilt_ = is_spoilt_ || at_work_ > 0;
    needs_trial_ = was_used_;
  }

 private:
  static bool trial_ends() {
    constexpr std::chrono::seconds kPatience(20);
    std::packaged_task<void()> trial([] { count({.rows = 3, .columns = 4}, {.method = Method::search}); });
    const std::future<void> done = trial.get_future();
    std::thread(std::move(trial)).detach();
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    bool has_ended = false;
    wait_until([&] {
      has_ended = done.wait_for(kSignalInterval) == std::future_status::ready;
      return has_ended || std::chrono::steady_clock::now() > deadline;
    });
    return has_ended;
  }

  static inline int at_work_ = 0;
  static inline bool was_used_ = false, needs_trial_ = false, is_spoilt_ = false;
};

// Runs `work` on another thread, so that this one can see signals. After one, it sets `cancel` and waits for the work.
template <class Work>
auto interruptibly(std::atomic<bool>& cancel, const Work& work) {
  const ForkGuard guard;
  auto result = std::async(std::launch::async, work);
  const auto end = [&] {
    cancel = true;
    result.wait();
  };
  const EndedAtExit ended_at_exit(end);
  try {
    wait_until([&] { return result.wait_for(kSignalInterval) == std::future_status::ready; });
  } catch (const pybind11::error_already_set&) {
    const WithoutGil unlocked;
    end();
    throw;
  }
  return result.get();
}

}  // namespace ktour
