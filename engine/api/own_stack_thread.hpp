#pragma once

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <functional>
#include <memory>
#include <utility>

#include "ktour/errors.hpp"

namespace ktour::api {

// A thread whose stack stays as it is in a forked child. oneTBB keeps pointers into the stack of each thread that is in
// a pool. A child hands an ordinary thread's stack to the next thread that it starts, and oneTBB would then crash.
class OwnStackThread {
 public:
  explicit OwnStackThread(std::function<void()> work) : work_(std::move(work)) {
    const auto run = [](void* self) noexcept -> void* {
      static_cast<OwnStackThread*>(self)->work_();
      return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    const bool has_started = stack_.get() != MAP_FAILED &&
                             mprotect(stack_.get(), getpagesize(), PROT_NONE) == 0 &&  // a guard against overflow
                             pthread_attr_setstack(&attributes, stack_.get(), kStackBytes) == 0 &&
                             pthread_create(&thread_, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_started) throw ResourceError("the limits on memory and processes leave no room for another thread");
  }
  OwnStackThread(const OwnStackThread&) = delete;
  ~OwnStackThread() { pthread_join(thread_, nullptr); }

 private:
  static constexpr std::size_t kStackBytes = 8 << 20;

  std::function<void()> work_;
  std::unique_ptr<void, void (*)(void*)> stack_{
      mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0),
      [](void* stack) { munmap(stack, kStackBytes); }};
  pthread_t thread_{};
};

}  // namespace ktour::api
