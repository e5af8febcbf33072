// Chooses the method. Each answers "no" only with a proof, and hands on what it cannot decide.
//
//     up to 10,000 squares            Warnsdorff's rule                               backtracker.cpp
//     a dead end, holes, both ends    a matching, whose cycles are joined             repair.cpp
//     large boards; long strips       tiles that are switched together; a sweep       tiles.cpp, strips.cpp
//     few clues; more clues           reversing stretches; belief propagation         puzzle.cpp
//     a symmetry                      a tour of a part of the board, and its images   unfolding.cpp
//     other pieces, wraps and graphs  alternating paths, 2-opt moves, random kicks    cycle_patching.cpp
//     a move order                    the first move after which repair succeeds      move_order.cpp
//
// These take turns with two complete methods: a SAT solver (tour_formula.cpp) and, on a narrow board of up to 4,096
// squares with no clues, the frontier method (jobs/frontier_prover.cpp).
#include "board/features.hpp"
#include "construct/any_graph.hpp"
#include "construct/backtracker.hpp"
#include "construct/completion.hpp"
#include "construct/construct.hpp"
#include "construct/puzzle.hpp"
#include "construct/repair.hpp"
#include "construct/unfolding.hpp"

namespace ktour {
namespace {

using namespace construct;
using Outcome = Backtracker::Outcome;

constexpr int kMostSquaresToWalk = 10'000;
constexpr std::uint64_t kRetreatsThatPay = 2'000;

// Warnsdorff's rule with a little backing up: a tour, or the path on which it gave up.
Solution walk(const Problem& problem, std::uint64_t seed, WorkMeter& meter) {
  Backtracker backtracker(problem, seed, std::nullopt, meter);
  const Square start = backtracker.best_start();
  if (start < 0) return {};
  const bool found = backtracker.search(start, kRetreatsThatPay) == Outcome::found;
  Tour path = backtracker.take_path();
  if (!found && !path.empty()) path.pop_back();
  return {std::move(path), "", backtracker.record()};
}

// Nothing can be repaired without breaking the rule, and backing up seldom reaches the choice that was wrong. So the
// search starts again and again, with other ties and more patience.
Solution follow_the_rule_strictly(const Problem& problem, std::uint64_t seed, WorkMeter& meter) {
  Random random(seed);
  for (std::uint64_t retreats = kRetreatsThatPay;; retreats += retreats / 64) {
    meter.control().report({.phase = "trying the ties of Warnsdorff's rule"});
    Backtracker backtracker(problem, random.next(), std::nullopt, meter);
    backtracker.loosen_ties(1 << random.below(std::bit_width(static_cast<unsigned>(problem.length()))));
    Outcome outcome = Outcome::exhausted;
    const int cells = problem.board.cells(), first = static_cast<int>(random.below(cells));
    for (int i = 0; i < cells && outcome == Outcome::exhausted; ++i) {
      if (backtracker.can_start((first + i) % cells)) outcome = backtracker.search((first + i) % cells, retreats);
    }
    if (outcome == Outcome::found) return {backtracker.take_path()};
    if (outcome == Outcome::exhausted) return Solution::exhausted();
  }
}

// A tour that heeds neither the steps of inner clues nor the strict rule.
Solution rough_tour(const Problem& problem, const Tour& path, std::uint64_t seed, const Prover& provers,
                    WorkMeter& meter) {
  EdgeSet edges(problem);
  return complete_tour(edges, path, seed, meter, provers);
}

Solution find_any(const Problem& problem, std::uint64_t seed, const Prover& helper, WorkMeter& meter) {
  SatSolver sat(problem, meter);
  const Prover provers = [&](search::Effort effort) {
    std::optional<Solution> solution = helper ? helper(effort) : std::nullopt;
    return solution ? solution : sat.next_tour(std::min(effort, meter.left()));
  };
  if (!problem.board.is_plain() || needs_symmetry(problem)) return solve_any_graph(problem, seed, sat, provers, meter);
  Tour path;
  if (problem.length() <= kMostSquaresToWalk || problem.strict_warnsdorff) {
    Solution walked = walk(problem, seed, meter);
    if (std::ssize(walked.tour) == problem.length()) return walked;
    if (!problem.strict_warnsdorff) path = std::move(walked.tour);
  }

  Solution rough = rough_tour(problem, path, seed, provers, meter);
  if (!rough.found()) return rough;
  if (problem.strict_warnsdorff) {
    rough = {};
    return follow_the_rule_strictly(problem, seed, meter);
  }
  if (pins_are_edges(problem)) return rough;
  return solve_puzzle(problem, std::move(rough.tour), seed, sat, provers, meter);
}

// One brief try by the method that suits the problem. Empty if it fails.
Tour quick_tour(const Problem& problem, std::uint64_t seed, WorkMeter& meter) {
  if (!problem.board.is_plain()) return patch_briefly(problem, seed, meter);
  if (Random random(seed); needs_symmetry(problem)) return unfold_a_part(problem, random, meter);
  Tour path = walk(problem, seed, meter).tour;
  if (std::ssize(path) == problem.length()) return path;
  EdgeSet edges(problem);
  edges.offer_path(path);
  return repair_briefly(edges, seed, meter).value_or(Tour());
}

// A large board's tables are nearly all that it needs, and their sizes are known in advance.
std::uint64_t bytes_to_solve(const Problem& problem) {
  constexpr std::uint64_t kFixedBytes = 1 << 20;
  const std::uint64_t each_cell = !pins_are_edges(problem)                             ? 16
                                  : problem.board.holes().empty() && !problem.symmetry ? 8
                                                                                       : 10;
  return kFixedBytes + each_cell * problem.board.cells();
}

// Setting up a problem has its cost too, even if an obstacle then settles it.
search::Effort effort_to_pose(const Problem& problem) { return 8 * problem.board.cells(); }

}  // namespace

search::Advice try_quickly(const Problem& problem, std::uint64_t seed) {
  if (problem.strict_warnsdorff || !pins_are_edges(problem)) return {};
  if (find_obstacle(problem)) return {{}, true, effort_to_pose(problem)};
  const Control control;
  WorkMeter meter(control, INT64_MAX, UINT64_MAX);
  Tour tour = quick_tour(problem, seed, meter);
  return {std::move(tour), false, effort_to_pose(problem) + meter.spent()};
}

search::Advice try_to_solve(const Problem& problem, std::uint64_t seed, search::Effort effort, std::uint64_t bytes,
                            const Control& control) {
  if (find_obstacle(problem)) return {{}, true, effort_to_pose(problem)};
  WorkMeter meter(control, effort, bytes);
  std::optional<Solution> solution;
  try {
    solution = find_any(problem, seed, {}, meter);
  } catch (const WorkMeter::OutOfEffort&) {  // undecided
  } catch (const ResourceError&) {           // likewise
  }
  return {solution ? solution->tour : Tour(), solution && !solution->found(), effort_to_pose(problem) + meter.spent()};
}

Solution solve(const Problem& problem, std::uint64_t seed, const Control& control, const Prover& helper) {
  problem.validate();
  require_honoured(abilities::kUnscored, problem);
  WorkMeter meter(control);
  meter.require(bytes_to_solve(problem));
  if (auto obstacle = find_obstacle(problem)) return Solution::none(std::move(*obstacle));
  Solution solution = find_any(problem, seed, helper, meter);
  if (solution.found()) take_canonical_form(problem, solution.tour);
  return solution;
}

}  // namespace ktour
