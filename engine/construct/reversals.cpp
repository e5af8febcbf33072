// Local search by 2-opt moves. A stretch of a tour can be reversed if each of its ends is a move from the square beyond
// the other end. The tour stays a tour, and the squares in the stretch get other steps. Reversals are drawn at random,
// and made unless they take the pinned squares much further from their steps.
#include "construct/reversals.hpp"

#include <algorithm>
#include <cstdlib>

namespace ktour::construct {
namespace {

constexpr int kLeastReach = 4;
constexpr int kShortStretch = 64;

class Reversals {
 public:
  Reversals(const Problem& problem, const Assignment& pins, Assignment& tour, Random& random)
      : problem_(problem), pins_(pins), tour_(tour), random_(random), step_of_(problem.board.cells()) {
    for (int step = last(); step >= 0; --step) step_of_[tour[step]] = step;
    for (int step = 1; step < last(); ++step) {
      if (pins[step] == kUnknown) continue;
      clues_.push_back(step);
      error_ += std::abs(step_of_[pins[step]] - step);
    }
  }

  bool run(search::Effort effort, WorkMeter& meter) {
    for (const search::Effort until = meter.spent() + effort; error_ > 0 && meter.spent() < until;) {
      try_one();
      meter.spend(10 + static_cast<search::Effort>(std::exchange(work_, 0)) / 4);
    }
    return error_ == 0;
  }

 private:
  int last() const { return static_cast<int>(tour_.size()) - 1; }

  // A step near a pinned square. Each order of magnitude of the distance is equally likely.
  int draw_step() {
    const int reach = std::min(last(), kLeastReach << random_.below(std::bit_width(tour_.size())));
    const int centre = step_of_[pins_[clues_[random_.below(clues_.size())]]];
    const int from = std::max(0, centre - reach), to = std::min(last(), centre + reach);
    return from + static_cast<int>(random_.below(to - from + 1));
  }

  void try_one() {
    const int one = draw_step();
    const Neighbours neighbours = problem_.neighbours(tour_[one]);
    const int other = step_of_[neighbours[static_cast<int>(random_.below(neighbours.size()))]];
    // The new move between the two lies either before the stretch or after it.
    const int shift = static_cast<int>(random_.below(2));
    const int from = std::min(one, other) + shift, to = std::max(one, other) - 1 + shift;
    if (from >= to || !can_reverse(from, to)) return;

    std::int64_t change = 0;
    for (const int clue : clues_) {
      const int step = step_of_[pins_[clue]];
      if (from <= step && step <= to) change += std::abs(from + to - step - clue) - std::abs(step - clue);
    }
    work_ += clues_.size();
    if (!is_worth_it(change, to - from)) return;
    error_ += change;
    std::reverse(tour_.begin() + from, tour_.begin() + to + 1);
    for (int step = from; step <= to; ++step) step_of_[tour_[step]] = step;
    work_ += (to - from) / 4;
  }

  bool can_reverse(int from, int to) const {
    // Whether the square at `step` can swap its neighbour `before` for `after`.
    const auto can_swap = [&](int step, int before, int after) {
      return problem_.is_move(tour_[step], tour_[after]) && !problem_.is_required(tour_[step], tour_[before]);
    };
    return (from == 0 ? pins_.front() == kUnknown : can_swap(from - 1, from, to)) &&
           (to == last() ? pins_.back() == kUnknown : can_swap(to + 1, to, from)) &&
           ((to - from) % 2 == 0 || !problem_.board.has_colours());
  }

  // As in annealing, a reversal that gains nothing may still be made: less often the longer or the worse it is.
  bool is_worth_it(std::int64_t change, int length) {
    if (change < 0) return true;
    if (static_cast<int>(random_.below(length)) > kShortStretch) return false;
    const std::int64_t tolerance = 1 + error_ / std::ssize(clues_) / 4;
    return change <= tolerance * std::countr_zero(random_.next());
  }

  const Problem& problem_;
  const Assignment& pins_;
  Assignment& tour_;
  Random& random_;
  std::vector<int> step_of_;
  std::vector<int> clues_;  // their steps
  std::int64_t error_ = 0;  // the steps between the pinned squares and where they belong, in all
  std::size_t work_ = 0;    // the squares that the last try looked at
};

}  // namespace

bool reverse_towards_pins(const Problem& problem, const Assignment& pins, Assignment& tour, search::Effort effort,
                          Random& random, WorkMeter& meter) {
  return Reversals(problem, pins, tour, random).run(effort, meter);
}

}  // namespace ktour::construct
