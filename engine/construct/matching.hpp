// Gives the links as many moves as a tour has, which leaves cycles and at most one path.
//
// Moves join squares of different colours, so this is a bipartite matching. A chain of moves that are in turn not
// made and made, between two squares with room, gains a move when it is toggled; and where there is no such chain, no
// set of links has more moves, so there is no tour.
#pragma once

#include <string>
#include <vector>

#include "base/base.hpp"
#include "construct/links.hpp"

namespace ktour::construct {

class Matching {
 public:
  // `queue` is scratch space with an entry for each cell.
  Matching(Links& links, std::vector<Square>& queue, Random& random, const Control& control);

  // False if that many moves cannot be made.
  bool fill();

  // After fill() has failed: which squares have too few neighbours between them.
  std::string explain_shortage();

  enum class Reach { nearby, anywhere };

  // These keep the number of moves up by changing others, or return false and change nothing.
  bool make(Link link, Reach reach);
  bool take_back(Link link);

 private:
  bool refill(std::span<const Link> dropped, Reach reach);
  bool fill_from(int colour, std::vector<Square>& stranded);
  int free_ends_on(int colour) const;
  bool gain_a_move(Square source, int most_squares);
  std::optional<Link> search(std::span<const Square> sources, int most_squares);
  void toggle_chain(Link last, Square source);
  void forget_search();

  // How a search came to a square: the move that it would add, and then the one that it would take back.
  struct Arrival {
    std::uint8_t seen : 1, added : 3, removed : 3;
  };

  Links& links_;
  std::vector<Square>& queue_;
  Random& random_;
  const Control& control_;
  std::vector<Arrival> arrivals_;
  int queued_ = 0;
};

}  // namespace ktour::construct
