#include "construct/puzzle_domains.hpp"

#include <algorithm>
#include <utility>

namespace ktour::construct {
namespace {

constexpr std::uint8_t kMarked = 1, kBefore = 1, kAfter = 2;
constexpr std::size_t kMostCandidates = 1'500'000;

// The step of the tour with which its assignments begin.
int first_step_of(const Problem& problem) { return problem.closed ? problem.pins.begin()->first : 0; }

}  // namespace

Assignment assignment_of_pins(const Problem& problem) {
  Assignment assignment(problem.length(), kUnknown);
  for (const auto& [step, square] : problem.pins) assignment[step - first_step_of(problem)] = square;
  if (problem.closed) assignment.push_back(assignment.front());
  return assignment;
}

Assignment assignment_of_tour(const Problem& problem, Tour tour) {
  if (!problem.closed || tour.empty()) return tour;
  std::rotate(tour.begin(), std::ranges::find(tour, problem.pins.begin()->second), tour.end());
  tour.push_back(tour.front());
  return tour;
}

Tour tour_of(const Problem& problem, Assignment assignment) {
  assignment.resize(problem.length());
  std::rotate(assignment.begin(), assignment.end() - first_step_of(problem), assignment.end());
  return assignment;
}

PuzzleDomains::PuzzleDomains(const TwoFactor& moves, Assignment assignment, WorkMeter& meter)
    : moves_(moves),
      problem_(moves.problem()),
      assignment_(std::move(assignment)),
      squares_(assignment_.size()),
      taken_(problem_.board.cells()),
      marks_(problem_.board.cells()) {
  // A list may have twice the capacity that it needs.
  const std::size_t most_listed = std::min(kMostCandidates, assignment_.size() * assignment_.size());
  meter.require(bytes_of_puzzle(problem_.board) + 2 * most_listed * sizeof(Square));
  for (const Square square : assignment_) {
    if (square != kUnknown) taken_[square] = true;
  }
  for (bool placed = true; placed && state_ == DomainState::open;) {
    const std::size_t before = work_;
    state_ = list_all();
    meter.spend(4 * static_cast<search::Effort>(work_ - before) + problem_.board.cells());
    if (state_ == DomainState::open) state_ = place_singles(placed);
  }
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
  const Board& board = problem_.board;
  std::vector<Square>& squares = squares_[step];
  squares.clear();
  if (assignment_[step] != kUnknown) {
    squares.push_back(assignment_[step]);
  } else if (step == 0) {
    const int colour = first_colour(problem_).value_or(0);
    for (Square square = 0; square < board.cells(); ++square) {
      if (!taken_[square] && !board.is_hole(square) && board.colour(square) == colour) {
        squares.push_back(square);
      }
    }
  } else {
    for (const Square before : squares_[step - 1]) {
      for (const Square square : moves_.neighbours(before)) {
        if (!taken_[square] && std::exchange(marks_[square], kMarked) == 0) squares.push_back(square);
      }
    }
    for (const Square square : squares) marks_[square] = 0;
  }
  listed_ += squares.size();
  work_ += squares.size();
  return squares.empty()             ? DomainState::impossible
         : listed_ > kMostCandidates ? DomainState::too_many
                                     : DomainState::open;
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
  const bool sees_required = !problem_.required.empty() && next_is_listed && (step > 0 || !problem_.closed);
  listed_ -= std::erase_if(squares_[step], [&](Square square) {
    int sides = 0, neighbours = 0;
    for (const Square other : moves_.neighbours(square)) {
      const int mark = marks_[other];
      if (sees_required && mark == 0 && problem_.is_required(square, other)) return true;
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
  std::vector<int> step_of(problem_.board.cells(), kNoStep);
  for (int step = 0; step < std::ssize(assignment_); ++step) {
    if (assignment_[step] != kUnknown) continue;
    if (squares_[step].size() == 1) singles.push_back({step, squares_[step][0]});
    for (const Square square : squares_[step]) step_of[square] = step_of[square] == kNoStep ? step : kSeveralSteps;
  }
  for (Square square = 0; square < problem_.board.cells(); ++square) {
    if (taken_[square] || problem_.board.is_hole(square)) continue;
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

SquaresByStep squares_by_step(const Problem& problem, WorkMeter& meter) {
  const TwoFactor moves(problem, meter);
  const PuzzleDomains domains(moves, assignment_of_pins(problem), meter);
  if (domains.state() == PuzzleDomains::DomainState::too_many) return {};
  SquaresByStep steps(problem.length());
  for (int step = 0; step < problem.length() && domains.state() != PuzzleDomains::DomainState::impossible; ++step) {
    steps[(step + first_step_of(problem)) % problem.length()] = domains.at(step);
  }
  return steps;
}

}  // namespace ktour::construct
