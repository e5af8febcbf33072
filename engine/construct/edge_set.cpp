#include "construct/edge_set.hpp"

#include <algorithm>

namespace ktour::construct {

bool pins_are_edges(const Problem& problem) {
  const auto runs = std::ssize(problem.pins) - std::ssize(pinned_edges(problem));  // of pins at consecutive steps
  return runs <= (problem.closed ? 1 : (problem.start() ? 1 : 0) + (problem.end() ? 1 : 0));
}

EdgeSet::EdgeSet(const Problem& problem)
    : problem_(&problem),
      offsets_(problem.board),
      made_(problem.board.cells()),
      loose_(legal_moves(problem)),
      missing_(problem.length() - (problem.closed ? 0 : 1)) {
  if (!problem.closed) ends_ = {problem.start().value_or(-1), problem.end().value_or(-1)};
  // A square that forced edges fill is closed to every other move.
  const std::vector<Edge> forced = forced_edges(problem);
  for (const auto& [from, to] : forced) {
    const KnightEdge edge{from, direction_between(board(), from, to)};
    toggle(edge);
    toggle_fixed(edge);
  }
  for (const auto& [from, to] : forced) {
    for (const Square square : {from, to}) {
      for (const Direction direction : has_room(square) ? MoveSet() : loose(square)) toggle_fixed({square, direction});
    }
  }
}

void EdgeSet::offer_path(std::span<const Square> path) {
  for (std::size_t i = 1; i < path.size(); ++i) offer({path[i - 1], direction_between(board(), path[i - 1], path[i])});
}

bool EdgeSet::insist_on(KnightEdge edge) {
  if (!is_made(edge)) {
    for (const Square square : {edge.from, target(edge)}) {
      if (has_room(square)) continue;
      if (removable(square).empty()) return false;
      toggle({square, removable(square).first()});
    }
    toggle(edge);
  }
  toggle_fixed(edge);
  return true;
}

bool EdgeSet::try_two_opt(KnightEdge bridge) {
  const Square a = bridge.from, c = target(bridge);
  if (!addable(a).has(bridge.direction)) return false;
  for (const Direction to_b : removable(a)) {
    for (const Direction to_d : removable(c)) {
      const Move ab = kKnightMoves[to_b], ac = kKnightMoves[bridge.direction], cd = kKnightMoves[to_d];
      const Move bd{ac.drow + cd.drow - ab.drow, ac.dcol + cd.dcol - ab.dcol};
      const Square b = after(a, to_b);
      if (bd.drow * bd.drow + bd.dcol * bd.dcol != 5 || !addable(b).has(direction_of(bd))) continue;
      for (const KnightEdge edge : {KnightEdge{a, to_b}, {c, to_d}, bridge, {b, direction_of(bd)}}) toggle(edge);
      return true;
    }
  }
  return false;
}

std::optional<Square> EdgeSet::find_end() const {
  if (missing_ + (problem_->closed ? 0 : 1) == 0) return std::nullopt;
  for (const Square end : ends_) {
    if (end >= 0) return end;
  }
  for (Square square = 0; square < board().cells(); ++square) {
    if (has_room(square) && !board().is_hole(square)) return square;
  }
  return std::nullopt;
}

Tour EdgeSet::to_tour(Tour buffer) const {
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
