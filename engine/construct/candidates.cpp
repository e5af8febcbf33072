#include "construct/candidates.hpp"

#include <algorithm>
#include <utility>

namespace ktour::construct {

Candidates::Candidates(const Terrain& terrain, Sketch sketch, const Control& control)
    : terrain_(terrain),
      sketch_(std::move(sketch)),
      squares_(sketch_.size()),
      taken_(terrain.board.cells()),
      marks_(terrain.board.cells()) {
  for (const Square square : sketch_) {
    if (square != kUnknown) taken_[square] = true;
  }
  for (bool placed = true; placed && verdict_ == Verdict::open;) {
    control.throw_if_stopped();
    verdict_ = list_all();
    if (verdict_ == Verdict::open) verdict_ = place_singles(placed);
  }
  if (verdict_ == Verdict::open && std::ranges::count(sketch_, kUnknown) == 0) verdict_ = Verdict::solved;
}

Candidates::Verdict Candidates::list_all() {
  listed_ = 0;
  mark_ = 0;
  std::ranges::fill(marks_, 0);
  for (int step = 0, known = -1; step < std::ssize(sketch_); ++step) {
    if (const Verdict verdict = list_forwards(step); verdict != Verdict::open) return verdict;
    if (sketch_[step] == kUnknown) continue;
    for (int earlier = step - 1; earlier >= std::max(known, 0); --earlier) keep_those_that_lead_on(earlier);
    if (squares_[std::max(known, 0)].empty()) return Verdict::impossible;
    known = step;
  }
  return Verdict::open;
}

Candidates::Verdict Candidates::list_forwards(int step) {
  const Board& board = terrain_.board;
  std::vector<Square>& squares = squares_[step];
  squares.clear();
  if (sketch_[step] != kUnknown) {
    squares.push_back(sketch_[step]);
  } else if (step == 0) {
    for (Square square = 0; square < board.cells(); ++square) {
      if (!taken_[square] && !board.is_hole(square) && board.colour(square) == terrain_.first_colour) {
        squares.push_back(square);
      }
    }
  } else {
    ++mark_;
    for (const Square before : squares_[step - 1]) {
      for (const Direction direction : terrain_.legal[before]) {
        const Square square = terrain_.offsets.after(before, direction);
        if (!taken_[square] && std::exchange(marks_[square], mark_) != mark_) squares.push_back(square);
      }
    }
  }
  listed_ += squares.size();
  work_ += squares.size();
  return squares.empty() ? Verdict::impossible : listed_ > kMost ? Verdict::too_many : Verdict::open;
}

void Candidates::keep_those_that_lead_on(int step) {
  ++mark_;
  for (const Square after : squares_[step + 1]) {
    for (const Direction direction : terrain_.legal[after]) marks_[terrain_.offsets.after(after, direction)] = mark_;
  }
  listed_ -= std::erase_if(squares_[step], [&](Square square) { return marks_[square] != mark_; });
}

Candidates::Verdict Candidates::place_singles(bool& placed) {
  constexpr int kNoStep = -1, kSeveralSteps = -2;
  std::vector<std::pair<int, Square>> singles;
  std::vector<int> step_of(terrain_.board.cells(), kNoStep);
  for (int step = 0; step < std::ssize(sketch_); ++step) {
    if (sketch_[step] != kUnknown) continue;
    if (squares_[step].size() == 1) singles.emplace_back(step, squares_[step][0]);
    for (const Square square : squares_[step]) step_of[square] = step_of[square] == kNoStep ? step : kSeveralSteps;
  }
  for (Square square = 0; square < terrain_.board.cells(); ++square) {
    if (taken_[square] || terrain_.board.is_hole(square)) continue;
    if (step_of[square] == kNoStep) return Verdict::impossible;
    if (step_of[square] != kSeveralSteps) singles.emplace_back(step_of[square], square);
  }
  for (const auto& [step, square] : singles) {
    if (sketch_[step] == square) continue;
    if (sketch_[step] != kUnknown || taken_[square]) return Verdict::impossible;
    sketch_[step] = square;
    taken_[square] = true;
  }
  placed = !singles.empty();
  return Verdict::open;
}

}  // namespace ktour::construct
