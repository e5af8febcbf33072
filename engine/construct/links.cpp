#include "construct/links.hpp"

#include <algorithm>

namespace ktour::construct {
namespace {

std::optional<Square> pin_after(const Problem& problem, int step) {
  return problem.pin_at(problem.closed ? (step + 1) % problem.length() : step + 1);
}

}  // namespace

bool pins_are_links(const Problem& problem) {
  const auto runs =
      std::ranges::count_if(problem.pins, [&](const auto& pin) { return !pin_after(problem, pin.first); });
  return runs <= (problem.closed ? 1 : (problem.start() ? 1 : 0) + (problem.end() ? 1 : 0));
}

Links::Links(const Problem& problem)
    : problem_(&problem),
      offsets_(problem.board),
      made_(problem.board.cells()),
      loose_(legal_moves(problem.board)),
      missing_(problem.length() - (problem.closed ? 0 : 1)) {
  if (!problem.closed) ends_ = {problem.start().value_or(-1), problem.end().value_or(-1)};
  for (const auto& [step, square] : problem.pins) {
    const auto next = pin_after(problem, step);
    if (!next) continue;
    const Link link{square, direction_between(board(), square, *next)};
    toggle(link);
    toggle_fixed(link);
  }
  // A square that the pins fill is closed to every other move.
  for (const auto& [step, square] : problem.pins) {
    if (has_room(square)) continue;
    for (const Direction direction : loose(square)) toggle_fixed({square, direction});
  }
}

void Links::offer_path(std::span<const Square> path) {
  for (std::size_t i = 1; i < path.size(); ++i) offer({path[i - 1], direction_between(board(), path[i - 1], path[i])});
}

bool Links::insist_on(Link link) {
  if (!is_made(link)) {
    for (const Square square : {link.from, target(link)}) {
      if (has_room(square)) continue;
      if (removable(square).empty()) return false;
      toggle({square, removable(square).first()});
    }
    toggle(link);
  }
  toggle_fixed(link);
  return true;
}

bool Links::try_switch(Link bridge) {
  const Square a = bridge.from, c = target(bridge);
  if (!addable(a).has(bridge.direction)) return false;
  for (const Direction to_b : removable(a)) {
    for (const Direction to_d : removable(c)) {
      const Move ab = kKnightMoves[to_b], ac = kKnightMoves[bridge.direction], cd = kKnightMoves[to_d];
      const auto b_to_d = direction_of({ac.drow + cd.drow - ab.drow, ac.dcol + cd.dcol - ab.dcol});
      const Square b = after(a, to_b);
      if (!b_to_d || !addable(b).has(*b_to_d)) continue;
      for (const Link link : {Link{a, to_b}, Link{c, to_d}, bridge, Link{b, *b_to_d}}) toggle(link);
      return true;
    }
  }
  return false;
}

std::optional<Square> Links::find_end() const {
  if (missing_ + (problem_->closed ? 0 : 1) == 0) return std::nullopt;
  for (const Square end : ends_) {
    if (end >= 0) return end;
  }
  for (Square square = 0; square < board().cells(); ++square) {
    if (has_room(square) && !board().is_hole(square)) return square;
  }
  return std::nullopt;
}

Tour Links::to_tour(Tour buffer) const {
  Tour tour = std::move(buffer);
  tour.resize(problem_->length());
  follow(find_end().value_or(board().least_square()),
         [next = tour.begin()](Square square) mutable { *next++ = square; });
  const bool backwards = problem_->pinned() && board().colour(tour.front()) != first_colour(*problem_);
  if (!problem_->closed && (backwards || tour.front() == ends_[1])) std::ranges::reverse(tour);
  if (problem_->closed && problem_->pinned()) turn_to_fit_pins(*problem_, tour);
  return tour;
}

}  // namespace ktour::construct
