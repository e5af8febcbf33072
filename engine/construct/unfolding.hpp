// A symmetric tour from a tour of a part of the board that has one square of each orbit, such as the top half. If the
// part's tour runs from a to b, and b is a move from an image of a, it and its images make a shifted cycle. If it ends
// where a tour can turn back, it and its image make a mirrored one. See board/symmetric_tours.hpp.
#pragma once

#include "construct/work_meter.hpp"

namespace ktour::construct {

// Tries a few parts and ends. Empty if it fails, which proves nothing: most symmetric tours do not stay in any such
// part. The problem must need its symmetry, and have no obstacle.
Tour unfold_a_part(const Problem& problem, Random& random, WorkMeter& meter);

}  // namespace ktour::construct
