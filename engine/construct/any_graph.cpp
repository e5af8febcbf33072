// Patching and unfolding are quick on any size of board, but prove little when they fail. So they go first, and then
// take turns with the complete methods, which get most of the effort.
#include "construct/any_graph.hpp"

#include "board/symmetric_tours.hpp"
#include "construct/bounded_search.hpp"
#include "construct/cut_squares.hpp"
#include "construct/cycle_patching.hpp"
#include "construct/edge_set.hpp"
#include "construct/puzzle.hpp"
#include "construct/unfolding.hpp"
#include "construct/usable_moves.hpp"

namespace ktour::construct {
namespace {

// Two copies of the squares, where each move joins one copy to the other. A 2-factor of the board gives one of this
// graph too, and here there are two colours, so that a failure to find one is a proof. A hub closes an open tour.
Problem double_cover(const Problem& problem) {
  const Board& board = problem.board;
  const auto copy_of = [&](Square square) {
    return 2 * static_cast<Square>(square - (std::ranges::lower_bound(board.holes(), square) - board.holes().begin()));
  };
  const Square hub = 2 * board.squares();
  std::vector<Edge> edges;
  for (Square square = 0; square < board.cells(); ++square) {
    if (board.is_hole(square)) continue;
    for (const Square other : problem.neighbours(square)) edges.emplace_back(copy_of(square), copy_of(other) + 1);
    if (!problem.closed) edges.insert(edges.end(), {{hub, copy_of(square) + 1}, {copy_of(square), hub + 1}});
  }
  std::vector<std::string> names(hub + (problem.closed ? 0 : 2));
  for (std::size_t vertex = 0; vertex < names.size(); ++vertex) names[vertex] = std::to_string(vertex);
  return {.board = Board::of_graph(std::move(names), edges), .closed = true};
}

// Whether a factor that could not be filled proves that there is no tour.
bool is_proved_unfillable(const Problem& problem, WorkMeter& meter) {
  if (problem.board.has_colours()) return true;
  if (2 * problem.board.cells() + 2 > Board::kMostCells) return false;
  meter.require(8 * TwoFactor::bytes_for(problem.board));
  const Problem cover = double_cover(problem);
  TwoFactor factor(cover, meter);
  Random random(0);
  return !CyclePatcher(factor, random, meter).fill();
}

// A proof that there is no tour, or else a tour that heeds only the pins' edges and ends, or nothing.
std::optional<Solution> patch_once(const Problem& problem, int patience, Random& random, WorkMeter& meter) {
  TwoFactor factor(problem, meter);
  if (auto reason = find_cut_square(factor, meter)) return Solution::none(*reason);
  CyclePatcher patcher(factor, random, meter);
  if (!patcher.fill()) {
    if (!is_proved_unfillable(problem, meter)) return std::nullopt;
    return Solution::none(
        problem.closed ? "no choice of moves gives every square two, as a closed tour would"
                       : "no choice of moves gives two ends one each and every other square two, as a tour would");
  }
  if (!problem.strict_warnsdorff && !needs_symmetry(problem) && patcher.patch(patience)) return Solution{factor.tour()};
  const auto reason = problem.board.has_colours() ? find_closed_off_squares(factor, meter) : std::nullopt;
  return reason ? std::optional(Solution::none(*reason)) : std::nullopt;
}

Tour turned_to_fit_pins(const Problem& problem, Tour tour) {
  if (!turn_to_fit_pins(problem, tour)) throw Error("a patched tour does not fit its pins");
  return tour;
}

}  // namespace

Tour patch_briefly(const Problem& problem, std::uint64_t seed, WorkMeter& meter) {
  constexpr int kPatience = 16;
  if (problem.length() == 1) return {problem.board.least_square()};
  if (needs_symmetry(problem)) return {};
  Random random(seed);
  TwoFactor factor(problem, meter);
  CyclePatcher patcher(factor, random, meter);
  return patcher.fill() && patcher.patch(kPatience) ? turned_to_fit_pins(problem, factor.tour()) : Tour();
}

Solution solve_any_graph(const Problem& problem, std::uint64_t seed, const SatSolver& sat, const Prover& provers,
                         WorkMeter& meter) {
  constexpr int kMostPatience = 1 << 20, kProversShare = 4;
  const Board& board = problem.board;
  if (problem.length() == 1) return {{board.least_square()}};
  const bool can_search = is_searchable(board) && has_searchable_degree(board);
  const bool is_puzzle = !pins_are_edges(problem) && !needs_symmetry(problem) && !problem.strict_warnsdorff;
  Random random(seed);
  std::uint64_t steps = 4 * std::uint64_t{1024};
  int patience = can_search || is_puzzle ? 64 : std::clamp(100'000'000 / board.cells(), 64, 10'000);
  search::Effort turn = 0;
  for (bool is_first = true;; is_first = false) {
    meter.control().report({.phase = "looking for a tour"});
    const search::Effort before = meter.spent();
    Tour rough;
    if (board.is_plain()) {
      rough = unfold_a_part(problem, random, meter);
    } else if (auto patched = patch_once(problem, patience, random, meter)) {
      if (!patched->found()) return std::move(*patched);
      rough = std::move(patched->tour);
    }
    if (!rough.empty() && !is_puzzle) return {turned_to_fit_pins(problem, std::move(rough))};
    // A brief search is quicker than building a formula. A long one is for where nothing else is complete.
    if (can_search && (is_first || problem.strict_warnsdorff || sat.is_short_of_memory())) {
      if (auto solution = search_for_one(problem, random.next(), steps, meter)) return std::move(*solution);
      steps += steps / 2;
    }
    if (is_puzzle) return solve_puzzle(problem, std::move(rough), seed, sat, provers, meter);
    if (!can_search && problem.strict_warnsdorff) {
      throw ResourceError(
          "undecided: here only a search can follow ‹strict-warnsdorff›, and that takes at most 1,024 squares of up to "
          "64 neighbours. Leave the option out");
    }
    turn = std::max(turn + turn / 16, kProversShare * (meter.spent() - before));
    if (auto solution = provers(turn)) return std::move(*solution);
    if (!can_search) sat.give_up_if_hopeless();
    patience = std::min(kMostPatience, patience + patience / 2);
  }
}

}  // namespace ktour::construct
