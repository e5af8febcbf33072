#include "construct/least_form.hpp"

#include <algorithm>

namespace ktour::construct {
namespace {

// One of the sequences that are the same tour, read off the tour as it stands.
struct Reading {
  Symmetry symmetry;
  int first = 0, stride = 1;
};

}  // namespace

void take_least_form(const Problem& problem, Tour& tour) {
  if (!problem.ignores_direction()) return;
  const Board& board = problem.board;
  const int length = problem.length();
  const auto square_at = [&](const Reading& reading, int step) {
    return reading.symmetry(board, tour[(reading.first + reading.stride * step + length) % length]);
  };
  Square least_square = 0;
  while (board.is_hole(least_square)) ++least_square;

  Reading best;
  for (const Symmetry symmetry : problem.classes ? symmetries_of(board) : std::vector<Symmetry>(1)) {
    Reading forwards{symmetry, 0, 1}, backwards{symmetry, length - 1, -1};
    if (problem.closed) {
      while (symmetry(board, tour[forwards.first]) != least_square) ++forwards.first;
      backwards.first = forwards.first;
    }
    for (const Reading& reading : {forwards, backwards}) {
      if (reading.symmetry == best.symmetry && reading.first == best.first && reading.stride == best.stride) continue;
      int step = 0;
      while (step + 1 < length && square_at(reading, step) == square_at(best, step)) ++step;
      if (square_at(reading, step) < square_at(best, step)) best = reading;
    }
  }

  if (best.stride < 0) std::ranges::reverse(tour);
  std::rotate(tour.begin(), tour.begin() + (best.stride < 0 ? length - 1 - best.first : best.first), tour.end());
  if (best.symmetry == Symmetry{}) return;
  for (Square& square : tour) square = best.symmetry(board, square);
}

}  // namespace ktour::construct
