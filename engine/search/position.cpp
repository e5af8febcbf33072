#include "search/position.hpp"

#include <algorithm>

#include "search/rules.hpp"

namespace ktour::search {

void Position::push(Square square) {
  path_.push_back(square);
  flip(unvisited_, square);
  if (steps() == 1 || (steps() == 2 && context_->problem.counts_cycles())) find_ends();
}

void Position::pop() {
  flip(unvisited_, path_.back());
  path_.pop_back();
  if (steps() == 1 && context_->problem.counts_cycles()) find_ends();
}

void Position::assign(std::span<const Square> path) {
  const auto shared = std::ranges::mismatch(path_, path).in1 - path_.begin();
  while (steps() > shared) pop();
  for (const Square square : path.subspan(shared)) push(square);
}

// Where direction does not count, the ends also rule out the greater of a tour and its reverse.
void Position::find_ends() {
  const Problem& problem = context_->problem;
  const Board& board = problem.board;
  const Square start = path_.front();
  const Square least = !problem.ignores_direction() ? 0 : problem.closed ? path_.back() + 1 : start;
  const int last_step = problem.length() - 1, last_colour = (board.colour(start) + last_step) % 2;
  const auto end = problem.end();
  const auto consider = [&](Square square) {
    const auto opens_less = [&](const std::vector<Square>& image) { return image[square] < start; };
    if (square >= least && board.colour(square) == last_colour && end.value_or(square) == square &&
        context_->timetable.allows(last_step, square) &&
        !(problem.classes && std::ranges::any_of(context_->images, opens_less))) {
      flip(ends_, square);
    }
  };
  ends_ = {};
  if (problem.closed) {
    std::ranges::for_each(board.neighbours(start), consider);
  } else {
    for (Square square = 0; square < board.cells(); ++square) consider(square);
  }

  const auto goal = problem.closed ? start : end;
  goal_row_ = goal ? 2 * board.row(*goal) : board.rows() - 1;
  goal_col_ = goal ? 2 * board.col(*goal) : board.cols() - 1;
}

int Position::degree(Square square) const {
  int count = 0;
  for (const Square next : context_->destinations[square])
    count += next != square && contains(unvisited_, next) ? 1 : 0;
  return count;
}

MoveSet Position::legal_moves() const {
  const Timetable& timetable = context_->timetable;
  const auto& destinations = context_->destinations[path_.back()];
  const auto is_unvisited = [&](Square square) { return contains(unvisited_, square); };
  if (std::ranges::any_of(timetable.due_at(steps() - 1), is_unvisited)) return 0;

  int most_exits = 8;
  if (context_->problem.strict_warnsdorff) {
    for (const Square next : destinations) {
      if (is_unvisited(next)) most_exits = std::min(most_exits, degree(next));
    }
  }
  const bool is_free = !timetable.restricts() && most_exits == 8 && steps() >= std::ssize(context_->prefix);
  unsigned moves = 0;
  for (int move = 0; move < 8; ++move) {
    const Square next = destinations[move];
    const bool fits = is_free || (timetable.allows(steps(), next) && degree(next) <= most_exits &&
                                  context_->problem.pin_at(steps()).value_or(next) == next);
    moves |= static_cast<unsigned>(fits && is_unvisited(next)) << move;
  }
  return static_cast<MoveSet>(moves);
}

MoveSet Position::viable_moves() {
  const auto& destinations = context_->destinations[path_.back()];
  std::fill_n(exits_.words.begin(), context_->words, 0);
  for (unsigned moves = legal_moves(); moves != 0; moves = without_first(moves)) {
    flip(exits_, destinations[std::countr_zero(moves)]);
  }
  if (context_->fits_one_word()) {
    exits_.words[0] = viable_exits(context_->shifts, unvisited_.words[0], exits_.words[0], ends_.words[0]);
  } else {
    prune(context_->wide_shifts, {context_->words, &unvisited_, &exits_, &ends_});
  }
  unsigned viable = 0;
  for (int move = 0; move < 8; ++move) viable |= static_cast<unsigned>(contains(exits_, destinations[move])) << move;
  return static_cast<MoveSet>(viable);
}

// The fewest onward moves; among equals the farthest from the goal, which keeps the unvisited squares together
// around it; then by the seed.
int Position::best_move(MoveSet moves) const {
  if (std::has_single_bit(moves)) return std::countr_zero(moves);
  const Board& board = context_->problem.board;
  const int row = 2 * board.row(path_.back()) - goal_row_, col = 2 * board.col(path_.back()) - goal_col_;
  const std::uint64_t luck = scramble(context_->seed ^ scramble(unvisited_.words[path_.back() / kWordBits] + steps()));
  std::tuple best{9, 0, std::uint8_t{0}, 0};
  for (unsigned rest = moves; rest != 0; rest = without_first(rest)) {
    const int move = std::countr_zero(rest);
    const int rows_away = row + 2 * kKnightMoves[move].drow, cols_away = col + 2 * kKnightMoves[move].dcol;
    best =
        std::min(best, {degree(context_->after(path_.back(), move)), -(rows_away * rows_away + cols_away * cols_away),
                        static_cast<std::uint8_t>(luck >> (8 * move)), move});
  }
  return std::get<3>(best);
}

}  // namespace ktour::search
