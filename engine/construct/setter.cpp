#include "construct/setter.hpp"

#include <numeric>

#include "construct/construct.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

// std::shuffle differs between libraries, and the same seed must set the same puzzle everywhere.
void shuffle(std::vector<int>& items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[random.below(left)]);
}

std::vector<Square> squares_to_try(const Problem& problem, std::span<const Square> path) {
  std::vector<Square> squares;
  for (Square cell = 0; cell < problem.board.cells(); ++cell) {
    if (problem.board.is_hole(cell) || (!path.empty() && !problem.is_move(path.back(), cell))) continue;
    const bool is_pinned = std::ranges::any_of(problem.pins, [&](const auto& pin) { return pin.second == cell; });
    if (!is_pinned && std::ranges::find(path, cell) == path.end()) squares.push_back(cell);
  }
  return squares;
}

// The same tours, walked the other way.
Problem reversed(Problem puzzle) {
  std::map<int, Square> pins;
  for (const auto& [step, square] : puzzle.pins) pins[puzzle.length() - 1 - step] = square;
  puzzle.pins = std::move(pins);
  return puzzle;
}

// The same cycles, begun at the clue that ends the longest stretch without one.
Problem begun_at_a_clue(Problem puzzle) {
  if (!puzzle.closed || puzzle.pins.empty()) return puzzle;
  const int length = puzzle.length();
  int first = 0, longest = 0, before = puzzle.pins.rbegin()->first - length;
  for (const auto& [step, square] : puzzle.pins) {
    if (step - before > longest) std::tie(first, longest) = std::pair(step, step - before);
    before = step;
  }
  std::map<int, Square> pins;
  for (const auto& [step, square] : puzzle.pins) pins[(step - first + length) % length] = square;
  puzzle.pins = std::move(pins);
  return puzzle;
}

// A count by search, on the calling thread. With no room to spare, its quanta are brief.
struct StepwiseCount {
  StepwiseCount(Problem problem, const Control& control)
      : context(std::move(problem)),
        plan(make_plan(context, Purpose::count, 0, 1, control)),
        queue(context, plan, Purpose::count, {}, 0) {}

  void advance() {
    const std::unique_ptr<Quantum> quantum = queue.begin_quantum();
    quantum->run();
    queue.finish_quantum(*quantum);
  }

  search::SearchContext context;
  Plan plan;
  WorkQueue queue;
};

// A search is slow where the clues begin late, so two race from either end. Warnsdorff's rule has only one direction.
bool has_second_tour(const Problem& puzzle, const Control& control) {
  constexpr std::uint64_t kHeadStart = 2000;  // in nodes; most puzzles are settled by then
  const bool can_turn = !puzzle.strict_warnsdorff;
  StepwiseCount forwards(can_turn ? begun_at_a_clue(puzzle) : puzzle, control);
  std::optional<StepwiseCount> backwards;
  for (StepwiseCount* count = &forwards;;) {
    if (count->queue.tours() > 1 || count->queue.exhausted()) return count->queue.tours() > 1;
    control.throw_if_stopped();
    if (can_turn && forwards.queue.nodes() > kHeadStart) {
      if (!backwards) backwards.emplace(begun_at_a_clue(reversed(puzzle)), control);
      count = backwards->queue.nodes() < forwards.queue.nodes() ? &*backwards : &forwards;
    }
    if (!count->queue.exhausted()) count->advance();
  }
}

}  // namespace

Tour varied_tour(const Problem& problem, Tour tour, Random& random, const Control& control) {
  constexpr search::Effort kEffortEachSquare = 500;
  for (int step = 0; step < problem.length(); ++step) {
    if (problem.pin_at(step)) continue;
    Tour path(tour.begin(), tour.begin() + step);
    std::vector<Square> squares = squares_to_try(problem, path);
    shuffle(squares, random);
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
  shuffle(steps, random);
  for (const int step : steps) {
    if (std::ssize(puzzle.pins) <= fewest) break;
    if (problem.pin_at(step)) continue;
    puzzle.pins.erase(step);
    if (has_second_tour(puzzle, control)) puzzle.pins[step] = answer[step];
  }
  return puzzle;
}

}  // namespace ktour
