// Uniform tours of long narrow boards.
//
// There nearly every cover has a stray cycle somewhere, so the degree table rejects almost all its walks. But a narrow
// board has few enough states to remember the connections too. Its turns repeat, and soon the sets of states do as
// well, so the links are worked out for a few columns and shared by the rest.
#pragma once

#include <memory>

#include "sample/degrees.hpp"
#include "sample/table.hpp"

namespace ktour::sampling {

// Null if it would take more than `most_links` links of its own. Throws ResourceError at the memory cap.
std::unique_ptr<Table> pairing_table(const Sweep& sweep, const Degrees& degrees, double most_links,
                                     const Allowance& allowance);

}  // namespace ktour::sampling
