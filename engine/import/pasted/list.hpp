// Blocks that list squares: by name, as pairs, or by index.
#pragma once

#include <optional>

#include "import/pasted/item.hpp"
#include "import/reading.hpp"

namespace ktour::pasted {

// The base, and the board unless it is given, under which the block makes the most sense. Nothing if no board is
// large enough.
std::optional<Reading> fit_list(const Items& block, InputFormat format, const ReadOptions& options);

// The width of the board of `cells` cells on which the most of these indexes are a move apart.
int likely_width(const Items& indexes, int base, std::size_t cells, const ReadOptions& options);

void read_list(const Items& block, const Reading& reading, const StrayWords& words, ReadTour& tour);

// The share of the steps, among the first few thousand, that are moves on the board. Marks are no steps.
double share_of_moves(const Items& block, const Reading& reading);

}  // namespace ktour::pasted
