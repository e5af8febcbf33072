#pragma once

#include "construct/puzzle_domains.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

// A square for every step: a tour, or more often a sequence with a few faults. More rounds leave fewer. Adds its
// effort to `work`.
Assignment guess_steps(const MoveTables& tables, const PuzzleDomains& domains, int rounds, Random& random,
                       std::size_t& work, WorkMeter& meter);

}  // namespace ktour::construct
