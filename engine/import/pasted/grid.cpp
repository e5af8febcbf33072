#include "import/pasted/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "base/base.hpp"
#include "board/directions.hpp"
#include "import/lexer.hpp"

namespace ktour::pasted {
namespace {

constexpr Square kNowhere = -1;

// Gathers the square of each step, and the first thing that keeps the numbers from being a sequence of all squares.
class Numbering {
 public:
  Numbering(const Board& board, int base, const StrayWords& words, ReadTour& tour)
      : board_(board), base_(base), words_(words), tour_(tour), sound_steps_(board.squares()) {
    tour_.squares.assign(board.squares(), kNowhere);
  }

  void add(const Item& cell, Square square) {
    const int step = cell.kind == Kind::number ? cell.x - base_ : -1;
    const bool in_range = step >= 0 && step < board_.squares();
    if (board_.is_hole(square)) {
      if (cell.kind == Kind::number && cell.x > 0) note(cell, {square}, "{} stands on {}, which is a hole");
    } else if (in_range && tour_.squares[step] == kNowhere) {
      tour_.squares[step] = square;
    } else if (in_range) {
      sound_steps_ = std::min(sound_steps_, step);
      note(cell, {tour_.squares[step], square}, "{} stands twice, on {} and {}");
    } else if (cell.kind == Kind::word) {
      note(cell, {square}, "{} on {} is no step number");
    } else if (step >= 0) {
      note(cell, {square}, "{} on {} is beyond the last step");
    } else if (unvisited_++ == 0) {
      note(cell, {square}, "{1} is never visited");
      is_unfinished_ = tour_.marked == std::vector{square};
    }
  }

  void finish() {
    const auto missing = std::ranges::find(tour_.squares, kNowhere);
    const int first_missing = static_cast<int>(missing - tour_.squares.begin());
    const auto others = std::count(missing, tour_.squares.end(), kNowhere) - 1;
    if (is_unfinished_ && others + 1 == board_.squares() - first_missing) {
      tour_.flaw =
          fmt::format("{} of {}; {}", counted(first_missing, "square"), with_commas(board_.squares()), tour_.flaw);
    } else if (others >= 0) {
      tour_.flaw += fmt::format(", and {} is missing{}", first_missing + base_,
                                others > 0 ? fmt::format(", with {} more", with_commas(others)) : "");
    }
    tour_.squares.resize(std::min(sound_steps_, first_missing));
  }

 private:
  // `form` takes the cell's text, then the names of the first and the last square.
  void note(const Item& cell, std::initializer_list<Square> squares, std::string_view form) {
    if (!tour_.flaw.empty()) return;
    const std::string text = cell.kind == Kind::word      ? quoted(cell, words_)
                             : cell.x > Board::kMostCells ? "a huge number"
                                                          : std::to_string(cell.x);
    tour_.marked = squares;
    tour_.flaw = fmt::format(fmt::runtime(form), text, square_name(board_, tour_.marked.front()),
                             square_name(board_, tour_.marked.back()));
    tour_.flaw_line = cell.line;
  }

