#include "board/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "board/names.hpp"

namespace ktour {
namespace {

bool rotate_to_fit_pins(const Problem& problem, Tour& tour) {
  if (problem.closed && problem.pinned()) {
    const auto [step, square] = *problem.pins.begin();
    const std::ptrdiff_t ahead = std::ranges::find(tour, square) - tour.begin() - step;
    std::rotate(tour.begin(), tour.begin() + (ahead < 0 ? ahead + std::ssize(tour) : ahead), tour.end());
  }
  return std::ranges::all_of(problem.pins, [&](const auto& pin) { return tour[pin.first] == pin.second; });
}

void require_move(const Board& board, Square from, Square to) {
  require_square(board, from);
  require_square(board, to);
  if (board.is_move(from, to)) return;
  std::string choices;
  for (const Square next : board.neighbours(from)) choices.append(" ").append(shown_name(board, next));
  throw InputError(fmt::format("{0} to {1} is not a {2}; from {0} {3} reaches{4}", shown_name(board, from),
                               shown_name(board, to), move_words(board), board.is_plain() ? "a knight" : "one move",
                               choices.empty() ? " nothing" : choices));
}

void add_move_condition(const Board& board, Square a, Square b, std::set<Edge>& moves, const std::set<Edge>& opposite) {
  require_move(board, a, b);
  if (opposite.contains(edge_between(a, b))) {
    throw InputError(
        fmt::format("{} is given to both ‹require› and ‹forbid›; leave it out of one", move_name(board, {a, b})));
  }
  moves.insert(edge_between(a, b));
}

// "the move a1-b3", or "7 given moves".
std::string moves_in_words(const Board& board, const std::set<Edge>& moves) {
  if (moves.size() > 2) return counted(moves.size(), "given move");
  const std::string first = move_name(board, *moves.begin());
  if (moves.size() == 1) return fmt::format("the move {}", first);
  return fmt::format("the moves {} and {}", first, move_name(board, *moves.rbegin()));
}

}  // namespace

void Problem::pin(int step, Square square) {
  require_square(board, square);
  if (step < 0 || step >= length()) {
    throw InputError(fmt::format("there is no step {}; steps run from 1 to {}", step + 1, length()));
  }
  const Square first = pins.emplace(step, square).first->second;
  if (first != square) {
    throw InputError(fmt::format("step {} is already given as {}, so it cannot be {}; leave one of them out", step + 1,
                                 shown_name(board, first), shown_name(board, square)));
  }
}

void Problem::pin_prefix(std::span<const Square> squares) {
  std::set<Square> seen;
  for (int step = 0; step < std::ssize(squares); ++step) {
    const Square square = squares[step];
    if (!seen.insert(square).second) {
      throw InputError(fmt::format("{} stands twice; a tour visits each square once", shown_name(board, square)));
    }
    if (step > 0) require_move(board, squares[step - 1], square);
    pin(step, square);
  }
}

void Problem::require(Square a, Square b) { add_move_condition(board, a, b, required, forbidden); }

void Problem::forbid(Square a, Square b) { add_move_condition(board, a, b, forbidden, required); }

void Problem::validate() const {
  if (symmetry && board.is_graph()) {
    throw InputError("‹symmetry› turns or reflects a board, so it cannot be used with ‹graph›");
  }
  if (symmetry && symmetry->transpose && board.wraps_rows() != board.wraps_cols()) {
    throw InputError(
        fmt::format("‹symmetry {}› exchanges rows and columns, so it cannot be used with ‹wrap {}›; that "
                    "has half-turn, left-right and top-bottom",
                    name_of(*symmetry), name_of(board.wrap())));
  }
  if (symmetry && symmetry->transpose && board.rows() != board.cols()) {
    throw InputError(fmt::format("‹symmetry {}› needs a square board; {}x{} has half-turn, left-right and top-bottom",
                                 name_of(*symmetry), board.rows(), board.cols()));
  }
  const char* const merging = classes ? "‹classes›" : "‹undirected›";
  if ((undirected || classes) && pinned()) {
    throw InputError(
        fmt::format("{0} cannot be used with a start, end, prefix or clue: a tour that is {1} no longer fits them. "
                    "Leave out {0}, or the pins",
                    merging, classes ? "reversed or turned" : "reversed"));
  }
  if ((undirected || classes) && strict_warnsdorff) {
    throw InputError(fmt::format(
        "‹strict-warnsdorff› cannot be used with {}: the reverse of a tour need not follow the rule. Leave one out",
        merging));
  }
  if (counts_cycles() && strict_warnsdorff) {
    throw InputError(
        "‹strict-warnsdorff› with ‹closed› needs a ‹start›: whether a cycle follows the rule depends on where it "
        "begins");
  }
  for (const ScoreCondition& condition : where) require_defined(condition.statistic, *this);
}

std::optional<Square> Problem::pin_at(int step) const {
  const auto found = pins.find(step);
  if (found == pins.end()) return std::nullopt;
  return found->second;
}

Tour Problem::prefix() const {
  Tour squares;
  for (const auto& [step, square] : pins) {
    if (step != std::ssize(squares)) break;
    squares.push_back(square);
  }
  return squares;
}

bool Problem::has_inner_clues() const {
  const auto after_prefix = pins.lower_bound(static_cast<int>(prefix().size()));
  return after_prefix != pins.end() && after_prefix->first != length() - 1;
}

Neighbours Problem::neighbours(Square from) const {
  if (forbidden.empty()) return board.neighbours(from);
  Neighbours allowed;
  for (const Square to : board.neighbours(from)) {
    if (!is_forbidden(from, to)) allowed.add(to);
  }
  return allowed;
}

Problem without_scores(Problem problem) {
  problem.where.clear();
  problem.weights.reset();
  return problem;
}

std::vector<Edge> pinned_edges(const Problem& problem) {
  std::vector<Edge> edges;
  for (const auto& [step, square] : problem.pins) {
    const auto next = problem.pin_at(problem.closed ? (step + 1) % problem.length() : step + 1);
    if (next) edges.emplace_back(square, *next);
  }
  return edges;
}

std::vector<Edge> forced_edges(const Problem& problem) {
  std::vector<Edge> edges = pinned_edges(problem);
  std::set<Edge> others = problem.required;
  for (const auto& [a, b] : edges) others.erase(edge_between(a, b));
  edges.insert(edges.end(), others.begin(), others.end());
  return edges;
}

bool meets_move_conditions(const Problem& problem, std::span<const Square> tour) {
  if (!problem.has_move_conditions()) return true;
  std::size_t made = 0;
  for (std::size_t step = problem.closed ? 0 : 1; step < tour.size(); ++step) {
    const Square before = step > 0 ? tour[step - 1] : tour.back();
    if (problem.is_forbidden(before, tour[step])) return false;
    made += problem.is_required(before, tour[step]) ? 1 : 0;
  }
  return made == problem.required.size();
}

bool turn_to_fit_pins(const Problem& problem, Tour& tour) {
  if (rotate_to_fit_pins(problem, tour)) return true;
  std::ranges::reverse(tour);
  return rotate_to_fit_pins(problem, tour);
}

std::string describe(const Problem& problem) {
  const Board& board = problem.board;
  std::string words = fmt::format("{} tours of {}", problem.closed ? "closed" : "open", describe(board));
  if (problem.start()) words += " from " + describe(board, *problem.start());
  if (problem.end()) words += " to " + describe(board, *problem.end());
  if (problem.has_inner_clues()) {
    words += " with " + counted(problem.pins.size(), "clue");
  } else if (const std::size_t given = problem.prefix().size(); given > 1) {
    words += fmt::format(" with the first {} squares given", given);
  }
  if (!problem.required.empty()) words += " with " + moves_in_words(board, problem.required);
  if (!problem.forbidden.empty()) words += " without " + moves_in_words(board, problem.forbidden);
  if (problem.symmetry) words += fmt::format(" with {} symmetry", name_of(*problem.symmetry));
  if (problem.strict_warnsdorff) words += " that follow Warnsdorff's rule";
  if (!problem.where.empty()) words += " with " + name_of(problem.where);
  if (problem.classes) {
    words += " up to symmetry";
  } else if (problem.undirected && !problem.closed) {
    words += " up to reversal";
  }
  return words;
}

std::string describe_convention(const Problem& problem) {
  if (problem.classes && problem.board.is_graph()) return "one for each class under reversal, a graph's only symmetry";
  if (problem.classes) return "one for each class under reversal and the board's symmetries";
  if (problem.counts_cycles()) return "each cycle once, whatever its first square and direction";
  if (problem.closed) return "each direction counts";
  if (problem.undirected) return "a tour and its reverse are one; tours that happen to close are included";
  return "a tour and its reverse are two; tours that happen to close are included";
}

std::string convention_name(const Problem& problem) {
  if (problem.classes) return "classes";
  return problem.ignores_direction() ? "undirected" : "directed";
}

}  // namespace ktour
