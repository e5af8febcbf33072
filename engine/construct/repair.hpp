#pragma once

#include <cstdint>

#include "base/base.hpp"
#include "construct/links.hpp"
#include "construct/solution.hpp"

namespace ktour::construct {

// Turns any set of links into a tour, or shows that there is none. The closer they are to one, the less it changes.
Solution repair(Links& links, std::uint64_t seed, const Control& control);

// The same, but it soon gives up.
std::optional<Tour> repair_briefly(Links& links, std::uint64_t seed, const Control& control);

}  // namespace ktour::construct
