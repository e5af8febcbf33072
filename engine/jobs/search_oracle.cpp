#include "jobs/search_oracle.hpp"

#include "board/features.hpp"
#include "construct/construct.hpp"
#include "frontier/frontier.hpp"
#include "jobs/frontier_prover.hpp"

namespace ktour {
namespace {

using search::Advice;
using search::Effort;

constexpr std::uint64_t kBytesToCount = 24 << 20;

// Planning a frontier count of a wide board takes long, and only shows that it is out of reach.
bool is_narrow(const Problem& problem) {
  constexpr int kWidest = 7, kWidestFrontier = 12;
  const Board& board = problem.board;
  if (!board.is_plain()) return rough_width(problem) <= kWidestFrontier;
  std::vector<int> in_row(board.rows()), in_col(board.cols());
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (board.is_hole(cell)) continue;
    ++in_row[board.row(cell)];
    ++in_col[board.col(cell)];
  }
  return std::min(std::ranges::max(in_row), std::ranges::max(in_col)) <= kWidest;
}

// Counts if the forecast allows. The forecast comes from the problem alone, and not from a clock.
Advice try_to_count(const Problem& problem, Effort effort, const Control& control) {
  constexpr Effort kEffortEachSquare = 2000, kEffortEachState = 5;
  constexpr double kForecastMargin = 3;
  if (!honours(abilities::kFrontier, problem) || !is_narrow(problem)) return {};
  Advice advice{.effort = kEffortEachSquare * problem.length()};
  try {
    const double most_seconds = kForecastMargin * static_cast<double>(effort) / kEffortPerSecond;
    if (const auto result = count_on_one_thread(problem, most_seconds, kBytesToCount / kForecastMargin, control)) {
      advice.barren = result->count == 0;
      advice.effort += kEffortEachState * static_cast<Effort>(result->states);
    }
  } catch (const ResourceError&) {  // too wide after all
  }
  return advice;
}

// Planning and tracing a tour are too dear for a small question.
Advice try_to_trace(const Problem& problem, Effort effort, const Control& control) {
  constexpr Effort kEffortToTrace = 100'000'000;
  if (problem.board.is_plain() || effort < kEffortToTrace) return {};
  const std::optional<Solution> solution = FrontierProver(problem, kBytesToCount, control)(effort);
  return solution ? Advice{solution->tour, !solution->found(), kEffortToTrace} : Advice();
}

}  // namespace

Advice MethodOracle::guess(const Problem& problem, std::uint64_t seed) const { return try_quickly(problem, seed); }

// The solver settles most questions at once. It is slow mainly to refute a narrow board, which the count does best.
Advice MethodOracle::decide(const Problem& problem, std::uint64_t seed, Effort effort) const {
  Effort spent = 0;
  Advice advice;
  const auto settles = [&](Advice answer) {
    advice = std::move(answer);
    advice.effort = spent += advice.effort;
    return advice.barren || !advice.tour.empty();
  };
  const auto solve_within = [&](Effort most) {
    return settles(try_to_solve(problem, seed, most, bytes_needed(problem), control_));
  };
  if (solve_within(effort / 16) || settles(try_to_count(problem, effort, control_)) ||
      settles(try_to_trace(problem, effort, control_))) {
    return advice;
  }
  solve_within(effort);
  return advice;
}

// Belief propagation may weigh half of the squares at every step. The SAT solver makes do with what that leaves.
std::uint64_t MethodOracle::bytes_needed(const Problem& problem) const {
  constexpr std::uint64_t kBytesEachCandidate = 272;
  const std::uint64_t length = problem.length();
  return kBytesToCount + (problem.has_inner_clues() ? length * length / 2 * kBytesEachCandidate : 0);
}

}  // namespace ktour
