#include "import/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/base.hpp"

namespace ktour {
namespace {

struct FormatName {
  std::string_view name;
  InputFormat format;
};

// A format's own name comes before its others.
constexpr auto kNames = std::to_array<FormatName>({
    {"auto", InputFormat::automatic},
    {"grid", InputFormat::grid},
    {"squares", InputFormat::squares},
    {"indexes", InputFormat::indexes},
    {"pairs", InputFormat::pairs},
    {"xy", InputFormat::xy},
    {"raw", InputFormat::raw},
    {"moves", InputFormat::squares},
    {"jsonl", InputFormat::squares},
    {"csv", InputFormat::indexes},
    {"npy", InputFormat::indexes},
});

}  // namespace

InputFormat parse_input_format(std::string_view name) {
  const auto* const found = std::ranges::find(kNames, lower_case(name), &FormatName::name);
  if (found == kNames.end()) throw InputError("the input formats are auto, grid, squares, indexes, pairs, xy and raw");
  return found->format;
}

std::string_view name_of(InputFormat format) { return std::ranges::find(kNames, format, &FormatName::format)->name; }

std::string describe(const Reading& reading) {
  if (reading.board.is_graph())
    return reading.format == InputFormat::squares ? "a list of vertices" : "a list of vertex indexes from 0";
  switch (reading.format) {
    case InputFormat::grid:
      return fmt::format("a grid of step numbers from {}{}", reading.base, reading.flat ? ", row after row" : "");
    case InputFormat::indexes:
      return fmt::format("a list of square indexes from {}", reading.base);
    case InputFormat::raw:
      return "raw square indexes";
    case InputFormat::pairs:
      return fmt::format("(row, column) pairs from {}", reading.base);
    case InputFormat::xy:
      return fmt::format("(column, row) pairs from {}", reading.base);
    default:
      return reading.base == 0 ? "a list of squares, with ranks from 0" : "a list of squares";
  }
}

std::uint64_t ReadTour::line_of(int step) const {
  if (step < 0 || step >= std::ssize(squares)) return line();
  const int position = is_grid ? squares[step] : step;
  return std::prev(std::ranges::upper_bound(lines, position, {}, &LineStart::position))->line;
}

std::string off_board(std::size_t step, std::string_view entry, const Board& board) {
  return fmt::format(
      "step {}, {}, is {}", step + 1, entry,
      board.is_graph() ? "no vertex of the graph" : fmt::format("off the {}x{} board", board.rows(), board.cols()));
}

bool means_no_value(std::string_view word) {
  constexpr auto kWords = std::to_array<std::string_view>({"none", "null", "nil", "nan", "na"});
  return word.size() <= 4 && std::ranges::count(kWords, lower_case(word)) > 0;
}

void close_ring(ReadTour& tour, const Board& board) {
  if (std::ssize(tour.squares) != board.squares() + 1 || tour.squares.back() != tour.squares.front()) return;
  tour.squares.pop_back();
  tour.said_closed = true;
}

bool is_whole_path(const ReadTour& tour, const Board& board) {
  if (!tour.flaw.empty() || std::ssize(tour.squares) != board.squares()) return false;
  std::vector<bool> is_visited(board.cells());
  for (std::size_t step = 0; step < tour.squares.size(); ++step) {
    const Square square = tour.squares[step];
    if (is_visited[square] || (step > 0 && !board.is_move(tour.squares[step - 1], square))) return false;
    is_visited[square] = true;
  }
  return true;
}

}  // namespace ktour
