#pragma once

#include <mutex>
#include <thread>

namespace ktour {

// A mutex that spins before it sleeps, since waking a thread takes longer than a join's block. oneTBB's own does that
// too, but it lists its sleepers in a global table, where a forked child would find threads that it does not have.
class SpinningMutex {
 public:
  void lock() {
    constexpr int kQuickTries = 16, kTries = 48;
    for (int tries = 0; tries < kTries; ++tries) {
      if (mutex_.try_lock()) return;
      if (tries >= kQuickTries) std::this_thread::yield();
    }
    mutex_.lock();
  }
  void unlock() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
};

}  // namespace ktour
