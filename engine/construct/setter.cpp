#include "construct/setter.hpp"

#include <numeric>

#include "construct/construct.hpp"
#include "construct/few_tours.hpp"

namespace ktour {
namespace {

std::vector<Square> squares_to_try(const Problem& problem, std::span<const Square> path) {
  std::vector<Square> squares;
  for (Square cell = 0; cell < problem.board.cells(); ++cell) {
    if (problem.board.is_hole(cell) || (!path.empty() && !problem.is_move(path.back(), cell))) continue;
    const bool is_pinned = std::ranges::any_of(problem.pins, [&](const auto& pin) { return pin.second == cell; });
    if (!is_pinned && std::ranges::find(path, cell) == path.end()) squares.push_back(cell);
  }
  return squares;
}

}  // namespace

Tour varied_tour(const Problem& problem, Tour tour, Random& random, const Control& control) {
  constexpr search::Effort kEffortEachSquare = 500;
  for (int step = 0; step < problem.length(); ++step) {
    if (problem.pin_at(step)) continue;
    Tour path(tour.begin(), tour.begin() + step);
    std::vector<Square> squares = squares_to_try(problem, path);
    random.shuffle(squares);
    path.emplace_back();
    for (const Square square : squares) {
      if (square == tour[step]) break;
      path.back() = square;
      search::Advice advice = try_to_solve(search::subproblem(problem, path), random.next(),
                                           kEffortEachSquare * problem.length(), UINT64_MAX, control);
      if (advice.tour.empty()) continue;
      tour = std::move(advice.tour);
      break;
    }
  }
  return tour;
}

Problem puzzle_for(const Problem& problem, const Tour& answer, int fewest, Random& random, const Control& control) {
  Problem puzzle = search::subproblem(problem, answer);
  std::vector<int> steps(answer.size());
  std::iota(steps.begin(), steps.end(), 0);
  random.shuffle(steps);
  for (const int step : steps) {
    if (std::ssize(puzzle.pins) <= fewest) break;
    if (problem.pin_at(step)) continue;
    puzzle.pins.erase(step);
    if (count_few_tours(puzzle, 1, INT64_MAX, control, {{step, answer[step]}}) != 1) puzzle.pins[step] = answer[step];
  }
  return puzzle;
}

}  // namespace ktour
