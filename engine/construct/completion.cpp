#include "construct/completion.hpp"

#include <algorithm>

#include "construct/repair.hpp"
#include "construct/strips.hpp"
#include "construct/tiles.hpp"

namespace ktour::construct {
namespace {

// A sweep has to build its tables first, which does not pay on a shorter strip.
constexpr int kFewestSquaresToSweep = 500;
constexpr search::Effort kEffortToSweep = 5'000'000;

}  // namespace

Solution complete_tour(EdgeSet& edges, std::span<const Square> path, std::uint64_t seed, WorkMeter& meter) {
  const Board& board = edges.board();
  if (is_strip(board) && board.squares() >= kFewestSquaresToSweep && pins_are_edges(edges.problem()) &&
      meter.can_afford(kEffortToSweep)) {
    meter.spend(kEffortToSweep);
    return sweep_strip(edges, meter.control());
  }
  if (path.empty() && std::min(board.rows(), board.cols()) >= kNarrowestTile) lay_tiles(edges, seed, meter);
  edges.offer_path(path);
  return repair(edges, seed, meter);
}

}  // namespace ktour::construct
