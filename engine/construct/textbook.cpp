// The methods that students write, with their steps counted.
#include "construct/backtracker.hpp"
#include "construct/construct.hpp"

namespace ktour {

Solution solve_by_textbook(const Problem& problem, bool warnsdorff, const std::optional<MoveOrder>& order,
                           std::uint64_t seed, const Control& control) {
  constexpr std::uint64_t kBytesEachCell = 8;
  assert(warnsdorff || order);
  construct::WorkMeter meter(control);
  meter.require(kBytesEachCell * problem.board.cells());
  construct::Backtracker backtracker(problem, seed, order, meter);
  backtracker.stop_pruning();
  if (warnsdorff) backtracker.put_fewest_onward_first();

  const auto has_tour_from = [&](Square start) {
    return start >= 0 && backtracker.can_start(start) &&
           backtracker.search(start, UINT64_MAX) == construct::Backtracker::Outcome::found;
  };
  const Square first = order ? -1 : backtracker.best_start();
  bool found = has_tour_from(first);
  for (Square start = 0; !found && start < problem.board.cells(); ++start)
    found = start != first && has_tour_from(start);

  Solution solution = found ? Solution{backtracker.take_path()} : Solution::exhausted();
  if (found) take_canonical_form(problem, solution.tour);
  solution.walk = backtracker.record();
  return solution;
}

}  // namespace ktour
