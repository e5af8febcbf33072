// Articulation points by depth-first search and low points (Hopcroft and Tarjan, CACM 16, 1973).
#include "construct/cut_squares.hpp"

#include <fmt/format.h>

namespace ktour::construct {

std::optional<std::string> find_cut_square(const TwoFactor& factor, WorkMeter& meter) {
  struct OpenSquare {
    Square square;
    int low, parts;  // the earliest square that its subtree touches; the parts that its removal leaves so far
    std::uint32_t next = 0;
  };
  const Problem& problem = factor.problem();
  const Board& board = problem.board;
  const int most_parts = problem.closed ? 1 : 2;
  std::vector<int> time_of(board.cells());  // from 1
  int time = time_of[board.least_square()] = 1;
  std::vector<OpenSquare> stack{{board.least_square(), time, 0}};
  stack.reserve(board.squares());
  while (!stack.empty()) {
    meter.spend(1);
    OpenSquare& top = stack.back();
    if (const std::span<const Square> squares = factor.neighbours(top.square); top.next < squares.size()) {
      const Square other = squares[top.next++];
      if (time_of[other] != 0) {
        top.low = std::min(top.low, time_of[other]);
      } else {
        stack.push_back({other, time_of[other] = ++time, 1});
      }
      continue;
    }
    const OpenSquare done = top;
    if (done.parts > most_parts) {
      return fmt::format(
          "without {} the squares fall into {} parts, and {}", shown_name(board, done.square), done.parts,
          problem.closed ? "a closed tour would have to pass it twice" : "a tour passes it once, which joins only two");
    }
    stack.pop_back();
    if (stack.empty()) break;
    if (done.low >= time_of[stack.back().square]) ++stack.back().parts;
    stack.back().low = std::min(stack.back().low, done.low);
  }
  if (time == board.squares()) return std::nullopt;
  return fmt::format("the allowed moves lead from {} to only {} of the {}", shown_name(board, board.least_square()),
                     with_commas(time - 1), counted(board.squares() - 1, "other square"));
}

}  // namespace ktour::construct
