// Which squares each step of a puzzle can have: those that free squares join, in just so many moves, to the known
// steps before and after it. A step with one candidate, or a square with one step, becomes known and narrows the rest.
#pragma once

#include <vector>

#include "base/base.hpp"
#include "construct/directions.hpp"

namespace ktour::construct {

// The square of each step, where it is known. A closed tour is turned to begin at a pin, and has that again at its end.
using Sketch = std::vector<Square>;
inline constexpr Square kUnknown = -1;

// The board and its moves, which stay the same for all the sketches of one puzzle.
struct KnightGraph {
  explicit KnightGraph(const Problem& problem)
      : board(problem.board),
        offsets(board),
        legal(legal_moves(board)),
        first_colour(ktour::first_colour(problem).value_or(0)) {}

  const Board& board;
  Offsets offsets;
  std::vector<Directions> legal;
  int first_colour;
};

struct Placing {
  int step;
  Square square;
};

class Candidates {
 public:
  static constexpr std::size_t kMost = 1'500'000;

  enum class Verdict { open, solved, impossible, too_many };

  // No square may stand twice in the sketch, but for the ends of a closed tour.
  Candidates(const KnightGraph& graph, Sketch sketch, const Control& control);

  Verdict verdict() const { return verdict_; }
  const Sketch& sketch() const { return sketch_; }
  const std::vector<Square>& at(int step) const { return squares_[step]; }

  // For an open verdict: the squares of one step or the steps of one square, whichever are fewest. A tour has one.
  std::vector<Placing> narrowest_choice() const;

  // How many were looked at, as a measure of effort.
  std::size_t work() const { return work_; }

 private:
  Verdict list_all();
  Verdict list_forwards(int step);
  void keep_passable(int step, bool next_is_listed = true);
  Verdict place_singles(bool& placed);

  const KnightGraph& graph_;
  Sketch sketch_;
  std::vector<std::vector<Square>> squares_;
  std::vector<bool> taken_;
  std::vector<std::uint8_t> marks_;  // all 0 between uses
  std::size_t listed_ = 0, work_ = 0;
  Verdict verdict_ = Verdict::open;
};

}  // namespace ktour::construct
