// Three methods alternate, each round with twice the effort. Branching on the domains settles puzzles with many clues,
// and alone can show that there is no tour. Reversals settle those with few. Belief propagation does those between.
#include "construct/puzzle.hpp"

#include <algorithm>

#include "construct/belief_propagation.hpp"
#include "construct/reversals.hpp"

namespace ktour::construct {
namespace {

using DomainState = PuzzleDomains::DomainState;

constexpr std::size_t kFirstWork = 200'000;
constexpr std::size_t kMostStepsOnTheStack = 10'000'000;
constexpr int kFirstPatience = 100;

class PuzzleSolver {
 public:
  PuzzleSolver(const Problem& problem, Tour rough, std::uint64_t seed, WorkMeter& meter)
      : problem_(problem),
        meter_(meter),
        tables_(problem),
        random_(seed),
        first_step_(problem.closed ? problem.pins.begin()->first : 0),
        pins_(problem.length(), kUnknown),
        rough_(std::move(rough)) {
    for (const auto& [step, square] : problem.pins) pins_[step - first_step_] = square;
    if (!problem.closed) return;
    std::rotate(rough_.begin(), std::ranges::find(rough_, pins_.front()), rough_.end());
    pins_.push_back(pins_.front());
    rough_.push_back(rough_.front());
  }

  Solution solve() {
    const std::size_t mending_share = std::clamp<std::size_t>(pins_.size() / 64, 1, 8);
    bool can_list = pins_.size() < PuzzleDomains::kMost;
    for (std::size_t work = kFirstWork;; work *= 2) {
      meter_.control().report({.phase = "fitting a tour to the clues"});
      if (reverse_towards_pins(tables_, pins_, rough_, work, random_, meter_)) return as_solution(std::move(rough_));
      if (!can_list) continue;
      work_ = 0;
      const DomainState state = try_every_candidate(pins_, work, 0);
      if (state == DomainState::impossible) return Solution::exhausted();
      can_list = state != DomainState::too_many;
      if (state == DomainState::solved || (can_list && guess_and_mend(work * mending_share)))
        return as_solution(std::move(answer_));
    }
  }

 private:
  Solution as_solution(Assignment assignment) const {
    assignment.resize(problem_.length());
    std::rotate(assignment.begin(), assignment.end() - first_step_, assignment.end());
    return {std::move(assignment)};
  }

  // The state is `open` if the work or the room runs out.
  DomainState try_every_candidate(Assignment assignment, std::size_t work, std::size_t depth) {
    if (work_ >= work || depth * assignment.size() > kMostStepsOnTheStack) return DomainState::open;
    // A list may have twice the capacity that it needs, and each level of the recursion holds an assignment.
    const std::size_t listed = std::min(PuzzleDomains::kMost, assignment.size() * assignment.size() / 2);
    meter_.require(bytes_of_puzzle(problem_.board) + (2 * listed + depth * assignment.size()) * sizeof(Square));
    std::vector<Placing> choice;
    {
      const PuzzleDomains domains(tables_, std::move(assignment), meter_);
      work_ += 4 * domains.work();
      if (domains.state() == DomainState::solved) answer_ = domains.assignment();
      if (domains.state() != DomainState::open) return domains.state();
      assignment = domains.assignment();
      choice = domains.narrowest_choice();
    }
    for (const auto [step, square] : choice) {
      assignment[step] = square;
      if (const DomainState state = try_every_candidate(assignment, work, depth + 1); state != DomainState::impossible)
        return state;
      assignment[step] = kUnknown;
    }
    return DomainState::impossible;
  }

  // Guesses again around the faults of the last guess, and widens that area while the faults get no fewer.
  bool guess_and_mend(std::size_t work) {
    while (mending_work_ < work) {
      const Assignment assignment = guess_.empty() ? pins_ : without_steps_near(faults_, 2 + setbacks_ / 2);
      const bool afresh = assignment == pins_;
      const PuzzleDomains domains(tables_, assignment, meter_);
      mending_work_ += 2 * domains.work();
      ++setbacks_;
      if (domains.state() == DomainState::impossible || domains.state() == DomainState::too_many) continue;
      Assignment guess = guess_steps(tables_, domains, patience_, random_, mending_work_, meter_);
      std::vector<Square> faults = faults_of(guess);
      if (faults.empty()) {
        answer_ = std::move(guess);
        return true;
      }
      if (afresh) patience_ += patience_ / 8;
      if (afresh || faults.size() < faults_.size()) setbacks_ = 0;
      if (!afresh && faults.size() > faults_.size()) continue;
      guess_ = std::move(guess);
      faults_ = std::move(faults);
    }
    return false;
  }

  // The squares that are not visited just once, are left by no allowed move, or lack a required one.
  std::vector<Square> faults_of(const Assignment& guess) const {
    const Board& board = problem_.board;
    std::vector<Square> faults;
    std::vector<int> visits(board.cells());
    for (int step = 0; step < problem_.length(); ++step) {
      ++visits[guess[step]];
      if (step + 1 == std::ssize(guess) || problem_.is_move(guess[step], guess[step + 1])) continue;
      faults.insert(faults.end(), {guess[step], guess[step + 1]});
    }
    for (Square square = 0; square < board.cells(); ++square) {
      if (visits[square] != 1 && !board.is_hole(square)) faults.push_back(square);
    }
    std::set<Edge> unmade = problem_.required;
    for (std::size_t step = 1; step < guess.size(); ++step) unmade.erase(edge_between(guess[step - 1], guess[step]));
    for (const auto& [a, b] : unmade) faults.insert(faults.end(), {a, b});
    return faults;
  }

  Assignment without_steps_near(std::vector<Square> squares, int moves) const {
    std::vector<bool> is_near(problem_.board.cells());
    for (std::vector<Square> next; moves >= 0; --moves, squares.swap(next)) {
      next.clear();
      for (const Square square : squares) {
        if (is_near[square]) continue;
        is_near[square] = true;
        for (const Square neighbour : problem_.board.neighbours(square)) next.push_back(neighbour);
      }
    }
    Assignment assignment = guess_;
    for (int step = 0; step < std::ssize(assignment); ++step) {
      if (is_near[assignment[step]]) assignment[step] = pins_[step];
    }
    return assignment;
  }

  const Problem& problem_;
  WorkMeter& meter_;
  MoveTables tables_;
  Random random_;
  int first_step_;  // the step with which the assignments begin
  Assignment pins_, rough_, guess_, answer_;
  std::vector<Square> faults_;  // of the guess
  std::size_t work_ = 0, mending_work_ = 0;
  int patience_ = kFirstPatience, setbacks_ = 0;
};

}  // namespace

Solution solve_puzzle(const Problem& problem, Tour rough, std::uint64_t seed, WorkMeter& meter) {
  return PuzzleSolver(problem, std::move(rough), seed, meter).solve();
}

}  // namespace ktour::construct