  const Board& board_;
  int base_;
  const StrayWords& words_;
  ReadTour& tour_;
  int sound_steps_, unvisited_ = 0;
  bool is_unfinished_ = false;
};

// Puts the marked squares at the ends of a path whose numbers begin at `first`. False unless they fit there.
bool add_marked_ends(const Board& board, std::vector<Square> marked, int first, Tour& path) {
  const bool both = marked.size() == 2;
  const auto leads = [&](Square square) { return first > 0 && board.is_move(square, path.front()); };
  const auto ends = [&](Square square) { return (first < 2 || both) && board.is_move(path.back(), square); };
  if (!leads(marked.front()) || !ends(marked.back())) std::swap(marked.front(), marked.back());
  const bool at_end = ends(marked.back()), at_start = leads(marked.front()) && (both || !at_end);
  if (at_start) path.insert(path.begin(), marked.front());
  if (at_end) path.push_back(marked.back());
  return std::ssize(path) == board.squares();
}

}  // namespace

Grid::Grid(const Items& block, const ReadOptions& options, int width)
    : block_(block), options_(options), directions_(directions_of(options.piece)), cols_(width) {
  const auto size = static_cast<std::uint32_t>(block.size());
  for (std::uint32_t begin = 0; width > 0 && begin < size; begin += width)
    rows_.push_back({begin, std::min<std::uint32_t>(width, size - begin)});
  if (width > 0) return;
  Gap present = 0, best = kLine;
  for (const Item& item : block) present |= item.gap;
  std::size_t most = 0;
  for (const Gap gaps : {kBracket, kSemicolon, kLine}) {
    if ((present & (kBracket | kSemicolon)) == 0) break;
    cut(gaps);
    if (const std::size_t cells = regular_cells(); cells > most) {
      most = cells;
      best = gaps;
    }
  }
  cut(best);
  const auto is_aside = [&](Row row) {
    const auto first = block.begin() + row.begin;
    return rows_.size() > 1 && static_cast<int>(row.size) != cols_ &&
           ((row.size == 1 && cols_ > 2) || std::none_of(first, first + row.size, std::mem_fn(&Item::has_value)));
  };
  while (is_aside(rows_.back())) rows_.pop_back();
  rows_.erase(rows_.begin(), std::find_if_not(rows_.begin(), rows_.end() - 1, is_aside));
  drop_labels();
}

void Grid::cut(Gap gaps) {
  rows_.clear();
  std::uint32_t at = 0;
  for (const Item& item : block_) {
    if (at == 0 || (item.gap & (gaps | kParagraph)) != 0) rows_.push_back({at, 0});
    ++rows_.back().size;
    ++at;
  }
  std::map<std::uint32_t, std::size_t> cells_by_width;
  for (const Row row : rows_) cells_by_width[row.size] += row.size;
  cols_ = static_cast<int>(
      std::ranges::max_element(cells_by_width, {}, [](const auto& width) { return width.second; })->first);
}

std::size_t Grid::regular_cells() const {
  const std::size_t regular = rows() - odd_rows();
  return regular > 1 && cols_ > 1 ? regular * cols_ : 0;
}

void Grid::drop_labels() {
  for (const bool left : {true, false}) {
    const auto end_of = [&](Row row) { return block_[row.begin + (left || row.size == 0 ? 0 : row.size - 1)]; };
    const auto label = [&](std::size_t i) {
      return rows_[i].size > 1 && end_of(rows_[i]).kind == Kind::number ? end_of(rows_[i]).x : -1;
    };
    const auto is_framed = [&](Row row) { return row.size > 1 && end_of(row).kind == Kind::marker; };
    // Steps stand once, and labels stand among them again.
    const auto is_step = [&] {
      return std::ranges::count(block_, std::max(label(0), label(rows_.size() - 1)), &Item::x) == 1;
    };
    const bool are_labels = counts_off(rows_.size(), label) && !(options_.steps_may_adjoin() && is_step());
    if (!are_labels && !std::ranges::all_of(rows_, is_framed)) continue;
    for (Row& row : rows_) row = {row.begin + (left ? 1 : 0), row.size - 1};
    --cols_;
  }
}

int Grid::odd_rows() const {
  return rows() - static_cast<int>(std::ranges::count(rows_, static_cast<std::uint32_t>(cols_), &Row::size));
}

int Grid::number_at(int row, int col) const {
  if (row < 0 || row >= rows() || col < 0 || col >= static_cast<int>(rows_[row].size)) return -1;
  const Item& cell = block_[rows_[row].begin + col];
  return cell.kind == Kind::number ? cell.x : -1;
}

int Grid::leap_to(int number, int row, int col) const {
  const auto on_grid = [&](int line, int lines) {
    return options_.wrap == Wrap::none ? line : (line % lines + lines) % lines;
  };
  for (const Move move : directions_) {
    const int to = on_grid(col + move.dcol, cols_);
    if (number_at(on_grid(row + move.drow, rows()), to) == number) return to;
  }
  return -1;
}

bool Grid::has_shape() const { return 2 * regular_cells() > block_.size(); }

std::optional<Board> Grid::board() const {
  if (std::int64_t{rows()} * cols_ > Board::kMostCells) return std::nullopt;
  std::vector<Square> holes;
  for (int row = 0; row < rows(); ++row) {
    auto cell = block_.begin() + rows_[row].begin;
    for (int col = 0; col < std::min(cols_, static_cast<int>(rows_[row].size)); ++col, ++cell) {
      if (cell->kind == Kind::hole) holes.push_back(row * cols_ + col);
    }
  }
  if (std::ssize(holes) == rows() * cols_) return std::nullopt;
  return options_.board_of(rows(), cols_, std::move(holes));
}

// A row may leave its holes blank.
std::string Grid::misfit(const Board& board, std::uint64_t& line) const {
  if (rows() != board.rows() || (odd_rows() == 0 && cols_ != board.cols() && board.holes().empty())) {
    return fmt::format("the grid is {}x{}, but the board is {}x{}", rows(), cols_, board.rows(), board.cols());
  }
  for (int row = 0; row < rows(); ++row) {
    const int size = static_cast<int>(rows_[row].size);
    const auto holes = std::ranges::lower_bound(board.holes(), board.at(row + 1, 0)) -
                       std::ranges::lower_bound(board.holes(), board.at(row, 0));
    if (size == board.cols() || size == board.cols() - holes) continue;
    line = block_[rows_[row].begin].line;
    return fmt::format("row {} has {}, but the board has {}", row + 1, counted(size, "cell"),
                       counted(board.cols(), "column"));
  }
  return "";
}

template <class Visit>
void Grid::for_each_cell(const Board& board, Visit visit) const {
  for (int row = 0; row < rows(); ++row) {
    auto cell = block_.begin() + rows_[row].begin;
    const bool holes_are_blank = static_cast<int>(rows_[row].size) < board.cols();
    for (Square square = board.at(row, 0); square < board.at(row + 1, 0); ++square) {
      if (!holes_are_blank || !board.is_hole(square)) visit(*cell++, square);
    }
  }
}

void Grid::read(const Board& board, const StrayWords& words, ReadTour& tour) const {
  tour.restart(block_[rows_.front().begin].line, true);
  tour.squares.clear();
  tour.flaw = misfit(board, tour.flaw_line);
  if (!tour.flaw.empty()) return;
  int zeros = 0, last_steps = 0, least = Board::kMostCells;
  std::vector<Square> marked;
  bool has_cross = false;
  for_each_cell(board, [&](const Item& cell, Square square) {
    tour.note_line(square, cell.line);
    if (board.is_hole(square)) return;
    if (cell.kind == Kind::marker || cell.kind == Kind::cross) marked.push_back(square);
    has_cross = has_cross || cell.kind == Kind::cross;
    if (cell.kind != Kind::number) return;
    least = std::min(least, cell.x);
    zeros += cell.x == 0 ? 1 : 0;
    last_steps += cell.x == board.squares() ? 1 : 0;
  });
  const auto number_from = [&](int base) {
    tour.flaw.clear();
    Numbering numbering(board, base, words, tour);
    for_each_cell(board, [&](const Item& cell, Square square) { numbering.add(cell, square); });
    numbering.finish();
  };
  if (!marked.empty() && marked.size() <= 2 && least <= 2) {
    number_from(least);
    if (std::ssize(tour.squares) + std::ssize(marked) == board.squares() &&
        add_marked_ends(board, marked, least, tour.squares)) {
      if (has_cross) {
        throw InputError(
            fmt::format("line {}: the grid's 'x' may be a square that is never visited, or an end of the tour; write "
                        "'.' or its step",
                        tour.line()));
      }
      tour.flaw.clear();
      return tour.marked.clear();
    }
  }
  tour.first_step = zeros == 1 && last_steps == 0 ? 0 : 1;
  number_from(tour.first_step);
}

}  // namespace ktour::pasted
