#include "construct/few_tours.hpp"

#include "construct/sat_solver.hpp"

namespace ktour {
namespace {

// The same tours, walked the other way.
Problem reversed(Problem puzzle) {
  std::map<int, Square> pins;
  for (const auto& [step, square] : puzzle.pins) pins[puzzle.length() - 1 - step] = square;
  puzzle.pins = std::move(pins);
  return puzzle;
}

// The same cycles, begun at the clue that ends the longest stretch without one.
Problem begun_at_a_clue(Problem puzzle) {
  if (!puzzle.closed || puzzle.pins.empty()) return puzzle;
  const int length = puzzle.length();
  int first = 0, longest = 0, before = puzzle.pins.rbegin()->first - length;
  for (const auto& [step, square] : puzzle.pins) {
    if (step - before > longest) std::tie(first, longest) = std::pair(step, step - before);
    before = step;
  }
  std::map<int, Square> pins;
  for (const auto& [step, square] : puzzle.pins) pins[(step - first + length) % length] = square;
  puzzle.pins = std::move(pins);
  return puzzle;
}

// A count by search, on the calling thread. With no room to spare, its quanta are brief.
struct StepwiseCount {
  StepwiseCount(Problem problem, const Control& control)
      : context(std::move(problem)),
        plan(make_plan(context, Purpose::count, 0, 1, control)),
        queue(context, plan, Purpose::count, {}, 0) {}

  void advance() {
    const std::unique_ptr<Quantum> quantum = queue.begin_quantum();
    quantum->run();
    queue.finish_quantum(*quantum);
  }

  search::SearchContext context;
  Plan plan;
  WorkQueue queue;
};

// A search is slow where the clues begin late, so two race from either end. Warnsdorff's rule has only one direction.
class TwoWayCount {
 public:
  TwoWayCount(const Problem& puzzle, const Control& control)
      : puzzle_(puzzle),
        control_(control),
        forwards_(puzzle.strict_warnsdorff ? puzzle : begun_at_a_clue(puzzle), control) {}

  // Advances the search that is behind, and returns it.
  const WorkQueue& advance() {
    constexpr std::uint64_t kHeadStart = 2000;  // in nodes; most puzzles are settled by then
    if (!backwards_ && !puzzle_.strict_warnsdorff && nodes() > kHeadStart) {
      backwards_.emplace(begun_at_a_clue(reversed(puzzle_)), control_);
    }
    StepwiseCount& count = backwards_ && backwards_->queue.nodes() < forwards_.queue.nodes() ? *backwards_ : forwards_;
    if (!count.queue.exhausted()) count.advance();
    return count.queue;
  }

  std::uint64_t nodes() const { return forwards_.queue.nodes() + (backwards_ ? backwards_->queue.nodes() : 0); }

 private:
  const Problem& puzzle_;
  const Control& control_;
  StepwiseCount forwards_;
  std::optional<StepwiseCount> backwards_;
};

}  // namespace

std::optional<std::uint64_t> count_few_tours(const Problem& puzzle, std::uint64_t most, search::Effort effort,
                                             const Control& control, std::optional<construct::Placing> known) {
  constexpr search::Effort kSatEffortEachNode = 48;  // the solver gets nine tenths of the time
  // In one word the search is so fast that the solver would only be in its way.
  const std::uint64_t head_start = puzzle.board.is_plain() && puzzle.length() <= 64 ? 4'000'000 : 0;  // in nodes
  if (find_obstacle(puzzle)) return 0;
  construct::WorkMeter meter(control);
  TwoWayCount search(puzzle, control);
  construct::SatSolver sat(puzzle, meter);
  if (known) sat.exclude(*known);
  std::uint64_t tours_by_sat = known ? 1 : 0;
  for (search::Effort allowance = 0; allowance <= effort;) {
    control.throw_if_stopped();
    const WorkQueue& queue = search.advance();
    if (queue.tours() > most || queue.exhausted()) return std::min(queue.tours(), most + 1);
    if (search.nodes() < head_start) continue;
    allowance = kSatEffortEachNode * static_cast<search::Effort>(search.nodes());
    // Each turn restarts the solver, so they are kept few.
    if (!sat.can_count() || allowance < meter.spent() + meter.spent() / 2) continue;
    while (const std::optional<Solution> next = sat.next_tour(allowance - meter.spent())) {
      if (!sat.can_count()) break;
      if (!next->found() || ++tours_by_sat > most) return tours_by_sat;
    }
  }
  return std::nullopt;
}

}  // namespace ktour
