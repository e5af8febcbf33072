// Chooses the method. Each answers "no" only with a proof, and hands on what it cannot decide.
#include "construct/backtracker.hpp"
#include "construct/construct.hpp"
#include "construct/least_form.hpp"
#include "construct/repair.hpp"
#include "construct/strips.hpp"
#include "construct/tiles.hpp"

namespace ktour {
namespace {

using namespace construct;

constexpr int kMostSquaresToWalk = 10'000;
constexpr std::uint64_t kRetreatsThatPay = 2'000;

// Warnsdorff's rule with a little backing up: a tour, or the path on which it gave up.
Tour walk(const Problem& problem, std::uint64_t seed, const Control& control) {
  Backtracker backtracker(problem, seed, std::nullopt, control);
  const Square start = backtracker.best_start();
  if (start < 0) return {};
  const bool found = backtracker.search(start, kRetreatsThatPay) == Backtracker::Outcome::found;
  Tour path = backtracker.take_path();
  if (!found && !path.empty()) path.pop_back();
  return path;
}

Solution backtrack(const Problem& problem, std::uint64_t seed, const std::optional<MoveOrder>& order,
                   const Control& control) {
  Backtracker backtracker(problem, seed, order, control);
  for (Square start = 0; start < problem.board.cells(); ++start) {
    if (backtracker.can_start(start) && backtracker.search(start, UINT64_MAX) == Backtracker::Outcome::found) {
      return {backtracker.take_path()};
    }
  }
  return Solution::exhausted();
}

Solution link_up(const Problem& problem, const Tour& path, std::uint64_t seed, const Control& control) {
  const Board& board = problem.board;
  Links links(problem);
  if (is_strip(board)) {
    if (auto solution = sweep_strip(links, control)) return std::move(*solution);
  }
  if (board.squares() > kMostSquaresToWalk && std::min(board.rows(), board.cols()) >= kNarrowestTile) {
    lay_tiles(links, seed, control);
  }
  links.offer_path(path);
  return repair(links, seed, control);
}

Solution find_any(const Problem& problem, std::uint64_t seed, const Control& control) {
  const bool links_suffice = pins_are_links(problem) && !problem.strict_warnsdorff;
  Tour path;
  if (problem.length() <= kMostSquaresToWalk || !links_suffice) path = walk(problem, seed, control);
  if (std::ssize(path) == problem.length()) return {std::move(path)};
  if (links_suffice) return link_up(problem, path, seed, control);
  return backtrack(problem, seed, std::nullopt, control);
}

}  // namespace

Solution solve(const Problem& problem, std::uint64_t seed, const Control& control) {
  problem.validate();
  if (auto obstacle = find_obstacle(problem)) return Solution::none(std::move(*obstacle));
  Solution solution = find_any(problem, seed, control);
  if (solution.found()) take_least_form(problem, solution.tour);
  return solution;
}

Solution solve_in_move_order(const Problem& problem, const MoveOrder& order, const Control& control) {
  problem.validate();
  if (auto obstacle = find_obstacle(problem)) return Solution::none(std::move(*obstacle));
  return backtrack(problem, 0, order, control);
}

}  // namespace ktour
