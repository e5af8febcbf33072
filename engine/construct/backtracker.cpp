#include "construct/backtracker.hpp"

#include <algorithm>

namespace ktour::construct {
namespace {

constexpr int kLotBits = 24;  // the lowest of a rank

// The least of some ranks, and whether only its lot put it first.
struct LeastRank {
  bool offer(std::uint64_t other) {
    if (other >> kLotBits <= rank >> kLotBits) is_tied = other >> kLotBits == rank >> kLotBits;
    return other < std::exchange(rank, std::min(rank, other));
  }

  std::uint64_t rank = UINT64_MAX;
  bool is_tied = false;
};

}  // namespace

Backtracker::Backtracker(const Problem& problem, std::uint64_t seed, const std::optional<MoveOrder>& order,
                         WorkMeter& meter)
    : problem_(problem),
      board_(problem.board),
      seed_(seed),
      order_(order),
      meter_(meter),
      offsets_(board_),
      first_colour_(first_colour(problem)),
      legal_(problem.strict_warnsdorff ? legal_moves(board_) : legal_moves(problem)),
      cells_(board_.cells()),
      last_(problem.end()) {
  for (Square square = 0; square < board_.cells(); ++square) cells_[square].onward = legal_[square].size() & 15;
  for (const auto& pin : problem.pins) cells_[pin.second].pinned = 1;
  for (const std::set<Edge>* const moves : {&problem.required, &problem.forbidden}) {
    for (const auto& [a, b] : *moves) cells_[a].has_condition = cells_[b].has_condition = 1;
  }
  meter.spend(board_.cells());
  path_.reserve(problem.length());
  untried_.reserve(problem.length());
}

bool Backtracker::can_start(Square square) const {
  if (board_.is_hole(square) || (prunes_ && first_colour_ && board_.colour(square) != *first_colour_)) return false;
  return fits_next_pin(square);
}

Square Backtracker::best_start() {
  Square best = -1;
  LeastRank least;
  for (Square square = 0; square < board_.cells(); ++square) {
    if (best >= 0 && cells_[square].onward > cells_[best].onward) continue;
    if (can_start(square) && least.offer(warnsdorff_rank(square))) best = square;
  }
  record_.drew_lots |= least.is_tied;
  return best;
}

// Only the textbook's method has to check the symmetry: the others pass no problem that needs it.
bool Backtracker::is_tour() const {
  return step() == problem_.length() &&
         (!problem_.closed || (step() > 2 && board_.is_move(path_.back(), path_.front()))) &&
         meets_move_conditions(problem_, path_) &&
         (prunes_ || !problem_.symmetry || is_symmetric(board_, path_, problem_.closed, *problem_.symmetry));
}

Backtracker::Outcome Backtracker::search(Square start, std::uint64_t most_retreats) {
  enter(start);
  while (!path_.empty()) {
    meter_.spend(5);
    if (is_tour()) return Outcome::found;
    if (last_known_at_ >= step()) {
      last_.reset();
      last_known_at_ = 0;
    }
    if (untried_.back().empty()) {
      if (most_retreats-- == 0) return Outcome::gave_up;
      retreat();
      continue;
    }
    const Direction direction = best_of(untried_.back());
    untried_.back().flip(direction);
    if (!prunes_ || can_leave_behind(direction)) enter(offsets_.after(path_.back(), direction));
  }
  return Outcome::exhausted;
}

// The least goes first: the fewest onward moves, then the nearest to an edge, then to a corner, then by chance.
std::uint64_t Backtracker::warnsdorff_rank(Square square) const {
  const int row = board_.row(square), col = board_.col(square);
  const int to_row_edge = std::min(row, board_.rows() - 1 - row), to_col_edge = std::min(col, board_.cols() - 1 - col);
  std::uint64_t rank = cells_[square].onward;
  if (loose_tie_period_ == 0 || Random(seed_, step()).below(loose_tie_period_) != 0) {
    rank = rank << 12 | std::min(to_row_edge, to_col_edge);
    rank = rank << 24 | (to_row_edge + to_col_edge);
  }
  return rank << kLotBits | Random(seed_, static_cast<std::uint64_t>(step()) << 32 | square).next() >> (64 - kLotBits);
}

void Backtracker::enter(Square square) {
  ++record_.nodes;
  path_.push_back(square);
  cells_[square].visited = 1;
  for (const Direction direction : legal_[square]) --cells_[offsets_.after(square, direction)].onward;
  untried_.push_back(moves_worth_trying());
}

void Backtracker::retreat() {
  if (record_.backtracks++ == 0) record_.first_dead_end = step();
  const Square square = path_.back();
  for (const Direction direction : legal_[square]) ++cells_[offsets_.after(square, direction)].onward;
  cells_[square].visited = 0;
  path_.pop_back();
  untried_.pop_back();
}

MoveSet Backtracker::moves_worth_trying() const {
  if (prunes_ && problem_.closed && cells_[path_.front()].onward == 0) return {};
  const Square here = path_.back();
  MoveSet moves;
  for (const Direction direction : legal_[here]) {
    if (cells_[offsets_.after(here, direction)].visited == 0) moves.flip(direction);
  }
  if (problem_.strict_warnsdorff) moves = fewest_onward(moves);
  for (const Direction direction : moves) {
    if (!fits_next_pin(offsets_.after(here, direction))) moves.flip(direction);
  }
  return prunes_ && problem_.has_move_conditions() ? meeting_conditions(moves) : moves;
}

// A required move is made as soon as one of its squares is reached, unless it can still close the tour.
MoveSet Backtracker::meeting_conditions(MoveSet moves) const {
  const Square here = path_.back();
  MoveSet due;
  for (const Direction direction : legal_[here]) {
    const Square next = offsets_.after(here, direction);
    if (cells_[next].has_condition == 0 || cells_[next].visited != 0) continue;
    if (problem_.is_required(here, next)) due.flip(direction);
    const bool closes_early =
        problem_.closed && step() > 1 && step() + 1 < problem_.length() && problem_.is_required(next, path_.front());
    if (closes_early || problem_.is_forbidden(here, next)) moves = moves.without(direction);
  }
  const int may_wait = problem_.closed && step() == 1 ? 1 : 0;
  return due.size() <= may_wait ? moves : due.size() == may_wait + 1 ? moves & due : MoveSet();
}

MoveSet Backtracker::fewest_onward(MoveSet moves) const {
  MoveSet best;
  int fewest = 8;
  for (const Direction direction : moves) {
    const int onward = cells_[offsets_.after(path_.back(), direction)].onward;
    if (onward < fewest) best = {};
    fewest = std::min(fewest, onward);
    if (onward == fewest) best.flip(direction);
  }
  return best;
}

bool Backtracker::fits_next_pin(Square square) const {
  const auto pin = problem_.pins.lower_bound(step());
  if (pin == problem_.pins.end()) return true;
  if (pin->first == step()) return pin->second == square;
  return cells_[square].pinned == 0 && (!prunes_ || moves_at_least(board_, square, pin->second) <= pin->first - step());
}

std::uint64_t Backtracker::rank_of(Direction direction) const {
  const Square next = offsets_.after(path_.back(), direction);
  if (!order_) return warnsdorff_rank(next);
  const std::uint64_t place = std::ranges::find(*order_, kKnightMoves[direction]) - order_->begin();
  return ((order_breaks_ties_ ? cells_[next].onward * order_->size() : 0) + place) << kLotBits;
}

Direction Backtracker::best_of(MoveSet moves) {
  if (moves.size() == 1) return moves.first();
  Direction best = 0;
  LeastRank least;
  for (const Direction direction : moves) {
    if (least.offer(rank_of(direction))) best = direction;
  }
  record_.drew_lots |= least.is_tied;
  return best;
}

// A neighbour that is passed over is lost if it has no other unvisited neighbour. With one, it must be the last square.
bool Backtracker::can_leave_behind(Direction taken) {
  for (const Direction direction : legal_[path_.back()].without(taken)) {
    const Square square = offsets_.after(path_.back(), direction);
    if (cells_[square].visited != 0 || cells_[square].onward > 1) continue;
    if (cells_[square].onward == 0 || !can_be_last(square)) return false;
    if (!last_) last_known_at_ = step();
    last_ = square;
  }
  return true;
}

bool Backtracker::can_be_last(Square square) const {
  if (last_) return *last_ == square;
  if (problem_.closed && !board_.is_move(square, path_.front())) return false;
  return cells_[square].pinned == 0 && (problem_.length() - step()) % 2 == 1;
}

}  // namespace ktour::construct
