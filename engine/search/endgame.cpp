#include "search/endgame.hpp"

#include <algorithm>

namespace ktour::search {

template <class Test>
Word Endgame::labels_where(const Test& test) const {
  Word labels = 0;
  for (Word rest = unvisited_; rest != 0; rest = without_first(rest)) {
    const int label = std::countr_zero(rest);
    if (test(squares_[label])) labels |= bit(label);
  }
  return labels;
}

Endgame::Endgame(Position& position, std::span<const Square> trail, std::span<const ArcSet> untried)
    : context_(position.context()), first_step_(position.steps()), length_(position.remaining()) {
  std::array<std::uint8_t, kMostWords * kWordBits> label_of;
  squares_.reserve(kWordBits);
  for (int word = 0; word < context_.words; ++word) {
    for (Word rest = position.unvisited().words[word]; rest != 0; rest = without_first(rest)) {
      const Square square = word * kWordBits + std::countr_zero(rest);
      if (context_.fits_one_word()) squares_.resize(square, TourBatch::kUnused);
      label_of[square] = static_cast<std::uint8_t>(squares_.size());
      unvisited_ |= bit(label_of[square]);
      squares_.push_back(square);
    }
  }
  const auto reached_by = [&](Square from, ArcSet moves) {
    Word labels = 0;
    for (const Direction move : moves) {
      const Square to = context_.after(from, move);
      if (to != from && contains(position.unvisited(), to)) labels |= bit(label_of[to]);
    }
    return labels;
  };
  table_.size = static_cast<int>(squares_.size());
  int moves_in_all = 0, moves_lost = 0;
  for (const Square square : squares_) {
    if (square == TourBatch::kUnused) continue;
    const int label = label_of[square];
    table_.neighbours[label] = reached_by(square, context_.every_move);
    if (!context_.has_move_conditions()) continue;
    usable_[label] = reached_by(square, context_.usable[square]);
    required_[label] = reached_by(square, context_.required[square]);
    moves_in_all += std::popcount(table_.neighbours[label]);
    moves_lost += std::popcount(table_.neighbours[label] & ~usable_[label]);
    if (!context_.problem.strict_warnsdorff) table_.neighbours[label] = usable_[label];
  }
  // Shifts are several times faster than the table, but see moves that the conditions rule out.
  constexpr int kMovesForEachLost = 10;
  prunes_by_shifts_ = context_.fits_one_word() && (context_.is_plain ? kMovesForEachLost * moves_lost <= moves_in_all
                                                                     : context_.matrix.has_diagonals());
  for (std::size_t moves = 0; moves < untried.size(); ++moves) {
    if (moves < trail.size()) trail_[moves] = bit(label_of[trail[moves]]);
    pending_[moves] =
        trail_[moves] | reached_by(moves == 0 ? position.path().back() : trail[moves - 1], untried[moves]);
  }
  first_exits_ = pending_[0] & reached_by(position.path().back(), position.viable_moves());
  ends_ = labels_where([&](Square square) { return contains(position.ends(), square); });
  assert(length_ >= 1 && table_.size <= kWordBits);
  // A lone end is hidden until the last move, but not from Warnsdorff's rule, which counts every neighbour.
  const Word kept_for_last = context_.problem.strict_warnsdorff ? 0 : if_empty(without_first(ends_), ends_);
  std::ranges::transform(table_.neighbours, early_onward_.begin(),
                         [&](Word labels) { return labels & ~kept_for_last; });

  allowed_.fill(unvisited_);
  for (int moves = 0; const auto barred = position.barred_at(first_step_ + moves); ++moves) {
    allowed_[moves] = labels_where([&](Square square) { return square != *barred; });
  }
  if (!context_.step_domains.restricts()) return;
  allowed_[0] = first_exits_;
  for (int moves = 1; moves < length_; ++moves) {
    allowed_[moves] &=
        labels_where([&](Square square) { return context_.step_domains.allows(first_step_ + moves, square); });
  }
  allowed_[length_ - 1] &= ends_;
  first_exits_ = narrow_domains() ? allowed_[0] : 0;
}

Word Endgame::reach(Word labels) const {
  Word reached = 0;
  for (; labels != 0; labels = without_first(labels)) reached |= neighbours(std::countr_zero(labels));
  return reached;
}

// Narrows the step domains again, now that only unvisited squares can lead from clue to clue.
// False if that leaves no tour.
bool Endgame::narrow_domains() {
  const std::span steps(allowed_.data(), length_);
  for (std::array<Word, kWordBits> before{}; before != allowed_;) {
    before = allowed_;
    for (int i = 1; i < length_; ++i) steps[i] &= reach(steps[i - 1]);
    for (int i = length_ - 1; i > 0; --i) steps[i - 1] &= reach(steps[i]);

    // A square that is alone in one domain leaves the others. A square that is in only one domain takes it.
    BitCounts<Word> chances;
    Word reserved = 0;
    for (const Word squares : steps) {
      chances = chances + BitCounts<Word>{squares};
      reserved |= if_empty(without_first(squares), squares);
    }
    if (chances.once != unvisited_) return false;
    for (Word& squares : steps) {
      const Word needy = squares & ~chances.twice;
      if (without_first(needy) != 0) return false;
      if (without_first(squares) != 0) squares = needy != 0 ? needy : squares & ~reserved;
    }
  }

  // Hall's condition: every run of steps needs as many squares as it has steps.
  Word later = 0;
  for (int first = length_ - 1; first >= 0; --first) {
    later |= steps[first];
    overdue_[first] = ~later;
    Word within = 0;
    for (int last = first; last < length_; ++last) {
      if (std::popcount(within |= steps[last]) <= last - first) return false;
    }
  }
  return true;
}

Word Endgame::fewest_onward(Word unvisited, Word exits) const {
  Word fewest = 0;
  for (int least = kWordBits; exits != 0; exits = without_first(exits)) {
    const int degree = std::popcount(neighbours(std::countr_zero(exits)) & unvisited);
    fewest = (degree < least ? 0 : fewest) | (degree <= least ? exits & -exits : 0);
    least = std::min(least, degree);
  }
  return fewest;
}

void Endgame::prune(int moves, const std::uint32_t* heads, const Word* unvisited, Word* exits, std::size_t size) const {
  if (context_.problem.strict_warnsdorff) {
    for (std::size_t i = 0; i < size; ++i) exits[i] = fewest_onward(unvisited[i], exits[i]);
  }
  if (context_.has_move_conditions()) {
    for (std::size_t i = 0; i < size; ++i) {
      const Word label = heads[i] % kWordBits, due = unvisited[i] & required_[label];
      exits[i] &= due | if_empty(due, usable_[label]);
    }
  }
  if (context_.step_domains.restricts() || allowed_[moves] != unvisited_) {
    for (std::size_t i = 0; i < size; ++i)
      exits[i] = if_empty(unvisited[i] & overdue_[moves], exits[i] & allowed_[moves]);
  }
  const PositionArray positions{unvisited, exits, size, ends_};
  if (!prunes_by_shifts_) return search::prune(context_.isa, table_, positions);
  if (context_.is_plain) return search::prune(context_.isa, context_.shifts, positions);
  search::prune(context_.isa, Diagonals<Word>{context_.matrix.first_words}, positions);
}

}  // namespace ktour::search
