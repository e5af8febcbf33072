#include "board/symmetric_tours.hpp"

namespace ktour {

SymmetricKinds::SymmetricKinds(const Board& board, bool closed, Symmetry symmetry)
    : order(symmetry.is_quarter_turn() ? 4 : 2) {
  const int length = board.squares();
  std::vector<Square> fixed, beside_image;
  for (Square square = 0; square < board.cells() && fixed.size() <= 2; ++square) {
    if (board.is_hole(square)) continue;
    const Square image = symmetry(board, square);
    if (image == square) fixed.push_back(square);
    if (square < image && order == 2 && board.is_move(square, image)) beside_image.push_back(square);
  }
  // A shifted tour has each image length / order steps on, which changes the colour exactly if that number is odd.
  const Square some = board.least_square();
  const bool changes_colour = board.colour(symmetry(board, some)) != board.colour(some);
  may_shift = closed && fixed.empty() && (!board.has_colours() || changes_colour == (length / order % 2 == 1));
  // Every fixed square is a turn, and the other turns are moves. Only a cycle of odd length has one of each.
  const std::size_t needed = closed ? 2 : 1;
  may_mirror = order == 2 && fixed.size() <= needed && fixed.size() + beside_image.size() >= needed;
  if (!may_mirror) return;
  turns = fixed;
  if (fixed.size() < needed) turns.insert(turns.end(), beside_image.begin(), beside_image.end());
}

bool needs_symmetry(const Problem& problem) {
  const Board& board = problem.board;
  if (!problem.symmetry || problem.length() == 1) return false;
  for (Square square = 0; square < board.cells(); ++square) {
    if (!board.is_hole(square) && (*problem.symmetry)(board, square) != square) return true;
  }
  return false;
}

std::optional<Problem> with_implied_conditions(const Problem& problem) {
  if (!needs_symmetry(problem)) return problem;
  const Board& board = problem.board;
  const Symmetry symmetry = *problem.symmetry;
  const SymmetricKinds kinds(board, problem.closed, symmetry);
  const int length = problem.length();
  Problem implied = problem;
  for (const auto& [step, square] : problem.pins) {
    if (problem.closed && kinds.may_mirror) break;
    const Square image = (kinds.order == 4 ? kHalfTurn : symmetry)(board, square);
    const int image_step = problem.closed ? (step + length / 2) % length : length - 1 - step;
    if (implied.pins.emplace(image_step, image).first->second != image) return std::nullopt;
  }
  for (Edge move : forced_edges(implied)) {
    if (!board.is_move(move.first, move.second)) return std::nullopt;
    for (int i = 0; i < kinds.order; ++i) implied.required.insert(move = symmetry(board, move));
  }
  for (Edge move : problem.forbidden) {
    for (int i = 0; i < kinds.order; ++i) implied.forbidden.insert(move = symmetry(board, move));
    if (implied.required.contains(move)) return std::nullopt;
  }
  return implied;
}

}  // namespace ktour
