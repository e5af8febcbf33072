// Arguments from the shape of the board. A plain, whole rectangle is judged by its sides, without a look at its
// squares.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/base.hpp"
#include "board/directions.hpp"
#include "board/names.hpp"
#include "board/obstacles_rules.hpp"

namespace ktour::obstacles {
namespace {

// Such a board is in one piece, and each of its squares has two neighbours or more.
bool is_roomy_rectangle(const Board& board) {
  if (!board.is_plain()) return is_roomy_for_its_piece(board);
  return board.holes().empty() && std::min(board.rows(), board.cols()) >= 3 && board.cells() > 9;
}

// Here every move goes two squares along the board, so none leads from the first square to the second.
bool is_two_whole_lines(const Board& board) {
  return board.is_plain() && board.holes().empty() && std::min(board.rows(), board.cols()) == 2;
}

// Whether the tour could have this square at the given end.
bool can_stand_at(const Problem& problem, Square square, int step) {
  if (const auto pinned = problem.pin_at(step)) return *pinned == square;
  const auto colour = first_colour(problem);
  return (!colour || problem.board.colour(square) == (*colour ^ (step & 1))) &&
         std::ranges::none_of(problem.pins, [&](const auto& pin) { return pin.second == square; });
}

// One to three squares with one neighbour each: the tour cannot pass through them.
Reason dead_ends_are_no_ends(const Problem& problem, const std::vector<Square>& dead_ends) {
  const Board& board = problem.board;
  const auto name = [&](int i) { return shown_name(board, dead_ends[i]); };
  const auto first = [&](int i) { return can_stand_at(problem, dead_ends[i], 0); };
  const auto last = [&](int i) { return can_stand_at(problem, dead_ends[i], problem.length() - 1); };
  if (problem.closed) return fmt::format("{} has only one neighbour, and a closed tour needs two", name(0));
  if (dead_ends.size() > 2) {
    return fmt::format("{}, {} and {} have only one neighbour each, so each must be an end of the tour, which has two",
                       name(0), name(1), name(2));
  }
  const char* const cause = !board.has_colours() ? "the given squares"
                            : problem.pinned()   ? "the colours and the given squares"
                                                 : "the colours";
  for (int i = 0; i < std::ssize(dead_ends); ++i) {
    if (first(i) || last(i)) continue;
    return fmt::format("{} has only one neighbour, so it must be an end of the tour, which {} rule out", name(i),
                       cause);
  }
  if (dead_ends.size() == 1) return std::nullopt;
  const bool colours_fit =
      !board.has_colours() || (board.colour(dead_ends[0]) == board.colour(dead_ends[1])) == (problem.length() % 2 == 1);
  if (colours_fit && ((first(0) && last(1)) || (first(1) && last(0)))) return std::nullopt;
  return fmt::format("{} and {} have only one neighbour each, so they must be the ends of the tour, which {} rule out",
                     name(0), name(1), cause);
}

// The cells that moves lead to from `from`. The search goes in waves, so that its queue stays short.
std::vector<bool> reached_from(const Board& board, Square from) {
  std::vector<bool> reached(board.cells());
  reached[from] = true;
  for (std::vector<Square> wave{from}, next; !wave.empty(); wave.swap(next)) {
    next.clear();
    for (const Square square : wave) {
      for (const Square neighbour : board.neighbours(square)) {
        if (!reached[neighbour]) next.push_back(neighbour);
        reached[neighbour] = true;
      }
    }
  }
  return reached;
}

std::string in_pieces(const Board& board, Square one, Square other) {
  return fmt::format("the {} is in pieces: no {}s lead from {} to {}", board.is_graph() ? "graph" : "board",
                     move_words(board), shown_name(board, one), shown_name(board, other));
}

}  // namespace

Reason too_small_to_close(const Problem& problem) {
  const bool is_plain = problem.board.is_plain();
  if (!problem.closed || problem.length() >= (is_plain ? 4 : 3)) return std::nullopt;
  return fmt::format("a closed tour has at least {} squares, and the board has {}", is_plain ? "four" : "three",
                     problem.length());
}

Reason too_few_neighbours(const Problem& problem) {
  const Board& board = problem.board;
  if (board.squares() == 1 || is_roomy_rectangle(board) || is_two_whole_lines(board)) return std::nullopt;
  std::vector<Square> dead_ends;
  for (Square square = 0; square < board.cells(); ++square) {
    if (board.is_hole(square)) continue;
    const int neighbours = board.neighbours(square).size();
    if (neighbours == 0) {
      return fmt::format("{} has no neighbour: no {} leads to it", shown_name(board, square), move_words(board));
    }
    if (neighbours == 1) dead_ends.push_back(square);
    if (dead_ends.size() > 2) break;
  }
  return dead_ends.empty() ? std::nullopt : dead_ends_are_no_ends(problem, dead_ends);
}

Reason board_in_pieces(const Problem& problem) {
  const Board& board = problem.board;
  if (is_roomy_rectangle(board)) return std::nullopt;
  if (is_two_whole_lines(board)) return in_pieces(board, 0, 1);
  const Square first = board.least_square();
  const std::vector<bool> reached = reached_from(board, first);
  for (Square square = first; square < board.cells(); ++square) {
    if (!reached[square] && !board.is_hole(square)) return in_pieces(board, first, square);
  }
  return std::nullopt;
}

Reason plain_board_in_pieces(const Problem& problem) {
  return problem.board.is_plain() ? board_in_pieces(problem) : std::nullopt;
}

// The cases of the theorem that neither the colours nor the four lines explain.
Reason schwenks_theorem(const Problem& problem) {
  const Board& board = problem.board;
  if (!problem.closed || !board.is_plain() || !board.holes().empty()) return std::nullopt;
  if (std::min(board.rows(), board.cols()) != 3 || std::max(board.rows(), board.cols()) > 8) return std::nullopt;
  return "by Schwenk's theorem, a board of three lines has a closed tour only if its length is even and at least 10";
}

}  // namespace ktour::obstacles
