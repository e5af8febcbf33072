#include "construct/candidates.hpp"

#include <algorithm>
#include <utility>

namespace ktour::construct {
namespace {

constexpr std::uint8_t kMarked = 1, kBefore = 1, kAfter = 2;

}  // namespace

Candidates::Candidates(const KnightGraph& graph, Sketch sketch, const Control& control)
    : graph_(graph),
      sketch_(std::move(sketch)),
      squares_(sketch_.size()),
      taken_(graph.board.cells()),
      marks_(graph.board.cells()) {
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
  for (int step = 0, first = 0, last = static_cast<int>(sketch_.size()) - 1; step <= last; ++step) {
    if (const Verdict verdict = list_forwards(step); verdict != Verdict::open) return verdict;
    if (sketch_[step] == kUnknown && step < last) continue;
    for (int inner = step - 1; inner >= first; --inner) keep_passable(inner);
    for (int inner = first + 1; inner <= step; ++inner) keep_passable(inner, inner < step);
    if (squares_[first].empty() || squares_[step].empty()) return Verdict::impossible;
    first = step;
  }
  return Verdict::open;
}

Candidates::Verdict Candidates::list_forwards(int step) {
  const Board& board = graph_.board;
  std::vector<Square>& squares = squares_[step];
  squares.clear();
  if (sketch_[step] != kUnknown) {
    squares.push_back(sketch_[step]);
  } else if (step == 0) {
    for (Square square = 0; square < board.cells(); ++square) {
      if (!taken_[square] && !board.is_hole(square) && board.colour(square) == graph_.first_colour) {
        squares.push_back(square);
      }
    }
  } else {
    for (const Square before : squares_[step - 1]) {
      for (const Direction direction : graph_.legal[before]) {
        const Square square = graph_.offsets.after(before, direction);
        if (!taken_[square] && std::exchange(marks_[square], kMarked) == 0) squares.push_back(square);
      }
    }
    for (const Square square : squares) marks_[square] = 0;
  }
  listed_ += squares.size();
  work_ += squares.size();
  return squares.empty() ? Verdict::impossible : listed_ > kMost ? Verdict::too_many : Verdict::open;
}

// A candidate needs a neighbour among those of the step before, and another among those of the step after.
void Candidates::keep_passable(int step, bool next_is_listed) {
  const std::vector<Square> none;
  const std::vector<Square>& before = step > 0 ? squares_[step - 1] : none;
  const std::vector<Square>& after = next_is_listed ? squares_[step + 1] : none;
  const int needed = (step > 0 ? kBefore : 0) | (next_is_listed ? kAfter : 0);
  for (const Square square : before) marks_[square] |= kBefore;
  for (const Square square : after) marks_[square] |= kAfter;
  listed_ -= std::erase_if(squares_[step], [&](Square square) {
    int sides = 0, neighbours = 0;
    for (const Direction direction : graph_.legal[square]) {
      const int mark = marks_[graph_.offsets.after(square, direction)];
      sides |= mark;
      neighbours += mark != 0 ? 1 : 0;
    }
    return sides != needed || (needed == (kBefore | kAfter) && neighbours < 2);
  });
  for (const Square square : before) marks_[square] = 0;
  for (const Square square : after) marks_[square] = 0;
}

Candidates::Verdict Candidates::place_singles(bool& placed) {
  constexpr int kNoStep = -1, kSeveralSteps = -2;
  std::vector<Placing> singles;
  std::vector<int> step_of(graph_.board.cells(), kNoStep);
  for (int step = 0; step < std::ssize(sketch_); ++step) {
    if (sketch_[step] != kUnknown) continue;
    if (squares_[step].size() == 1) singles.push_back({step, squares_[step][0]});
    for (const Square square : squares_[step]) step_of[square] = step_of[square] == kNoStep ? step : kSeveralSteps;
  }
  for (Square square = 0; square < graph_.board.cells(); ++square) {
    if (taken_[square] || graph_.board.is_hole(square)) continue;
    if (step_of[square] == kNoStep) return Verdict::impossible;
    if (step_of[square] != kSeveralSteps) singles.push_back({step_of[square], square});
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

std::vector<Placing> Candidates::narrowest_choice() const {
  std::vector<std::size_t> steps_of(graph_.board.cells());
  int best_step = -1;
  for (int step = 0; step < std::ssize(sketch_); ++step) {
    if (sketch_[step] != kUnknown) continue;
    for (const Square square : squares_[step]) ++steps_of[square];
    if (best_step < 0 || squares_[step].size() < squares_[best_step].size()) best_step = step;
  }
  const auto fewest = std::ranges::min_element(steps_of, {}, [](std::size_t n) { return n == 0 ? SIZE_MAX : n; });
  const auto best_square = static_cast<Square>(fewest - steps_of.begin());
  const bool by_square = *fewest < squares_[best_step].size();
  std::vector<Placing> choice;
  for (int step = 0; step < std::ssize(sketch_); ++step) {
    for (const Square square : squares_[step]) {
      if (by_square ? square == best_square : step == best_step) choice.push_back({step, square});
    }
  }
  return choice;
}

}  // namespace ktour::construct
