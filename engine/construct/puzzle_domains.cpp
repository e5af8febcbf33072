#include "construct/puzzle_domains.hpp"

#include <algorithm>
#include <utility>

namespace ktour::construct {
namespace {

constexpr std::uint8_t kMarked = 1, kBefore = 1, kAfter = 2;

}  // namespace

PuzzleDomains::PuzzleDomains(const MoveTables& tables, Assignment assignment, WorkMeter& meter)
    : tables_(tables),
      assignment_(std::move(assignment)),
      squares_(assignment_.size()),
      taken_(tables.board.cells()),
      marks_(tables.board.cells()) {
  for (const Square square : assignment_) {
    if (square != kUnknown) taken_[square] = true;
  }
  for (bool placed = true; placed && state_ == DomainState::open;) {
    const std::size_t before = work_;
    state_ = list_all();
    meter.spend(4 * static_cast<search::Effort>(work_ - before) + tables.board.cells());
    if (state_ == DomainState::open) state_ = place_singles(placed);
  }
  if (state_ == DomainState::open && std::ranges::count(assignment_, kUnknown) == 0) state_ = DomainState::solved;
}

PuzzleDomains::DomainState PuzzleDomains::list_all() {
  listed_ = 0;
  for (int step = 0, first = 0, last = static_cast<int>(assignment_.size()) - 1; step <= last; ++step) {
    if (const DomainState state = list_forwards(step); state != DomainState::open) return state;
    if (assignment_[step] == kUnknown && step < last) continue;
    for (int inner = step - 1; inner >= first; --inner) keep_passable(inner);
    for (int inner = first + 1; inner <= step; ++inner) keep_passable(inner, inner < step);
    if (squares_[first].empty() || squares_[step].empty()) return DomainState::impossible;
    first = step;
  }
  return DomainState::open;
}

PuzzleDomains::DomainState PuzzleDomains::list_forwards(int step) {
  const Board& board = tables_.board;
  std::vector<Square>& squares = squares_[step];
  squares.clear();
  if (assignment_[step] != kUnknown) {
    squares.push_back(assignment_[step]);
  } else if (step == 0) {
    for (Square square = 0; square < board.cells(); ++square) {
      if (!taken_[square] && !board.is_hole(square) && board.colour(square) == tables_.first_colour) {
        squares.push_back(square);
      }
    }
  } else {
    for (const Square before : squares_[step - 1]) {
      for (const Direction direction : tables_.legal[before]) {
        const Square square = tables_.offsets.after(before, direction);
        if (!taken_[square] && std::exchange(marks_[square], kMarked) == 0) squares.push_back(square);
      }
    }
    for (const Square square : squares) marks_[square] = 0;
  }
  listed_ += squares.size();
  work_ += squares.size();
  return squares.empty() ? DomainState::impossible : listed_ > kMost ? DomainState::too_many : DomainState::open;
}

// A candidate needs a neighbour among those of the step before, and another among those of the step after.
void PuzzleDomains::keep_passable(int step, bool next_is_listed) {
  const std::vector<Square> none;
  const std::vector<Square>& before = step > 0 ? squares_[step - 1] : none;
  const std::vector<Square>& after = next_is_listed ? squares_[step + 1] : none;
  const int needed = (step > 0 ? kBefore : 0) | (next_is_listed ? kAfter : 0);
  for (const Square square : before) marks_[square] |= kBefore;
  for (const Square square : after) marks_[square] |= kAfter;
  // A required move has to lead to one of the two. The first step of a cycle has a neighbour that is not in sight.
  const bool sees_required =
      !tables_.problem.required.empty() && next_is_listed && (step > 0 || !tables_.problem.closed);
  listed_ -= std::erase_if(squares_[step], [&](Square square) {
    int sides = 0, neighbours = 0;
    for (const Direction direction : tables_.legal[square]) {
      const Square other = tables_.offsets.after(square, direction);
      const int mark = marks_[other];
      if (sees_required && mark == 0 && tables_.problem.is_required(square, other)) return true;
      sides |= mark;
      neighbours += mark != 0 ? 1 : 0;
    }
    return sides != needed || (needed == (kBefore | kAfter) && neighbours < 2);
  });
  for (const Square square : before) marks_[square] = 0;
  for (const Square square : after) marks_[square] = 0;
}

PuzzleDomains::DomainState PuzzleDomains::place_singles(bool& placed) {
  constexpr int kNoStep = -1, kSeveralSteps = -2;
  std::vector<Placing> singles;
  std::vector<int> step_of(tables_.board.cells(), kNoStep);
  for (int step = 0; step < std::ssize(assignment_); ++step) {
    if (assignment_[step] != kUnknown) continue;
    if (squares_[step].size() == 1) singles.push_back({step, squares_[step][0]});
    for (const Square square : squares_[step]) step_of[square] = step_of[square] == kNoStep ? step : kSeveralSteps;
  }
  for (Square square = 0; square < tables_.board.cells(); ++square) {
    if (taken_[square] || tables_.board.is_hole(square)) continue;
    if (step_of[square] == kNoStep) return DomainState::impossible;
    if (step_of[square] != kSeveralSteps) singles.push_back({step_of[square], square});
  }
  for (const auto& [step, square] : singles) {
    if (assignment_[step] == square) continue;
    if (assignment_[step] != kUnknown || taken_[square]) return DomainState::impossible;
    assignment_[step] = square;
    taken_[square] = true;
  }
  placed = !singles.empty();
  return DomainState::open;
}

std::vector<Placing> PuzzleDomains::narrowest_choice() const {
  std::vector<std::size_t> steps_of(tables_.board.cells());
  int best_step = -1;
  for (int step = 0; step < std::ssize(assignment_); ++step) {
    if (assignment_[step] != kUnknown) continue;
    for (const Square square : squares_[step]) ++steps_of[square];
    if (best_step < 0 || squares_[step].size() < squares_[best_step].size()) best_step = step;
  }
  const auto fewest = std::ranges::min_element(steps_of, {}, [](std::size_t n) { return n == 0 ? SIZE_MAX : n; });
  const auto best_square = static_cast<Square>(fewest - steps_of.begin());
  const bool by_square = *fewest < squares_[best_step].size();
  std::vector<Placing> choice;
  for (int step = 0; step < std::ssize(assignment_); ++step) {
    for (const Square square : squares_[step]) {
      if (by_square ? square == best_square : step == best_step) choice.push_back({step, square});
    }
  }
  return choice;
}

}  // namespace ktour::construct
