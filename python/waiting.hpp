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

// A fork that falls while another thread holds one of oneTBB's locks leaves that lock held for ever in the child. So a
// child first does a tiny count, on a thread that it can abandon, and raises an error if that does not end.
class ForkCheck {
 public:
  static void note_fork() { is_due_ = was_used_; }

  static void pass() {
    was_used_ = true;
    if (!is_due_) return;
    constexpr std::chrono::seconds kPatience(20);
    std::packaged_task<void()> probe([] { count({.rows = 3, .columns = 4}, {.method = Method::search}); });
    std::future<void> done = probe.get_future();
    std::thread(std::move(probe)).detach();
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    wait_until([&] {
      if (done.wait_for(kSignalInterval) == std::future_status::ready) return true;
      if (std::chrono::steady_clock::now() < deadline) return false;
      throw ResourceError(
          "this process was forked while ktour was at work, and cannot use it; start it with \"spawn\"");
    });
    is_due_ = false;
  }

 private:
  static inline bool was_used_ = false, is_due_ = false;
};

// Runs `work` on another thread, so that this one can see signals. After one, it sets `cancel` and waits for the work.
template <class Work>
auto interruptibly(std::atomic<bool>& cancel, const Work& work) {
  ForkCheck::pass();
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
