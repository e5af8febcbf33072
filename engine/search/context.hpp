#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "graph/group.hpp"
#include "search/kernels.hpp"
#include "search/move_set.hpp"
#include "search/oracle.hpp"
#include "search/orbit_rules.hpp"
#include "search/step_domains.hpp"

namespace ktour {

// Whether the board is small enough to search, count or sample. The second throws InputError if it is not.
bool is_searchable(const Board& board);
void require_searchable(const Board& board);

// The most neighbours that a square has. It takes time in proportion to the board.
int greatest_degree(const Board& board);
// Whether no square has more neighbours than a search can take. Other methods have no such limit.
bool has_searchable_degree(const Board& board);

namespace search {

// The tables for searching one problem. Workers share it and never change it.
struct SearchContext {
  explicit SearchContext(Problem searched, std::uint64_t tie_seed = 0, Isa instructions = active_isa(),
                         const Oracle* helper = nullptr);

  // The square that a move leads to. Off the board or into a hole, that is `from` itself, which is always visited.
  Square after(Square from, Direction move) const { return destinations[from * arcs + move]; }
  std::span<const Square> destinations_of(Square from) const {
    return std::span(destinations).subspan(static_cast<std::size_t>(from) * arcs, arcs);
  }
  Direction move_between(Square from, Square to) const {
    const std::span<const Square> targets = destinations_of(from);
    return static_cast<Direction>(std::ranges::find(targets, to) - targets.begin());
  }
  // Whether a tour from `start` can be on the square at this step, as far as colours go.
  bool colours_allow(Square start, int step, Square square) const {
    return !graph.is_bipartite() || graph.colour(square) == (graph.colour(start) + step) % 2;
  }
  // A class is written in its canonical form. So neither of its ends has an image that is less than its first square.
  bool has_image_before(Square square, Square start) const {
    return std::ranges::any_of(group.tour_images(), [&](const Permutation& image) { return image[square] < start; });
  }
  bool has_move_conditions() const { return !usable.empty(); }
  bool fits_one_word() const { return words == 1; }

  Problem problem;
  bool is_plain;
  int arcs;  // the moves from each square, of which some may lead nowhere
  ArcSet every_move;
  std::uint64_t seed;
  Isa isa;
  const Oracle* oracle;  // may be null
  bool has_obstacle;
  Problem implied;  // the problem, with the conditions that its symmetry implies
  Graph graph;      // of `implied`
  SymmetryGroup group;
  int words;  // in a set of squares
  StepDomains step_domains;
  Tour prefix;
  std::vector<Square> starts;
  WideSet squares;
  std::optional<OrbitRules> quotient;  // if the tours must be symmetric

  // By square and move. It holds the forbidden moves too, since Warnsdorff's rule counts those.
  std::vector<Square> destinations;
  // By square, if there are conditions on moves: those that a tour may make, and those that it must.
  std::vector<ArcSet> usable, required;

  // On a plain board: moves as shifts of a bitboard. Pruning with the forbidden ones is weaker, but loses no tour.
  Shifts<WideSet> wide_shifts;
  Shifts<Word> shifts;  // if it fits one word
  // On any other board: moves as a matrix.
  AdjacencyMatrix matrix;
  std::vector<int> remoteness;  // by square, on a graph: its distance from where the tour should end
};

}  // namespace search
}  // namespace ktour
