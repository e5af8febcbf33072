#include "construct/sat_solver.hpp"

#include "board/features.hpp"

namespace ktour::construct {
namespace {

constexpr Abilities kFormula{"the SAT solver", abilities::kBasics | abilities::kAnyMoves | abilities::kConventions |
                                                   Features{Feature::clues, Feature::symmetry}};

// The formula is trusted for "no", but a tour costs little to check.
void require_valid(const Problem& problem, const Tour& tour) {
  const Board& board = problem.board;
  std::vector<bool> is_visited(board.cells());
  bool is_valid = std::ssize(tour) == problem.length() && (!problem.closed || board.is_move(tour.back(), tour.front()));
  for (int step = 0; is_valid && step < problem.length(); ++step) {
    const Square square = tour[step];
    is_valid = !is_visited[square] && problem.pin_at(step).value_or(square) == square &&
               (step == 0 || board.is_move(tour[step - 1], square));
    is_visited[square] = true;
  }
  if (!is_valid || !meets_move_conditions(problem, tour) ||
      (problem.symmetry && !is_symmetric(board, tour, problem.closed, *problem.symmetry))) {
    throw Error("the SAT solver's answer is no tour: this is a fault in ktour");
  }
}

}  // namespace

bool SatSolver::build_within(search::Effort effort) {
  constexpr std::uint64_t kMostClausesWithSteps = 8'000'000;
  const auto is_due = [&](const SquaresByStep& steps) {
    const std::uint64_t clauses = TourFormula::clauses_for(problem_.board, steps);
    meter_.require(Formula::bytes_for(clauses));
    return Formula::effort_to_add(clauses) <= effort;
  };
  if (!is_due({})) return false;
  if (!steps_) {
    steps_ = pins_are_edges(problem_) ? SquaresByStep() : squares_by_step(problem_, meter_);
    if (TourFormula::clauses_for(problem_.board, *steps_) > kMostClausesWithSteps) steps_.emplace();
  }
  if (!is_due(*steps_)) return false;
  formula_.emplace(problem_, *steps_, meter_);
  steps_.reset();
  if (excluded_) formula_->exclude(*excluded_);
  return true;
}

std::optional<Solution> SatSolver::next_tour(search::Effort effort) {
  if (!honours(kFormula, problem_) || is_short_of_memory_) return std::nullopt;
  try {
    if (!formula_ && !build_within(effort)) return std::nullopt;
    std::optional<Solution> solution = formula_->next_tour(effort);
    if (solution && solution->found()) require_valid(problem_, solution->tour);
    return solution;
  } catch (const ResourceError&) {
    is_short_of_memory_ = true;
    formula_.reset();
    return std::nullopt;
  }
}

void SatSolver::give_up_if_hopeless() const {
  if (!is_short_of_memory_ || meter_.spent() < 500'000'000 + search::Effort{2000} * problem_.board.cells()) return;
  throw ResourceError(
      "undecided: no tour was found, and there may still be one. A complete search needs more ‹memory›, and another "
      "‹seed› may find a tour without it");
}

}  // namespace ktour::construct
