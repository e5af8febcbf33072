// Arguments from the pins: a square has one step, and it takes so many moves to get from one pin to the next.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include "base/base.hpp"
#include "board/names.hpp"
#include "board/obstacles_rules.hpp"

namespace ktour::obstacles {
namespace {

// Up to this size the way between two pins is found on the board itself, around its holes.
constexpr int kMostCellsToWalk = 1024;

int fewest_moves(const Board& board, Square from, Square to) {
  const bool walk = board.cells() <= kMostCellsToWalk && !board.is_move(from, to);
  return walk ? board.distances_from(from)[to] : moves_at_least(board, from, to);
}

}  // namespace

Reason square_pinned_twice(const Problem& problem) {
  std::unordered_map<Square, int> step_of;
  for (const auto& [step, square] : problem.pins) {
    const auto [earlier, is_new] = step_of.emplace(square, step);
    if (is_new) continue;
    const std::string name = shown_name(problem.board, square);
    if (earlier->second == 0 && step == problem.length() - 1) {
      return fmt::format(
          "a tour visits {} once, so it cannot both start and end there; for a tour whose last square is a move from "
          "its first, use ‹closed› and leave out ‹end›",
          name);
    }
    return fmt::format("a tour visits {} once, so it cannot be both step {} and step {}", name, earlier->second + 1,
                       step + 1);
  }
  return std::nullopt;
}

Reason pins_too_far_apart(const Problem& problem) {
  const Board& board = problem.board;
  if (problem.pins.size() < 2) return std::nullopt;
  for (auto pin = problem.pins.begin(); pin != problem.pins.end(); ++pin) {
    const bool wraps = std::next(pin) == problem.pins.end();
    if (wraps && !problem.closed) break;
    const auto next = wraps ? problem.pins.begin() : std::next(pin);
    const int moves = next->first - pin->first + (wraps ? problem.length() : 0);
    const int needed = fewest_moves(board, pin->second, next->second);
    if (needed <= moves) continue;
    return fmt::format("{} (step {}) and {} (step {}) are too far apart: {} at least {}, and {} has {}",
                       shown_name(board, pin->second), pin->first + 1, shown_name(board, next->second), next->first + 1,
                       board.is_plain() ? "a knight needs" : "the way takes", counted(needed, "move"),
                       wraps ? "a closed tour" : "the tour", moves);
  }
  return std::nullopt;
}

}  // namespace ktour::obstacles

namespace ktour {

int moves_at_least(const Board& board, Square from, Square to) {
  if (from == to) return 0;
  if (board.is_move(from, to)) return 1;
  if (!board.is_plain()) return 2;
  const int drow = std::abs(board.row(from) - board.row(to)), dcol = std::abs(board.col(from) - board.col(to));
  const int moves =
      std::max({2, (drow + 1) / 2, (dcol + 1) / 2, (drow + dcol + 2) / 3, drow == 2 && dcol == 2 ? 4 : 0});
  return moves + ((moves + drow + dcol) & 1);
}

}  // namespace ktour
