#pragma once

#include <cstddef>

#include "construct/puzzle_domains.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// Changes a tour that has the right ends towards one that fits the other pins too, for about `work`. True if it
// does. It suits a few clues on a large board. Both the tour and the pins are assignments.
bool reverse_towards_pins(const MoveTables& tables, const Assignment& pins, Assignment& tour, std::size_t work,
                          Random& random, WorkMeter& meter);

}  // namespace ktour::construct
