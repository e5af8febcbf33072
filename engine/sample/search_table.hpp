// Uniform tours of any problem whose whole search tree can be walked: small boards, many clues, Warnsdorff's rule.
//
// The search goes through the tree once and keeps the positions that lead to a tour, with their moves. Two paths that
// have covered the same squares and stand on the same one have the same endings, so they share one state.
#pragma once

#include <memory>

#include "sample/sampling_table.hpp"

namespace ktour::sampling {

// The table's walks are sequences, with their direction and first square, and each tour has equally many.
// Null if the tree has, or seems to have, more than `most_nodes`. Throws ResourceError at the memory cap.
std::unique_ptr<SamplingTable> search_table(const Problem& problem, double most_nodes,
                                            const MemoryAllowance& allowance);

}  // namespace ktour::sampling
