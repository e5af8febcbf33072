// Chooses the method. Each answers "no" only with a proof, and hands on what it cannot decide.
#include "construct/backtracker.hpp"
#include "construct/construct.hpp"
#include "construct/link_up.hpp"
#include "construct/puzzle.hpp"
#include "construct/repair.hpp"

namespace ktour {
namespace {

using namespace construct;
using Outcome = Backtracker::Outcome;

constexpr int kMostSquaresToWalk = 10'000;
constexpr std::uint64_t kRetreatsThatPay = 2'000;

// Warnsdorff's rule with a little backing up: a tour, or the path on which it gave up.
Tour walk(const Problem& problem, std::uint64_t seed, const Control& control) {
  Backtracker backtracker(problem, seed, std::nullopt, control);
  const Square start = backtracker.best_start();
  if (start < 0) return {};
  const bool found = backtracker.search(start, kRetreatsThatPay) == Outcome::found;
  Tour path = backtracker.take_path();
  if (!found && !path.empty()) path.pop_back();
  return path;
}

// Nothing can be repaired without breaking the rule, and backing up seldom reaches the choice that was wrong. So the
// search starts again and again, with other ties and more patience.
Solution follow_the_rule_strictly(const Problem& problem, std::uint64_t seed, const Control& control) {
  Random random(seed);
  for (std::uint64_t retreats = kRetreatsThatPay;; retreats += retreats / 64) {
    control.report({.phase = "trying the ties of Warnsdorff's rule"});
    Backtracker backtracker(problem, random.next(), std::nullopt, control);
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
Solution rough_tour(const Problem& problem, const Tour& path, std::uint64_t seed, const Control& control) {
  Links links(problem);
  return link_up(links, path, seed, control);
}

Solution find_any(const Problem& problem, std::uint64_t seed, const Control& control) {
  Tour path;
  if (problem.length() <= kMostSquaresToWalk || problem.strict_warnsdorff) path = walk(problem, seed, control);
  if (std::ssize(path) == problem.length()) return {std::move(path)};
  if (problem.strict_warnsdorff) path = Tour();

  Solution rough = rough_tour(problem, path, seed, control);
  if (!rough.found()) return rough;
  if (problem.strict_warnsdorff) {
    rough = {};
    return follow_the_rule_strictly(problem, seed, control);
  }
  return pins_are_links(problem) ? std::move(rough) : solve_puzzle(problem, std::move(rough.tour), seed, control);
}

}  // namespace

std::optional<Tour> try_quickly(const Problem& problem, std::uint64_t seed) {
  if (problem.strict_warnsdorff || !pins_are_links(problem) || find_obstacle(problem)) return std::nullopt;
  const Control control;
  Tour path = walk(problem, seed, control);
  if (std::ssize(path) == problem.length()) return path;
  Links links(problem);
  links.offer_path(path);
  return repair_briefly(links, seed, control);
}

Solution solve(const Problem& problem, std::uint64_t seed, const Control& control) {
  problem.validate();
  if (auto obstacle = find_obstacle(problem)) return Solution::none(std::move(*obstacle));
  Solution solution = find_any(problem, seed, control);
  if (solution.found()) take_canonical_form(problem, solution.tour);
  return solution;
}

}  // namespace ktour
