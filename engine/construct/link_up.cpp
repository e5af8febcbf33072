#include "construct/link_up.hpp"

#include <algorithm>

#include "construct/repair.hpp"
#include "construct/strips.hpp"
#include "construct/tiles.hpp"

namespace ktour::construct {

Solution link_up(Links& links, std::span<const Square> path, std::uint64_t seed, const Control& control) {
  const Board& board = links.board();
  if (is_strip(board) && pins_are_links(links.problem())) return sweep_strip(links, control);
  if (path.empty() && std::min(board.rows(), board.cols()) >= kNarrowestTile) lay_tiles(links, seed, control);
  links.offer_path(path);
  return repair(links, seed, control);
}

}  // namespace ktour::construct
