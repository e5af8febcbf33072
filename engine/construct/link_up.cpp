#include "construct/link_up.hpp"

#include <algorithm>

#include "construct/repair.hpp"
#include "construct/strips.hpp"
#include "construct/tiles.hpp"

namespace ktour::construct {
namespace {

// A sweep has to build its tables first, which does not pay on a shorter strip.
constexpr int kFewestSquaresToSweep = 500;

}  // namespace

Solution link_up(Links& links, std::span<const Square> path, std::uint64_t seed, const Control& control) {
  const Board& board = links.board();
  if (is_strip(board) && board.squares() >= kFewestSquaresToSweep && pins_are_links(links.problem())) {
    return sweep_strip(links, control);
  }
  if (path.empty() && std::min(board.rows(), board.cols()) >= kNarrowestTile) lay_tiles(links, seed, control);
  links.offer_path(path);
  return repair(links, seed, control);
}

}  // namespace ktour::construct
