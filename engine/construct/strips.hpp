#pragma once

#include <optional>

#include "base/base.hpp"
#include "construct/links.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Whether the board has three or four lines.
bool is_strip(const Board& board);

// Decides a problem on a strip of any length, from links that hold only its pins. It gives up, and leaves the links as
// they were, only where holes make the strip too irregular to keep track of.
std::optional<Solution> sweep_strip(Links& links, const Control& control);

}  // namespace ktour::construct
