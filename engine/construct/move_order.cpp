// Plain backtracking ends up taking, at each step, the first move after which a tour is still possible. Where it would
// be lost for ages among dead ends, repair can answer that question for one move after another.
#include "construct/move_order.hpp"

#include "board/features.hpp"
#include "construct/backtracker.hpp"
#include "construct/completion.hpp"
#include "construct/construct.hpp"
#include "construct/repair.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

using namespace construct;

constexpr std::uint64_t kRetreatsBeforeRepair = 20'000;
constexpr int kMostCellsForBitboards = 1024;

// The edge set is a tour, and stays one. Fixes the first move after `path` that some tour has, and returns its square.
Square take_first_possible_move(EdgeSet& edges, const Tour& path, const MoveOrder& order, WorkMeter& meter) {
  const Square here = path.back();
  for (const Move move : order) {
    const KnightEdge edge{here, direction_of(move)};
    if (!edges.loose(here).has(edge.direction)) {
      // A made move that is fixed is a required one, unless the tour came by it or is pinned to close with it.
      const Square behind = path.size() > 1 ? path[path.size() - 2] : edges.problem().end().value_or(-1);
      if (edges.is_made(edge) && edges.target(edge) != behind) return edges.target(edge);
      continue;
    }
    EdgeSet trial = edges;
    if (!trial.insist_on(edge) || !(edges.is_made(edge) || repair(trial, 0, meter).found())) continue;
    edges = std::move(trial);
    return edges.target(edge);
  }
  throw Error("a tour has no move from one of its squares");
}

Solution first_on_bitboards(const Problem& problem, const MoveOrder& order, const Control& control) {
  Solution solution = Solution::exhausted();
  search::for_each_in_move_order(problem, order, control, [&](const Tour& tour) {
    solution = {tour};
    return false;
  });
  return solution;
}

Solution first_from(Square start, Problem problem, const MoveOrder& order, const Control& control) {
  problem.pins[0] = start;
  if (auto obstacle = find_obstacle(problem)) return Solution::none(std::move(*obstacle));
  const bool can_repair = pins_are_edges(problem) && !problem.strict_warnsdorff;
  if (!can_repair && problem.board.cells() <= kMostCellsForBitboards)
    return first_on_bitboards(problem, order, control);
  WorkMeter meter(control);
  Backtracker backtracker(problem, 0, order, meter);
  const Backtracker::Outcome outcome = backtracker.search(start, can_repair ? kRetreatsBeforeRepair : UINT64_MAX);
  if (outcome == Backtracker::Outcome::gave_up) return move_by_move(problem, order, control);
  return outcome == Backtracker::Outcome::found ? Solution{backtracker.take_path()} : Solution::exhausted();
}

}  // namespace

Solution construct::move_by_move(const Problem& problem, const MoveOrder& order, const Control& control) {
  WorkMeter meter(control);
  EdgeSet edges(problem);
  if (Solution any = complete_tour(edges, {}, 0, meter); !any.found()) return any;
  Tour tour;
  for (int step = 0; step < problem.length(); ++step) {
    control.report({.share = static_cast<double>(step) / problem.length()});
    const auto pin = problem.pin_at(step);
    tour.push_back(pin ? *pin : take_first_possible_move(edges, tour, order, meter));
  }
  return {std::move(tour)};
}

Solution solve_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control) {
  constexpr std::uint64_t kBytesEachCell = 28;  // a walk, two sets of moves, a repair and the tour
  require_honoured(abilities::kMoveOrder, problem);
  WorkMeter(control).require(kBytesEachCell * problem.board.cells());
  // Whether there is a tour at all does not depend on the order, and solve gives the better reason.
  if (Solution any = solve(problem, 0, control); !any.found()) return any;
  if (needs_symmetry(problem)) {
    if (is_searchable(problem.board)) return first_on_bitboards(problem, order, control);
    throw InputError("‹move-order› with ‹symmetry› takes at most 1,024 squares; leave out ‹move-order›");
  }
  for (Square start = 0; start < problem.board.cells(); ++start) {
    if (problem.board.is_hole(start) || problem.start().value_or(start) != start) continue;
    Solution solution = first_from(start, problem, order, control);
    if (!solution.found()) continue;
    take_canonical_form(problem, solution.tour);
    return solution;
  }
  return Solution::exhausted();
}

}  // namespace ktour
