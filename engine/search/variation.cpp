#include "search/variation.hpp"

#include <numeric>
#include <utility>

namespace ktour::search {

std::optional<Problem> variation_of(Problem problem, const Tour& tour, int free, Random& random) {
  const Board& board = problem.board;
  const std::size_t centre = random.below(tour.size() - 1);
  if (problem.is_required(tour[centre], tour[centre + 1])) return std::nullopt;
  problem.forbid(tour[centre], tour[centre + 1]);
  std::vector<int> steps(tour.size());
  std::iota(steps.begin(), steps.end(), 0);
  std::ranges::stable_sort(steps, {}, [&](int step) {
    const int rows = board.row(tour[step]) - board.row(tour[centre]),
              cols = board.col(tour[step]) - board.col(tour[centre]);
    return rows * rows + cols * cols;
  });
  for (std::size_t i = free; i < steps.size(); ++i) problem.pin(steps[i], tour[steps[i]]);
  return problem;
}

std::optional<Tour> with_same_change(Tour tour, const Tour& before, const Tour& after) {
  const std::size_t length = tour.size();
  const auto changes = [&](std::size_t step) { return before[step % length] != after[step % length]; };
  for (std::size_t step = 0; step < length; ++step) {
    if (!changes(step + length - 1) && !changes(step) && !changes(step + 1)) continue;
    if (std::exchange(tour[step], after[step]) != before[step]) return std::nullopt;
  }
  return tour;
}

}  // namespace ktour::search
