#include "search/position.hpp"

#include <algorithm>
#include <climits>

#include "search/rules.hpp"

namespace ktour::search {

Position::Position(const SearchContext& context, std::optional<Square> pivot)
    : context_(&context), pivot_(pivot), unvisited_(context.squares) {
  if (context.quotient) symmetric_.emplace_back(context);
}

// Whether the possible last squares depend on the second. A cycle is written in the direction whose second square is
// less than its last, and a required move of the first square that does not open the tour has to close it.
bool Position::second_square_decides_ends() const {
  return context_->problem.counts_cycles() || (context_->problem.closed && context_->has_move_conditions());
}

void Position::push(Square square) {
  path_.push_back(square);
  flip(unvisited_, square);
  if (!symmetric_.empty()) symmetric_.front().push(square);
  if (steps() == 1 || (steps() == 2 && second_square_decides_ends())) find_ends();
}

void Position::pop() {
  flip(unvisited_, path_.back());
  path_.pop_back();
  if (!symmetric_.empty()) symmetric_.front().pop();
  if (steps() == 1 && second_square_decides_ends()) find_ends();
}

void Position::assign(std::span<const Square> path) {
  const auto shared = std::ranges::mismatch(path_, path).in1 - path_.begin();
  while (steps() > shared) pop();
  for (const Square square : path.subspan(shared)) push(square);
}

// The squares on which the tour may end. Where direction does not count, that leaves out the ends that would make it
// greater than its reverse.
void Position::find_ends() {
  const Problem& problem = context_->problem;
  const Board& board = problem.board;
  const Graph& graph = context_->graph;
  const Square start = path_.front();
  const Square least = !problem.ignores_direction() ? 0 : problem.closed ? path_.back() + 1 : start;
  const int last_step = problem.length() - 1;
  const auto end = context_->implied.end();
  const auto meets_conditions = [&](Square square) {
    if (!context_->has_move_conditions()) return true;
    if (!problem.closed) return context_->required[square].size() <= 1;
    const auto is_made = [&](Square other) { return steps() < 2 || other == path_[1] || other == square; };
    return graph.is_usable(start, square) && std::ranges::all_of(graph.forced_neighbours(start), is_made);
  };
  const auto consider = [&](Square square) {
    if (meets_conditions(square) && square >= least && context_->colours_allow(start, last_step, square) &&
        end.value_or(square) == square && context_->step_domains.allows(last_step, square) &&
        !(problem.classes && context_->has_image_before(square, start))) {
      flip(ends_, square);
    }
  };
  ends_ = {};
  std::ranges::for_each(problem.closed ? graph.neighbours(start) : graph.vertices(), consider);
  if (!symmetric_.empty()) symmetric_.front().allow_ends(ends_);

  const auto goal = problem.closed ? start : end;
  goal_row_ = goal ? 2 * board.row(*goal) : board.rows() - 1;
  goal_col_ = goal ? 2 * board.col(*goal) : board.cols() - 1;
}

int Position::degree(Square square) const {
  int count = 0;
  for (const Square next : context_->destinations_of(square))
    count += next != square && contains(unvisited_, next) ? 1 : 0;
  return count;
}

ArcSet Position::legal_moves() const {
  const StepDomains& domains = context_->step_domains;
  const std::span<const Square> destinations = context_->destinations_of(path_.back());
  const auto is_unvisited = [&](Square square) { return contains(unvisited_, square); };
  if (std::ranges::any_of(domains.due_at(steps() - 1), is_unvisited)) return {};

  int most_exits = INT_MAX;
  if (context_->problem.strict_warnsdorff) {
    for (const Square next : destinations) {
      if (is_unvisited(next)) most_exits = std::min(most_exits, degree(next));
    }
  }
  const bool is_free = !domains.restricts() && most_exits == INT_MAX && steps() >= std::ssize(context_->prefix);
  const std::optional<Square> barred = barred_at(steps());
  Word moves = 0;
  for (int move = 0; move < std::ssize(destinations); ++move) {
    const Square next = destinations[move];
    const bool fits =
        is_free || (domains.allows(steps(), next) && (most_exits == INT_MAX || degree(next) <= most_exits) &&
                    context_->problem.pin_at(steps()).value_or(next) == next);
    moves |= static_cast<Word>(fits && is_unvisited(next) && next != barred) << move;
  }
  return context_->has_move_conditions() ? ArcSet(moves) & moves_that_meet_conditions() : ArcSet(moves);
}

// A required move is made as soon as one of its squares is reached. The other is then never reached in another way,
// so positions with the same unvisited squares and exits still have the same endings.
ArcSet Position::moves_that_meet_conditions() const {
  const Square head = path_.back();
  if (steps() > 1 || !context_->problem.closed) {
    for (const Direction move : context_->required[head]) {
      if (contains(unvisited_, context_->after(head, move))) return ArcSet::only(move);
    }
  }
  return context_->usable[head];
}

ArcSet Position::viable_moves() {
  if (!symmetric_.empty()) return symmetric_.front().viable_moves(legal_moves());
  const std::span<const Square> destinations = context_->destinations_of(path_.back());
  std::fill_n(exits_.words.begin(), context_->words, 0);
  for (const Direction move : legal_moves()) flip(exits_, destinations[move]);
  if (!context_->is_plain) {
    prune(context_->matrix, {context_->words, &unvisited_, &exits_, &ends_});
  } else if (context_->fits_one_word()) {
    exits_.words[0] = viable_exits(context_->shifts, unvisited_.words[0], exits_.words[0], ends_.words[0]);
  } else {
    prune(context_->wide_shifts, {context_->words, &unvisited_, &exits_, &ends_});
  }
  Word viable = 0;
  for (int move = 0; move < std::ssize(destinations); ++move)
    viable |= static_cast<Word>(contains(exits_, destinations[move])) << move;
  return ArcSet(viable);
}

// The fewest onward moves; among equals the farthest from the goal, which keeps the unvisited squares together
// around it; then by the seed.
Direction Position::best_move(ArcSet moves) const {
  if (moves.size() == 1) return moves.first();
  const Board& board = context_->problem.board;
  const int row = 2 * board.row(path_.back()) - goal_row_, col = 2 * board.col(path_.back()) - goal_col_;
  const std::uint64_t luck = scramble(context_->seed ^ scramble(unvisited_.words[path_.back() / kWordBits] + steps()));
  const auto remoteness = [&](Direction move, Square next) {
    if (!context_->remoteness.empty()) return context_->remoteness[next];
    const int rows_away = context_->is_plain ? row + 2 * kKnightMoves[move].drow : 2 * board.row(next) - goal_row_;
    const int cols_away = context_->is_plain ? col + 2 * kKnightMoves[move].dcol : 2 * board.col(next) - goal_col_;
    return rows_away * rows_away + cols_away * cols_away;
  };
  std::tuple best{INT_MAX, 0, std::uint8_t{0}, 0};
  for (const Direction move : moves) {
    const Square next = context_->after(path_.back(), move);
    best = std::min(
        best, {symmetric_.empty() ? degree(next) : symmetric_.front().fresh_neighbours(next), -remoteness(move, next),
               static_cast<std::uint8_t>(std::rotr(luck, 8 * move + move / 8)), move});
  }
  return std::get<3>(best);
}

}  // namespace ktour::search
