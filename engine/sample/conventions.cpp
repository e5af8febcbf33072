#include "sample/conventions.hpp"

#include <algorithm>

namespace ktour::sampling {
namespace {

// A cycle is first turned so that one pin is in its place.
bool fit_to_pins(const Problem& problem, Tour& tour) {
  if (problem.closed) {
    const auto [step, square] = *problem.pins.begin();
    const std::ptrdiff_t ahead = std::ranges::find(tour, square) - tour.begin() - step;
    std::rotate(tour.begin(), tour.begin() + (ahead < 0 ? ahead + std::ssize(tour) : ahead), tour.end());
  }
  return std::ranges::all_of(problem.pins, [&](const auto& pin) { return tour[pin.first] == pin.second; });
}

}  // namespace

// Reversal leaves only these steps in place: the middle of a path; on a cycle, one pin's step and the one opposite.
// A pin at any other step fits at most one direction.
int directions_of(const Problem& problem) {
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
  if (fit_to_pins(problem, tour)) return true;
  std::ranges::reverse(tour);
  return fit_to_pins(problem, tour);
}

bool settle(const Problem& problem, Tour& tour) {
  if (!problem.ignores_direction()) return true;
  Tour least = least_form(problem, tour);
  if (problem.classes) {
    Problem apart = problem;
    apart.classes = false;
    apart.undirected = true;
    if (least_form(apart, tour) != least) return false;
  }
  tour = std::move(least);
  return true;
}

}  // namespace ktour::sampling
