// Plain backtracking ends up taking, at each step, the first move after which a tour is still possible. Where it would
// be lost for ages among dead ends, repair can answer that question for one move after another.
#include "construct/move_order.hpp"

#include "construct/backtracker.hpp"
#include "construct/construct.hpp"
#include "construct/link_up.hpp"
#include "construct/repair.hpp"
#include "search/search.hpp"

namespace ktour {
namespace {

using namespace construct;

constexpr std::uint64_t kRetreatsThatPay = 20'000;
constexpr int kMostCellsForBitboards = 1024;

// `links` are a tour, and stay one. Fixes the first move from `here` that some tour has, and returns its square.
Square take_first_possible_move(Links& links, Square here, const MoveOrder& order, const Control& control) {
  for (const Move move : order) {
    const Link link{here, direction_of(move).value_or(0)};
    if (!links.loose(here).has(link.direction)) continue;
    Links trial = links;
    if (!trial.insist_on(link) || !(links.is_made(link) || repair(trial, 0, control).found())) continue;
    links = std::move(trial);
    return links.target(link);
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
  const bool can_repair = pins_are_links(problem) && !problem.strict_warnsdorff;
  if (!can_repair && problem.board.cells() <= kMostCellsForBitboards)
    return first_on_bitboards(problem, order, control);
  Backtracker backtracker(problem, 0, order, control);
  const Backtracker::Outcome outcome = backtracker.search(start, can_repair ? kRetreatsThatPay : UINT64_MAX);
  if (outcome == Backtracker::Outcome::gave_up) return move_by_move(problem, order, control);
  return outcome == Backtracker::Outcome::found ? Solution{backtracker.take_path()} : Solution::exhausted();
}

}  // namespace

Solution construct::move_by_move(const Problem& problem, const MoveOrder& order, const Control& control) {
  Links links(problem);
  if (Solution any = link_up(links, {}, 0, control); !any.found()) return any;
  Tour tour;
  for (int step = 0; step < problem.length(); ++step) {
    control.report({.share = static_cast<double>(step) / problem.length()});
    const auto pin = problem.pin_at(step);
    tour.push_back(pin ? *pin : take_first_possible_move(links, tour.back(), order, control));
  }
  return {std::move(tour)};
}

Solution solve_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control) {
  // Whether there is a tour at all does not depend on the order, and solve gives the better reason.
  if (Solution any = solve(problem, 0, control); !any.found()) return any;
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
