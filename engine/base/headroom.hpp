// How much of the memory cap a method may fill, and how many threads that has room for.
#pragma once

#include <tbb/task_arena.h>

#include <algorithm>

#include "base/base.hpp"

namespace ktour {

// The bytes that the cap still leaves.
inline std::uint64_t room_under(const Control& control) {
  return control.memory - std::min(control.memory, control.memory_in_use());
}

inline void require_room(std::uint64_t room, std::uint64_t bytes, std::string_view what) {
  if (bytes <= room) return;
  throw ResourceError(fmt::format("{} would need {}, but the cap leaves {}; raise ‹memory›", what,
                                  in_bytes(static_cast<double>(bytes)), in_bytes(static_cast<double>(room))));
}

// The cap, less what is in use and a margin for small allocations and stacks; negative if that leaves nothing. The
// margin covers all the threads that a pool under this cap can have, so it is the same however many there are.
inline double spare_bytes(const Control& control) {
  constexpr double kSmallAllocations = 3 << 20, kMostForStacks = 32 << 20;
  const auto cap = static_cast<double>(control.memory), in_use = static_cast<double>(control.memory_in_use());
  return cap - in_use - kSmallAllocations - cap / 128 - std::min(cap / 64, kMostForStacks);
}

// A cap under which `needed` bytes would be spare, if `spare` are under the present one.
inline double cap_for(double needed, double spare, const Control& control) {
  constexpr double kForGrowingMargin = 1.03;
  return static_cast<double>(control.memory) + kForGrowingMargin * (needed - spare);
}

// How many of the arena's threads can each have `bytes_each` out of `bytes`; at least one.
inline int threads_within(double bytes, double bytes_each) {
  return static_cast<int>(std::clamp<double>(bytes / bytes_each, 1, tbb::this_task_arena::max_concurrency()));
}

}  // namespace ktour
