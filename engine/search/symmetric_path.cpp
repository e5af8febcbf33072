#include "search/symmetric_path.hpp"

namespace ktour::search {

SymmetricPath::SymmetricPath(const SearchContext& context)
    : context_(&context),
      quotient_(&context.quotient.value()),
      was_fresh_(context.problem.length()),
      fresh_(quotient_->all),
      fresh_count_(quotient_->orbits) {
  path_.reserve(context.problem.length());
}

void SymmetricPath::push(Square square) {
  const int step = steps();
  if (mirror_ == kNoTurn && quotient_->kinds.may_mirror && !is_shifting()) {
    if (is_fixed(square)) mirror_ = 2 * step;
    if (step > 0 && square == quotient_->image[path_.back()]) mirror_ = 2 * step - 1;
  }
  was_fresh_[step] = is_fresh(square) ? 1 : 0;
  if (was_fresh_[step] != 0) flip(fresh_, quotient_->orbit_of[square]);
  fresh_count_ -= was_fresh_[step];
  path_.push_back(square);
}

void SymmetricPath::pop() {
  const int step = steps() - 1;
  if (was_fresh_[step] != 0) flip(fresh_, quotient_->orbit_of[path_.back()]);
  fresh_count_ += was_fresh_[step];
  if (2 * step <= mirror_ + 1) mirror_ = kNoTurn;
  path_.pop_back();
}

void SymmetricPath::allow_ends(const WideSet& ends) {
  ends_ = ends;
  end_orbits_ = {};
  if (!context_->problem.closed) return;
  for (const Square last : context_->graph.neighbours(path_.front())) {
    if (may_come_last(last)) insert(end_orbits_, quotient_->orbit_of[last]);
  }
  // A cycle that starts at one turn may close with it, and then meets the other last of all.
  if (!contains(quotient_->turns, quotient_->orbit_of[path_.front()])) return;
  end_orbits_ = end_orbits_ | quotient_->turns;
}

Square SymmetricPath::repeated_square() const {
  const int step = steps(), length = context_->problem.length(), orbits = quotient_->orbits;
  if (mirror_ != kNoTurn) return quotient_->image[path_[mirror_ - step + (step <= mirror_ ? 0 : length)]];
  const bool turns_back = path_[orbits] != quotient_->image[path_.front()];  // a quarter turn goes either way
  return (turns_back ? quotient_->preimage : quotient_->image)[path_[step - orbits]];
}

ArcSet SymmetricPath::moves_to(Square square) const {
  const Square head = path_.back();
  if (square == head || (steps() + 1 == context_->problem.length() && !may_come_last(square))) return {};
  Word moves = 0;
  for (int move = 0; move < context_->arcs; ++move)
    moves |= static_cast<Word>(context_->after(head, move) == square) << move;
  return ArcSet(moves);
}

// The path has met every orbit without a turn. It turns now, or goes on to an image of its start.
ArcSet SymmetricPath::moves_after_last_orbit() const {
  const Permutation &image = quotient_->image, &preimage = quotient_->preimage;
  const Square start = path_.front(), head = path_.back();
  Word moves = 0;
  if (quotient_->kinds.may_mirror && may_come_last(image[start])) moves |= moves_to(image[head]).bits();
  if (quotient_->kinds.may_shift && may_come_last(preimage[head])) moves |= moves_to(image[start]).bits();
  if (quotient_->kinds.may_shift && may_come_last(image[head])) moves |= moves_to(preimage[start]).bits();
  return ArcSet(moves);
}

ArcSet SymmetricPath::free_moves(ArcSet moves) const {
  const OrbitRules& quotient = *quotient_;
  const Square head = path_.back();
  const bool closed = context_->problem.closed, is_last_stretch = !closed || mirror_ != kNoTurn;
  if (!closed && (mirror_ != kNoTurn || !may_come_last(quotient.image[path_.front()]))) return {};
  // The first square after the image of the start is the image of the last square.
  if (mirror_ != kNoTurn && steps() == mirror_ + 2 && !may_come_last(quotient.image[head])) return {};

  // A turn leads on to the other turn, as far as the orbits go.
  const bool may_turn = !is_last_stretch && contains(quotient.turns, quotient.orbit_of[head]);
  const bool must_turn = may_turn && steps() > 1 && !quotient.kinds.may_shift && quotient.kinds.turns.size() == 2;
  OrbitSet exits;
  Word entering = 0;
  for (const Direction move : must_turn ? ArcSet() : moves) {
    const Square next = context_->after(head, move);
    if (!is_fresh(next) || (steps() + 1 == context_->problem.length() && !may_come_last(next))) continue;
    entering |= bit(move);
    insert(exits, quotient.orbit_of[next]);
  }
  if (may_turn) exits = exits | (quotient.turns & fresh_);
  if (entering == 0 && !may_turn) return {};
  // A cycle of odd length turns once at a move and once on a square.
  const bool must_end_fixed = mirror_ % 2 == 1 && context_->problem.length() % 2 == 1;
  quotient.prune(fresh_, exits, must_end_fixed ? quotient.fixed_turns : is_last_stretch ? quotient.turns : end_orbits_);

  Word viable = 0;
  for (const Direction move : ArcSet(entering)) {
    viable |= static_cast<Word>(contains(exits, quotient.orbit_of[context_->after(head, move)])) << move;
  }
  if (may_turn && (exits & quotient.turns).words != OrbitSet().words) {
    viable |= (moves & moves_to(quotient.image[head])).bits();
  }
  return ArcSet(viable);
}

ArcSet SymmetricPath::viable_moves(ArcSet moves) const {
  if (repeats()) return moves & moves_to(repeated_square());
  return fresh_count_ == 0 ? moves & moves_after_last_orbit() : free_moves(moves);
}

std::uint64_t SymmetricPath::finish(ArcSet moves, const std::function<void(const Tour&)>& visit) {
  const int length = context_->problem.length();
  std::uint64_t nodes = 0;
  if (context_->has_move_conditions()) moves &= context_->usable[path_.back()];
  for (const Direction move : viable_moves(moves)) {
    ++nodes;
    push(context_->after(path_.back(), move));
    // These are images of moves that were made, so they need no check, and they change nothing but the path.
    const int chosen = steps();
    while (steps() < length && repeats() && !is_second_turn()) path_.push_back(repeated_square());
    if (steps() < length) {
      nodes += finish(context_->every_move, visit);
    } else if (may_come_last(path_.back())) {
      visit(path_);
    }
    path_.resize(chosen);
    pop();
  }
  return nodes;
}

}  // namespace ktour::search
