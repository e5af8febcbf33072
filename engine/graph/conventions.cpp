#include "graph/conventions.hpp"

#include <algorithm>

namespace ktour {

// Both directions fit only if reversal leaves every pin at its step. On a path that is the middle step; on a cycle, it
// is the first pin's step and the one opposite.
int directions_counted(const Problem& problem) {
  if (problem.ignores_direction()) return 1;
  const int length = problem.length();
  const auto stays = [&](const auto& pin) {
    return problem.closed ? 2 * (pin.first - problem.pins.begin()->first) % length == 0 : 2 * pin.first == length - 1;
  };
  return std::ranges::all_of(problem.pins, stays) ? 2 : 1;
}

bool orient(const Problem& problem, Tour& tour, Random& random) {
  if (problem.ignores_direction()) return true;
  if (random.below(2) == 1) std::ranges::reverse(tour);
  return turn_to_fit_pins(problem, tour);
}

bool stands_for_its_class(const Problem& problem, const Tour& tour) {
  if (!problem.classes) return true;
  Problem apart = problem;
  apart.classes = false;
  apart.undirected = true;
  return canonical_form(apart, tour) == canonical_form(problem, tour);
}

}  // namespace ktour
