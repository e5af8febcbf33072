// What people ask about a tour, beyond whether it is one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "board/board.hpp"

namespace ktour {

struct TourProperties {
  bool closed = false;  // then the closing move counts in the next three
  // A wrapped board has neither of these two, as a move there may go round either way.
  std::optional<std::uint64_t> crossings;  // pairs of moves that cross, as lines between the centres of their squares
  std::map<int, std::uint64_t> turns;      // by each angle that the piece can make, in degrees; 180 is straight on
  std::vector<Symmetry> symmetries;        // those of kNamedSymmetries that keep its set of moves
  bool magic = false;                      // the steps of all rows have one sum, and so have those of all columns
};

// For both the tour must be valid, and the board no graph. With `closed`, the move back to the start counts.
TourProperties properties_of(const Board& board, std::span<const Square> tour, bool closed);
// As in TourProperties. The board must not be wrapped.
std::uint64_t crossings_of(const Board& board, std::span<const Square> tour, bool closed);

// The tour must be valid, and the statistic defined for the problem.
Score statistic_of(const Problem& problem, const Statistic& statistic, std::span<const Square> tour);

}  // namespace ktour
