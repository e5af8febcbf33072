#pragma once

#include <cstdint>
#include <span>

#include "base/base.hpp"
#include "construct/links.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Makes a tour of links that hold only their pins, or shows that there is none. Where it can, it keeps the moves of
// `path`. The steps of inner clues are not heeded.
Solution link_up(Links& links, std::span<const Square> path, std::uint64_t seed, const Control& control);

}  // namespace ktour::construct
