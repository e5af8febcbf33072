#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/base.hpp"
#include "board/board.hpp"
#include "graph/graph.hpp"
#include "search/kernels.hpp"
#include "search/move_set.hpp"
#include "search/oracle.hpp"
#include "search/quotient.hpp"
#include "search/step_domains.hpp"

namespace ktour {

// Whether the board is small enough to search, count or sample. The second throws InputError if it is not.
bool is_searchable(const Board& board);
void require_searchable(const Board& board);

namespace search {

// The tables for searching one problem. Workers share it and never change it.
struct SearchContext {
  explicit SearchContext(Problem searched, std::uint64_t tie_seed = 0, Isa instructions = active_isa(),
                         const Oracle* helper = nullptr);

  // The square that a move leads to. Off the board or into a hole, that is `from` itself, which is always visited.
  Square after(Square from, Direction move) const { return destinations[from][move]; }
  Direction move_between(Square from, Square to) const { return direction_between(problem.board, from, to); }
  // A class is written in its canonical form. So neither of its ends has an image that is less than its first square.
  bool has_image_before(Square square, Square start) const {
    return std::ranges::any_of(images, [&](const Permutation& image) { return image[square] < start; });
  }
  bool has_move_conditions() const { return !usable.empty(); }
  bool fits_one_word() const { return words == 1; }

  Problem problem;
  std::uint64_t seed;
  Isa isa;
  const Oracle* oracle;  // may be null
  bool has_obstacle;
  Problem implied;  // with what its symmetry implies
  Graph graph;      // of that
  int words;        // of a set of squares
  StepDomains step_domains;
  Tour prefix;
  std::vector<Square> starts;
  WideSet squares;
  // The symmetries that map the problem's tours to its tours, the identity first; and the same as permutations.
  std::vector<Symmetry> symmetries;
  std::vector<Permutation> images;
  std::vector<Permutation> other_images;  // the rest of the group of `classes`
  std::optional<Quotient> quotient;       // if the tours must be symmetric

  // The fast path for a knight on a rectangle: neighbours by move, and moves as shifts of a bitboard. Both hold the
  // forbidden moves too: Warnsdorff's rule counts those, and pruning with too many moves is weaker but loses no tour.
  std::vector<std::array<Square, 8>> destinations;
  // By square, if there are conditions on moves: those that a tour may make, and those that it must.
  std::vector<MoveSet> usable, required;
  Shifts<WideSet> wide_shifts;
  Shifts<Word> shifts;  // if it fits one word
};

}  // namespace search
}  // namespace ktour
