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

}  // namespace

void Problem::pin(int step, Square square) {
  require_square(board, square);
  if (step < 0 || step >= length()) {
    throw InputError(fmt::format("there is no step {}; steps run from 1 to {}", step + 1, length()));
  }
  const Square first = pins.emplace(step, square).first->second;
  if (first != square) {
    throw InputError(fmt::format("step {} is already given as {}, so it cannot be {}; leave one of them out", step + 1,
                                 square_name(board, first), square_name(board, square)));
  }
}

void Problem::pin_prefix(std::span<const Square> squares) {
  std::set<Square> seen;
  for (int step = 0; step < std::ssize(squares); ++step) {
    const Square square = squares[step];
    if (!seen.insert(square).second) {
      throw InputError(fmt::format("{} stands twice; a tour visits each square once", square_name(board, square)));
    }
    if (step > 0 && !board.is_move(squares[step - 1], square)) {
      std::string choices;
      for (const Square next : board.neighbours(squares[step - 1]))
        choices.append(" ").append(square_name(board, next));
      throw InputError(fmt::format("{0} to {1} is not a knight's move; from {0} a knight reaches{2}",
                                   square_name(board, squares[step - 1]), square_name(board, square),
                                   choices.empty() ? " nothing" : choices));
    }
    pin(step, square);
  }
}

void Problem::validate() const {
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
  if (problem.strict_warnsdorff) words += " that follow Warnsdorff's rule";
  if (problem.classes) {
    words += " up to symmetry";
  } else if (problem.undirected && !problem.closed) {
    words += " up to reversal";
  }
  return words;
}

std::string describe_convention(const Problem& problem) {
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
