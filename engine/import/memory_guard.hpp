#pragma once

#include "base/base.hpp"

namespace ktour {

// Keeps a reader under the memory cap. It looks at the system's figure only now and then, as that takes a system call.
class MemoryGuard {
 public:
  // `what` names the input in the message: "the graph".
  MemoryGuard(const Control& control, std::string_view what) : control_(control), what_(what) {}

  // Call it before allocating about so many bytes. Throws ResourceError at the cap, and Stopped.
  void take(std::size_t bytes) {
    constexpr std::size_t kBetweenLooks = 1 << 19;
    taken_ += bytes;
    if (taken_ < looked_at_ + kBetweenLooks) return;
    looked_at_ = taken_;
    control_.throw_if_stopped();
    // A list that grows is copied, so there must be room for all that was taken once more.
    if (control_.memory_in_use() + taken_ <= control_.memory) return;
    throw ResourceError(fmt::format("reading {} needs more than the {} that ‹memory› allows; raise it", what_,
                                    in_bytes(static_cast<double>(control_.memory))));
  }

 private:
  const Control& control_;
  std::string_view what_;
  std::size_t taken_ = 0, looked_at_ = 0;
};

}  // namespace ktour
