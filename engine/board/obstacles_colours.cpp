// Arguments from colouring. On a board with colours every move changes the colour of the square, and on a plain board
// of four lines every move from an outer line lands on an inner one.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/base.hpp"
#include "board/names.hpp"
#include "board/obstacles_rules.hpp"

namespace ktour::obstacles {
namespace {

std::array<int, 2> colour_counts(const Board& board) {
  if (!board.is_plain()) {
    std::array<int, 2> counts{};
    for (Square cell = 0; cell < board.cells(); ++cell) counts[board.colour(cell)] += board.is_hole(cell) ? 0 : 1;
    return counts;
  }
  std::array<int, 2> counts{(board.cells() + 1) / 2, board.cells() / 2};
  for (const Square hole : board.holes()) --counts[board.colour(hole)];
  return counts;
}

std::string colour_count_in_words(const std::array<int, 2>& counts) {
  return fmt::format("every move changes colour, and the colours have {} and {} squares",
                     with_commas(std::max(counts[0], counts[1])), with_commas(std::min(counts[0], counts[1])));
}

// The four rows of a board, or its four columns.
struct FourLines {
  const Board& board;
  bool are_rows;

  bool is_outer(Square cell) const { return (are_rows ? board.row(cell) : board.col(cell)) % 3 == 0; }

  std::array<int, 2> outer_colour_counts() const {
    std::array<int, 2> counts{board.cells() / 4, board.cells() / 4};
    for (const Square hole : board.holes()) counts[board.colour(hole)] -= is_outer(hole) ? 1 : 0;
    return counts;
  }
};

Reason outer_and_inner(const Problem& problem, const FourLines& lines) {
  const Board& board = problem.board;
  const std::array<int, 2> outer_by_colour = lines.outer_colour_counts();
  const int outer = outer_by_colour[0] + outer_by_colour[1], inner = board.squares() - outer;
  const char* const noun = lines.are_rows ? "rows" : "columns";
  const std::string premise = fmt::format("every move from the two outer {} ({}) lands on the two inner ones ({})",
                                          noun, counted(outer, "square"), counted(inner, "square"));
  if (outer < inner) return std::nullopt;
  if (outer > inner + (problem.closed ? 0 : 1)) return premise + ", which are too few to stand between them";
  if (outer_by_colour[0] == 0 || outer_by_colour[1] == 0) return std::nullopt;

  const auto alternation = [&](const std::string& tour) {
    return fmt::format(
        "{}, so {} would alternate between outer and inner; colours alternate too, so all the outer squares would "
        "have one colour, and they do not",
        premise, tour);
  };
  if (problem.closed) return alternation("a closed tour");
  if (outer > inner) return alternation("a tour");
  for (const auto end : {problem.start(), problem.end()}) {
    if (end && !lines.is_outer(*end)) {
      return alternation(fmt::format("a tour that {} on the inner square {}",
                                     end == problem.start() ? "starts" : "ends", shown_name(board, *end)));
    }
  }

  // A tour takes the outer squares of one colour, makes its one move from inner to inner, and takes the others.
  for (const auto& [step, square] : problem.pins) {
    const int first_part = 2 * outer_by_colour[board.colour(square) ^ (step & 1)];
    const bool must_be_outer = (step % 2 == 0) == (step < first_part);
    if (lines.is_outer(square) != must_be_outer) {
      return fmt::format(
          "{}, so a tour starts on an outer square and alternates, but for one inner move after step {}; that puts "
          "step {} on an {} square, and {} is not one",
          premise, first_part, step + 1, must_be_outer ? "outer" : "inner", shown_name(board, square));
    }
  }
  return std::nullopt;
}

}  // namespace

Reason colours_out_of_balance(const Problem& problem) {
  if (!problem.board.has_colours()) return std::nullopt;
  const std::array<int, 2> counts = colour_counts(problem.board);
  if (std::abs(counts[0] - counts[1]) <= (problem.closed ? 0 : 1)) return std::nullopt;
  return colour_count_in_words(counts) +
         (problem.closed ? "; a closed tour needs as many of each" : "; in a tour they differ by at most one");
}

Reason pin_on_the_wrong_colour(const Problem& problem) {
  if (!problem.pinned() || !problem.board.has_colours()) return std::nullopt;
  const Board& board = problem.board;
  const int colour = first_colour(problem).value_or(0);
  for (const auto& [step, square] : problem.pins) {
    if (board.colour(square) == (colour ^ (step & 1))) continue;
    if (problem.length() % 2 == 1) {
      return fmt::format("{}, so step {} is on the {} colour; {} is on the other",
                         colour_count_in_words(colour_counts(board)), with_commas(step + 1),
                         step % 2 == 0 ? "commoner" : "rarer", shown_name(board, square));
    }
    const auto [first_step, first] = *problem.pins.begin();
    const bool alike = board.colour(first) == board.colour(square);
    return fmt::format(
        "every move changes colour, so {} from {} (step {}) must end on {} colour; {} (step {}) is on {}",
        counted(step - first_step, "move"), shown_name(board, first), with_commas(first_step + 1),
        alike ? "the other" : "the same", shown_name(board, square), with_commas(step + 1),
        alike ? "the same" : "the other");
  }
  return std::nullopt;
}

Reason four_lines(const Problem& problem) {
  if (!problem.board.is_plain()) return std::nullopt;
  for (const bool are_rows : {true, false}) {
    if ((are_rows ? problem.board.rows() : problem.board.cols()) != 4) continue;
    if (Reason reason = outer_and_inner(problem, {problem.board, are_rows})) return reason;
  }
  return std::nullopt;
}

}  // namespace ktour::obstacles

namespace ktour {

std::optional<int> first_colour(const Problem& problem) {
  if (!problem.board.has_colours()) return std::nullopt;
  const std::array<int, 2> counts = obstacles::colour_counts(problem.board);
  if (counts[0] != counts[1]) return counts[0] > counts[1] ? 0 : 1;
  if (!problem.pinned()) return std::nullopt;
  const auto [step, square] = *problem.pins.begin();
  return problem.board.colour(square) ^ (step & 1);
}

}  // namespace ktour
