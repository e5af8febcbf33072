#pragma once

#include <cstdint>

#include "base/base.hpp"
#include "construct/links.hpp"

namespace ktour::construct {

inline constexpr int kNarrowestTile = 5;

// Offers the links the moves of one tour of the whole rectangle, whose sides are at least kNarrowestTile. What holes
// and pins leave of it is close to a tour of the problem.
void lay_tiles(Links& links, std::uint64_t seed, const Control& control);

}  // namespace ktour::construct
