// The arguments that find_obstacle tries. Each may assume that those above it found nothing.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "board/problem.hpp"

namespace ktour::obstacles {

using Reason = std::optional<std::string>;

Reason square_pinned_twice(const Problem& problem);
Reason too_small_to_close(const Problem& problem);
Reason colours_out_of_balance(const Problem& problem);
Reason pin_on_the_wrong_colour(const Problem& problem);
Reason too_few_neighbours(const Problem& problem);
Reason board_in_pieces(const Problem& problem);
Reason pins_too_far_apart(const Problem& problem);
Reason four_lines(const Problem& problem);
Reason schwenks_theorem(const Problem& problem);

// How many squares there are of each colour.
std::array<int, 2> colour_counts(const Board& board);

// The colour of the first square, where the colour counts or a pin decide it.
std::optional<int> first_colour(const Problem& problem);

}  // namespace ktour::obstacles
