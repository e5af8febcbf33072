// Any bytes are refused, or give a problem that is the same when it is written out plainly and read again.
#include <cstdlib>

#include "base/base.hpp"
#include "import/map_reader.hpp"

namespace ktour {
namespace {

std::string plain_map(const Problem& problem) {
  const Board& board = problem.board;
  std::vector<std::string> cells(board.cells(), ".");
  for (const Square hole : board.holes()) cells[hole] = "#";
  for (const auto& [step, square] : problem.pins) cells.at(square) = std::to_string(step + 1);
  std::string text;
  for (Square cell = 0; cell < board.cells(); ++cell)
    text += cells[cell] + (board.col(cell) + 1 < board.cols() ? " " : "\n");
  return text;
}

// Clues that count off along an edge are no knight's moves, and are read as labels.
bool has_neighbouring_steps(const Problem& problem) {
  for (const auto& [step, square] : problem.pins) {
    if (const auto next = problem.pin_at(step + 1); next && !problem.board.is_move(square, *next)) return true;
  }
  return false;
}

}  // namespace
}  // namespace ktour

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ktour::Problem problem;
  try {
    problem = ktour::parse_map({reinterpret_cast<const char*>(data), size});
  } catch (const ktour::InputError&) {
    return 0;
  }
  if (!ktour::has_neighbouring_steps(problem) && ktour::parse_map(ktour::plain_map(problem)) != problem) std::abort();
  return 0;
}
