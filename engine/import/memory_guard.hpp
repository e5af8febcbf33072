#pragma once

#include <algorithm>
#include <utility>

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
    unseen_ += bytes;
    if (unseen_ < kBetweenLooks) return;
    control_.throw_if_stopped();
    const std::uint64_t in_use = control_.memory_in_use();
    least_in_use_ = std::min(least_in_use_, in_use);
    // A list that grows is copied, so there must be room once more for all that reading has taken.
    if (in_use + std::max(std::exchange(unseen_, 0), in_use - least_in_use_) <= control_.memory) return;
    throw ResourceError(fmt::format("reading {} needs more than the {} that ‹memory› allows; raise it", what_,
                                    in_bytes(static_cast<double>(control_.memory))));
  }

 private:
  const Control& control_;
  std::string_view what_;
  std::uint64_t unseen_ = 0, least_in_use_ = UINT64_MAX;
};

}  // namespace ktour
