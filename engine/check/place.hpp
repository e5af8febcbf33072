#pragma once

#include <compare>
#include <cstdint>

namespace ktour {

// Where a tour stands.
struct TourPlace {
  std::uint64_t number = 0;  // among all that are checked together, from 1
  std::uint64_t line = 0;    // in its file
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 of the generated comparison for a pointer
  auto operator<=>(const TourPlace&) const = default;
};

}  // namespace ktour
