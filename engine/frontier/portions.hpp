// How a pass fits into less memory once fixing more degrees at the cut has stopped helping.
//
// A sweep's largest tables come before the last splitters are decided, so those splitters hardly shrink them, and each
// triples the passes. Instead the sweep is made several times, once for each degree that some vertex has at the largest
// table. These portions' last tables add up to that of the whole sweep. The other sweep and the meeting are made once.
#pragma once

#include "frontier/plan.hpp"

namespace ktour::frontier {

// The fewest portions that make the pass fit in `bytes` or, if none do, as many as make it smaller.
Portions portions_within(const HubGraph& graph, const SweepPlan& plan, const FixedDegrees& fixed, double bytes);

}  // namespace ktour::frontier
