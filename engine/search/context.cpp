#include "search/context.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ktour {

constexpr int kMostSquares = 1024, kMostCells = search::kMostWords * search::kWordBits;

bool is_searchable(const Board& board) { return board.squares() <= kMostSquares && board.cells() <= kMostCells; }

void require_searchable(const Board& board) {
  if (board.squares() > kMostSquares) {
    throw InputError(
        fmt::format("{} has {}; listing, counting and sampling take at most {}, such as 32x32. `ktour solve` "
                    "finds one tour of a larger board",
                    describe(board), counted(board.squares(), "square"), with_commas(kMostSquares)));
  }
  if (board.cells() > kMostCells) {
    throw InputError(fmt::format("the map has {}, holes included; listing, counting and sampling take at most {}",
                                 counted(board.cells(), "cell"), with_commas(kMostCells)));
  }
}

namespace search {
namespace {

Problem checked(Problem problem) {
  require_searchable(problem.board);
  problem.validate();
  return problem;
}

Shifts<WideSet> shifts_of(const Board& board) {
  Shifts<WideSet> shifts;
  const bool has_two_rows = board.rows() > 1, has_three_rows = board.rows() > 2;
  shifts.one_row = has_two_rows ? board.cols() : 0;
  shifts.two_rows = has_three_rows ? 2 * board.cols() : 0;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    const int to_left = board.col(cell), to_right = board.cols() - 1 - to_left;
    if (has_three_rows && to_right >= 1) flip(shifts.left1, cell);
    if (has_three_rows && to_left >= 1) flip(shifts.right1, cell);
    if (has_two_rows && to_right >= 2) flip(shifts.left2, cell);
    if (has_two_rows && to_left >= 2) flip(shifts.right2, cell);
  }
  return shifts;
}

std::vector<Square> starts_of(const SearchContext& context) {
  const Problem& problem = context.problem;
  const Board& board = problem.board;
  std::vector<Square> starts;
  std::array<int, 2> of_colour{};
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (board.is_hole(cell)) continue;
    starts.push_back(cell);
    ++of_colour[board.colour(cell)];
  }
  // The canonical form of a cycle opens with the least square, and that of a class with the least of its images.
  if (problem.counts_cycles()) starts.resize(1);
  std::erase_if(starts, [&](Square start) {
    const bool has_lesser_image =
        std::ranges::any_of(context.images, [&](const auto& image) { return image[start] < start; });
    return context.has_obstacle || problem.start().value_or(start) != start || (problem.classes && has_lesser_image) ||
           of_colour[board.colour(start)] != (problem.length() + 1) / 2 || !context.timetable.allows(0, start);
  });
  return starts;
}

}  // namespace

SearchContext::SearchContext(Problem searched, std::uint64_t tie_seed, Isa instructions, Guide first_tours)
    : problem(checked(std::move(searched))),
      seed(tie_seed),
      isa(instructions),
      guide(first_tours),
      words((problem.board.cells() + kWordBits - 1) / kWordBits),
      has_obstacle(find_obstacle(problem).has_value()),
      timetable(problem),
      prefix(problem.prefix()),
      wide_shifts(shifts_of(problem.board)),
      shifts{wide_shifts.left1.words[0],  wide_shifts.right1.words[0], wide_shifts.left2.words[0],
             wide_shifts.right2.words[0], wide_shifts.one_row,         wide_shifts.two_rows} {
  const Board& board = problem.board;
  const std::vector<Symmetry> symmetries = symmetries_of(board);
  images.resize(symmetries.size());
  for (Square cell = 0; cell < board.cells(); ++cell) {
    if (!board.is_hole(cell)) flip(squares, cell);
    std::ranges::transform(kKnightMoves, destinations.emplace_back().begin(),
                           [&](Move move) { return board.after(cell, move).value_or(cell); });
    for (std::size_t i = 0; i < images.size(); ++i) images[i].push_back(symmetries[i](board, cell));
  }
  starts = starts_of(*this);
}

}  // namespace search
}  // namespace ktour
