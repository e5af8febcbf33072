// Refusing in advance what would break the memory cap.
#pragma once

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

}  // namespace ktour
