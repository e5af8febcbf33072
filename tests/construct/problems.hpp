// Problems that several of the solver's tests pose.
#pragma once

#include <algorithm>
#include <set>

#include "search/search.hpp"
#include "support/brute_force.hpp"

namespace ktour::support {

inline Problem between(const Board& board, std::optional<Square> start, std::optional<Square> end) {
  Problem problem{.board = board};
  if (start) problem.pin_start(*start);
  if (end) problem.pin_end(*end);
  return problem;
}

// An answer that owes nothing to the solver, for boards too large for brute force.
inline bool search_finds_a_tour(const Problem& problem) {
  const search::SearchContext context(problem);
  const Plan plan = make_plan(context, Purpose::list, 0, 1, {});
  WorkQueue work_queue(context, plan, Purpose::list);
  for (std::unique_ptr<Quantum> quantum; work_queue.tours() == 0 && (quantum = work_queue.begin_quantum());
       work_queue.finish_quantum(*quantum))
    quantum->run();
  return work_queue.tours() > 0;
}

inline Square random_square(Random& random, const Board& board, int colour) {
  for (;;) {
    const auto square = static_cast<Square>(random.below(board.cells()));
    if (!board.is_hole(square) && board.colour(square) == colour) return square;
  }
}

// Two squares whose colours suit the ends of a tour of a whole rectangle.
inline std::pair<Square, Square> random_ends(Random& random, const Board& board) {
  const bool odd = board.cells() % 2 == 1;
  const int colour = odd ? 0 : static_cast<int>(random.below(2));
  for (const Square start = random_square(random, board, colour);;) {
    if (const Square end = random_square(random, board, odd ? 0 : 1 - colour); end != start) return {start, end};
  }
}

// Half of them on each colour.
inline Board with_random_holes(Random& random, const Board& whole, int count) {
  std::set<Square> holes;
  while (std::ssize(holes) < count) holes.insert(random_square(random, whole, static_cast<int>(holes.size() % 2)));
  return {whole.rows(), whole.cols(), {holes.begin(), holes.end()}};
}

}  // namespace ktour::support
