// Boards too large for brute force, counted by the two methods.
#include <gtest/gtest.h>

#include "frontier/count_by_frontier.hpp"
#include "jobs/search_source.hpp"
#include "run/run.hpp"

namespace ktour {
namespace {

// About 30 squares, with holes anywhere, and pins taken from a random walk.
Problem random_map(Random& random) {
  const auto pick = [&](int least, int most) { return least + static_cast<int>(random.below(most - least + 1)); };
  const int rows = pick(3, 9), cols = std::max(3, pick(32, 42) / rows);
  std::vector<Square> holes;
  for (Square cell = 0; cell < rows * cols; ++cell) {
    if (pick(1, rows * cols) > 31) holes.push_back(cell);
  }
  Problem problem{.board = Board(rows, cols, holes), .closed = pick(1, 4) == 1};
  const auto any_square = [&] {
    Square cell = 0;
    do {
      cell = pick(0, rows * cols - 1);
    } while (problem.board.is_hole(cell));
    return cell;
  };
  Tour walk{any_square()};
  for (int steps = pick(-3, 3); steps > 0 && problem.board.neighbours(walk.back()).size() > 0; --steps) {
    const Neighbours next = problem.board.neighbours(walk.back());
    const Square square = next[pick(0, next.size() - 1)];
    if (std::ranges::count(walk, square) == 0) walk.push_back(square);
  }
  if (pick(1, 2) == 1) problem.pin_prefix(walk);
  if (pick(1, 4) == 1) problem.pin_end(any_square());
  problem.undirected = !problem.pinned() && pick(1, 3) == 1;
  return problem;
}

TEST(FrontierCount, EqualsSearchOnRandomMapsAndPins) {
  Random random(7);
  for (int with_tours = 0, round = 0; with_tours < 80; ++round) {
    const RunSpec job{"count", random_map(random)};
    SearchSource search(job, {});
    run_to_stream(job, kNoLimit, search, {}, {});
    ASSERT_EQ(count_by_frontier(job.problem).count, search.work_queue().tours())
        << describe(job.problem) << ", round " << round;
    with_tours += search.work_queue().tours() > 0 ? 1 : 0;
  }
}

}  // namespace
}  // namespace ktour
