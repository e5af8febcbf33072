#pragma once

#include "construct/puzzle_domains.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

inline constexpr int kMostNeighboursToWeigh = 8;

// A square for every step: a tour, or more often a sequence with a few faults. More rounds leave fewer. No square may
// have more than kMostNeighboursToWeigh.
Assignment guess_steps(const TwoFactor& moves, const PuzzleDomains& domains, int rounds, Random& random,
                       WorkMeter& meter);

}  // namespace ktour::construct
