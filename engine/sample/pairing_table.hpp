// Uniform tours of long narrow boards.
//
// On these, nearly every 2-factor has a stray cycle somewhere, so the degree table rejects almost all its walks. But a
// narrow board has few enough states to remember the connections too, and its levels can share their links
// (graph/diagram.hpp).
#pragma once

#include <memory>

#include "sample/degree_counters.hpp"
#include "sample/sampling_table.hpp"

namespace ktour::sampling {

// Null if it would have to work out more than `most_links` links. Throws ResourceError at the memory cap.
std::unique_ptr<SamplingTable> pairing_table(const ColourSweep& sweep, const DegreeCounters& degrees, double most_links,
                                             const MemoryAllowance& allowance);

}  // namespace ktour::sampling
