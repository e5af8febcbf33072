// Three ways take turns, each round with twice the effort. Trying every candidate settles puzzles with many clues, and
// alone can show that there is no tour. Reversals settle those with a few. Guessing and mending does those between.
#include "construct/puzzle.hpp"

#include <algorithm>

#include "construct/beliefs.hpp"
#include "construct/reversals.hpp"

namespace ktour::construct {
namespace {

using Verdict = Candidates::Verdict;

constexpr std::size_t kFirstWork = 200'000;
constexpr std::size_t kMostStepsOnTheStack = 10'000'000;
constexpr int kFirstPatience = 100;

class Puzzle {
 public:
  Puzzle(const Problem& problem, Tour rough, std::uint64_t seed, const Control& control)
      : problem_(problem),
        control_(control),
        graph_(problem),
        random_(seed),
        turn_(problem.closed ? problem.pins.begin()->first : 0),
        pins_(problem.length(), kUnknown),
        rough_(std::move(rough)) {
    for (const auto& [step, square] : problem.pins) pins_[step - turn_] = square;
    if (!problem.closed) return;
    std::rotate(rough_.begin(), std::ranges::find(rough_, pins_.front()), rough_.end());
    pins_.push_back(pins_.front());
    rough_.push_back(rough_.front());
  }

  Solution solve() {
    const std::size_t mending_share = std::clamp<std::size_t>(pins_.size() / 64, 1, 8);
    bool can_list = pins_.size() < Candidates::kMost;
    for (std::size_t work = kFirstWork;; work *= 2) {
      control_.report({.phase = "fitting a tour to the clues"});
      if (reverse_towards_pins(graph_, pins_, rough_, work, random_, control_)) return as_solution(std::move(rough_));
      if (!can_list) continue;
      work_ = 0;
      const Verdict verdict = try_every_candidate(pins_, work, 0);
      if (verdict == Verdict::impossible) return Solution::exhausted();
      can_list = verdict != Verdict::too_many;
      if (verdict == Verdict::solved || (can_list && guess_and_mend(work * mending_share)))
        return as_solution(std::move(answer_));
    }
  }

 private:
  Solution as_solution(Sketch sketch) const {
    sketch.resize(problem_.length());
    std::rotate(sketch.begin(), sketch.end() - turn_, sketch.end());
    return {std::move(sketch)};
  }

  // The verdict is `open` if the work or the room runs out.
  Verdict try_every_candidate(Sketch sketch, std::size_t work, std::size_t depth) {
    if (work_ >= work || depth * sketch.size() > kMostStepsOnTheStack) return Verdict::open;
    std::vector<Placing> choice;
    {
      const Candidates candidates(graph_, std::move(sketch), control_);
      work_ += 4 * candidates.work();
      if (candidates.verdict() == Verdict::solved) answer_ = candidates.sketch();
      if (candidates.verdict() != Verdict::open) return candidates.verdict();
      sketch = candidates.sketch();
      choice = candidates.narrowest_choice();
    }
    for (const auto [step, square] : choice) {
      sketch[step] = square;
      if (const Verdict verdict = try_every_candidate(sketch, work, depth + 1); verdict != Verdict::impossible)
        return verdict;
      sketch[step] = kUnknown;
    }
    return Verdict::impossible;
  }

  // Guesses again around the faults of the last guess, ever further around while they get no fewer.
  bool guess_and_mend(std::size_t work) {
    while (mending_work_ < work) {
      const Sketch sketch = guess_.empty() ? pins_ : without_steps_near(faults_, 2 + setbacks_ / 2);
      const bool afresh = sketch == pins_;
      const Candidates candidates(graph_, sketch, control_);
      mending_work_ += 2 * candidates.work();
      ++setbacks_;
      if (candidates.verdict() == Verdict::impossible || candidates.verdict() == Verdict::too_many) continue;
      Sketch guess = guess_steps(graph_, candidates, patience_, random_, mending_work_, control_);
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

  // The squares that are not visited just once, or are left by something other than a knight's move.
  std::vector<Square> faults_of(const Sketch& guess) const {
    const Board& board = problem_.board;
    std::vector<Square> faults;
    std::vector<int> visits(board.cells());
    for (int step = 0; step < problem_.length(); ++step) {
      ++visits[guess[step]];
      if (step + 1 == std::ssize(guess) || board.is_move(guess[step], guess[step + 1])) continue;
      faults.insert(faults.end(), {guess[step], guess[step + 1]});
    }
    for (Square square = 0; square < board.cells(); ++square) {
      if (visits[square] != 1 && !board.is_hole(square)) faults.push_back(square);
    }
    return faults;
  }

  Sketch without_steps_near(std::vector<Square> squares, int moves) const {
    std::vector<bool> is_near(problem_.board.cells());
    for (std::vector<Square> next; moves >= 0; --moves, squares.swap(next)) {
      next.clear();
      for (const Square square : squares) {
        if (is_near[square]) continue;
        is_near[square] = true;
        for (const Square neighbour : problem_.board.neighbours(square)) next.push_back(neighbour);
      }
    }
    Sketch sketch = guess_;
    for (int step = 0; step < std::ssize(sketch); ++step) {
      if (is_near[sketch[step]]) sketch[step] = pins_[step];
    }
    return sketch;
  }

  const Problem& problem_;
  const Control& control_;
  KnightGraph graph_;
  Random random_;
  int turn_;  // the step with which the sketches begin
  Sketch pins_, rough_, guess_, answer_;
  std::vector<Square> faults_;  // of the guess
  std::size_t work_ = 0, mending_work_ = 0;
  int patience_ = kFirstPatience, setbacks_ = 0;
};

}  // namespace

Solution solve_puzzle(const Problem& problem, Tour rough, std::uint64_t seed, const Control& control) {
  return Puzzle(problem, std::move(rough), seed, control).solve();
}

}  // namespace ktour::construct
