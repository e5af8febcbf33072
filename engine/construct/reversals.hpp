#pragma once

#include <cstddef>

#include "base/base.hpp"
#include "construct/candidates.hpp"

namespace ktour::construct {

// Changes a tour that has the right ends towards one that fits the other pins too, for about `work`. True if it
// does. It suits a few clues on a large board. Both the tour and the pins are sketches.
bool reverse_towards_pins(const KnightGraph& graph, const Sketch& pins, Sketch& tour, std::size_t work, Random& random,
                          const Control& control);

}  // namespace ktour::construct
