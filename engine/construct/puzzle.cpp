// Three methods take turns, each round with twice the effort. Reversals settle puzzles with few clues, and belief
// propagation large ones with more. The SAT solver settles those with few tours, and alone can show that there is none.
#include "construct/puzzle.hpp"

#include <algorithm>

#include "construct/belief_propagation.hpp"
#include "construct/reversals.hpp"

namespace ktour::construct {
namespace {

using DomainState = PuzzleDomains::DomainState;

// Guesses a tour by belief propagation, and then again around the faults of its last guess.
class GuessMender {
 public:
  GuessMender(const Problem& problem, const Assignment& pins, Random& random, WorkMeter& meter)
      : problem_(problem), pins_(pins), random_(random), meter_(meter) {}

  // Works until it has had this effort in all. It drops out if the candidates are too many for it or for the memory.
  std::optional<Solution> work_up_to(search::Effort effort) {
    std::optional<Solution> solution;
    try {
      while (!solution && can_weigh_ && spent_ < effort) {
        const search::Effort before = meter_.spent();
        solution = guess_again();
        spent_ += meter_.spent() - before;
      }
    } catch (const ResourceError&) {
      can_weigh_ = false;
    }
    return solution;
  }

  bool has_dropped_out() const { return !can_weigh_; }

 private:
  // The area that is guessed again widens while the faults get no fewer.
  std::optional<Solution> guess_again() {
    if (!moves_) moves_.emplace(problem_, meter_);
    const Assignment assignment = guess_.empty() ? pins_ : without_steps_near(faults_, 2 + setbacks_ / 2);
    const bool afresh = assignment == pins_;
    const PuzzleDomains domains(*moves_, assignment, meter_);
    ++setbacks_;
    if (afresh && domains.state() == DomainState::impossible) return Solution::exhausted();
    if (afresh) can_weigh_ = domains.state() != DomainState::too_many && moves_->max_degree() <= kMostNeighboursToWeigh;
    if (!can_weigh_ || domains.state() != DomainState::open) return std::nullopt;
    Assignment guess = guess_steps(*moves_, domains, patience_, random_, meter_);
    std::vector<Square> faults = faults_of(guess);
    if (faults.empty()) return Solution{tour_of(problem_, std::move(guess))};
    if (afresh) patience_ += patience_ / 8;
    if (afresh || faults.size() < faults_.size()) setbacks_ = 0;
    if (afresh || faults.size() <= faults_.size()) {
      guess_ = std::move(guess);
      faults_ = std::move(faults);
    }
    return std::nullopt;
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
  const Assignment& pins_;
  Random& random_;
  WorkMeter& meter_;
  std::optional<TwoFactor> moves_;
  Assignment guess_;
  std::vector<Square> faults_;  // of the guess
  search::Effort spent_ = 0;
  int patience_ = 100, setbacks_ = 0;
  bool can_weigh_ = true;
};

}  // namespace

Solution solve_puzzle(const Problem& problem, Tour rough, std::uint64_t seed, const SatSolver& sat,
                      const Prover& provers, WorkMeter& meter) {
  const Assignment pins = assignment_of_pins(problem);
  rough = assignment_of_tour(problem, std::move(rough));
  Random random(seed);
  GuessMender mender(problem, pins, random, meter);
  // The larger the board, the likelier it is that only guessing will do.
  const int guessing_share = std::clamp(problem.length() / 64, 1, 8);
  for (search::Effort effort = 200'000;; effort *= 2) {
    meter.control().report({.phase = "fitting a tour to the clues"});
    if (!rough.empty() && reverse_towards_pins(problem, pins, rough, effort, random, meter)) {
      return {tour_of(problem, std::move(rough))};
    }
    if (auto solution = provers(effort)) return std::move(*solution);
    if (auto solution = mender.work_up_to(effort * guessing_share)) return std::move(*solution);
    if (mender.has_dropped_out()) sat.give_up_if_hopeless();
  }
}

}  // namespace ktour::construct
