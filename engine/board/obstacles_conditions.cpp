// Arguments from the symmetry that is asked for, and from required and forbidden moves.
#include <fmt/format.h>

#include <map>

#include "base/base.hpp"
#include "board/names.hpp"
#include "board/obstacles_rules.hpp"
#include "board/symmetric_tours.hpp"

namespace ktour::obstacles {
namespace {

std::string why_no_kind_fits(const Problem& problem, int order) {
  const std::string_view name = name_of(*problem.symmetry);
  if (!problem.closed && order == 4) return "a quarter turn cannot keep a tour that has two ends; see ‹closed›";
  if (!problem.closed) {
    return fmt::format(
        "{} symmetry reverses an open tour, so the middle of the tour must be the only square that stays in place, or "
        "a move from a square to its image, and this board allows neither",
        name);
  }
  if (!problem.board.has_colours()) {
    return fmt::format("{} symmetry must move every square{}, and on this board it does not", name,
                       order == 4 ? "" : " or else keep just two squares or moves of a closed tour in place");
  }
  std::string shift = fmt::format(
      "{} symmetry cannot take each square {} steps round the tour, since that needs every square to move and {} its "
      "colour",
      name, with_commas(problem.length() / order), problem.length() / order % 2 == 1 ? "change" : "keep");
  if (order == 4) return shift;
  return shift + "; nor can it reverse the tour, since that needs just two squares or two moves that stay in place";
}

}  // namespace

Reason board_lacks_the_symmetry(const Problem& problem) {
  if (!problem.symmetry) return std::nullopt;
  const std::string_view name = name_of(*problem.symmetry);
  if (!problem.symmetry->keeps(problem.board)) return fmt::format("the holes do not have {} symmetry", name);
  if (!needs_symmetry(problem)) return std::nullopt;
  const SymmetricKinds kinds(problem.board, problem.closed, *problem.symmetry);
  if (!kinds.any()) return why_no_kind_fits(problem, kinds.order);
  const std::optional<Problem> implied = with_implied_conditions(problem);
  if (implied && !square_pinned_twice(*implied) && !forbidden_moves_are_needed(*implied) &&
      !required_moves_collide(*implied)) {
    return std::nullopt;
  }
  return fmt::format("the given squares and moves contradict each other or their images under {} symmetry", name);
}

Reason forbidden_moves_are_needed(const Problem& problem) {
  if (problem.forbidden.empty()) return std::nullopt;
  const Board& board = problem.board;
  for (const Edge& move : pinned_edges(problem)) {
    if (!problem.is_forbidden(move.first, move.second)) continue;
    return fmt::format("the given squares make the move {}, which is forbidden", move_name(board, move));
  }
  for (const auto& [a, b] : problem.forbidden) {
    for (const Square square : {a, b}) {
      const int left = problem.neighbours(square).size();
      if (left >= (problem.closed ? 2 : 1)) continue;
      return fmt::format("the forbidden moves leave {} {}", shown_name(board, square),
                         left == 0 ? "no neighbour" : "only one neighbour, and a closed tour needs two");
    }
  }
  return std::nullopt;
}

Reason required_moves_collide(const Problem& problem) {
  if (problem.required.empty()) return std::nullopt;
  const Board& board = problem.board;
  std::map<Square, int> moves_at;
  std::map<Square, Square> far_end;  // of the path of forced edges that ends at a square
  int moves = 0;
  for (const auto& [a, b] : forced_edges(problem)) {
    ++moves;
    for (const Square square : {a, b}) {
      const bool is_end = !problem.closed && (square == problem.start() || square == problem.end());
      if (++moves_at[square] <= (is_end ? 1 : 2)) continue;
      return fmt::format("{} would have {}", shown_name(board, square),
                         is_end ? "two moves, and an end of the tour has one" : "three moves, and a tour gives it two");
    }
    const Square beyond_a = far_end.emplace(a, a).first->second, beyond_b = far_end.emplace(b, b).first->second;
    if (beyond_a == b && !(problem.closed && moves == problem.length())) {
      return fmt::format("the required move {} closes a loop{}", move_name(board, {a, b}),
                         problem.closed ? " that leaves squares out" : ", which only a tour with ‹closed› may do");
    }
    far_end[beyond_a] = beyond_b;
    far_end[beyond_b] = beyond_a;
  }
  return std::nullopt;
}

}  // namespace ktour::obstacles
