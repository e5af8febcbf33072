#pragma once

#include "construct/puzzle_domains.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// Changes a tour that has the right ends towards one that fits the other pins too, for about this effort. True if it
// does. It suits a few clues on a large board. Both the tour and the pins are assignments.
bool reverse_towards_pins(const Problem& problem, const Assignment& pins, Assignment& tour, search::Effort effort,
                          Random& random, WorkMeter& meter);

}  // namespace ktour::construct
