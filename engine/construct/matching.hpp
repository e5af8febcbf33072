// Gives an edge set as many moves as a tour has, which leaves cycles and at most one path.
//
// Moves join squares of different colours, so this is a bipartite matching in which a square takes two partners. An
// augmenting path joins two squares with room, by moves that are in turn not made and made; toggling it gains a move.
// If there is none, no edge set has more moves (Berge's theorem), so there is no tour.
#pragma once

#include <string>
#include <vector>

#include "construct/edge_set.hpp"
#include "construct/work_meter.hpp"

namespace ktour::construct {

class Matching {
 public:
  // `queue` is scratch space with an entry for each cell.
  Matching(EdgeSet& edges, std::vector<Square>& queue, Random& random, WorkMeter& meter);

  // False if that many moves cannot be made.
  bool fill();

  // After fill() has failed: which squares have too few neighbours between them.
  std::string explain_shortage();

  enum class Reach { nearby, anywhere };

  // These make or drop one move, and change others to keep the set full. If they cannot, they change nothing.
  bool make(KnightEdge edge, Reach reach);
  bool take_back(KnightEdge edge);

 private:
  bool refill(std::span<const KnightEdge> dropped, Reach reach);
  bool fill_from(int colour, std::vector<Square>& stranded);
  int free_ends_on(int colour) const;
  bool gain_a_move(Square source, int most_squares);
  std::optional<KnightEdge> search(std::span<const Square> sources, int most_squares);
  void augment(KnightEdge last, Square source);
  void forget_search();

  // How a search came to a square: the move that it would add, and then the one that it would take back.
  struct Arrival {
    std::uint8_t seen : 1, added : 3, removed : 3;
  };

  EdgeSet& edges_;
  std::vector<Square>& queue_;
  Random& random_;
  WorkMeter& meter_;
  std::vector<Arrival> arrivals_;
  int queued_ = 0;
};

}  // namespace ktour::construct
