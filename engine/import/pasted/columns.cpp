#include "import/pasted/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/base.hpp"

namespace ktour::pasted {
namespace {

constexpr std::size_t kMostAligned = 1 << 20;

// A column is a run of positions that some line covers. `span` gives an item's first position, and their number.
template <class Span>
std::optional<Items> aligned_by(const Items& block, Span span) {
  std::vector<int> column_at;
  for (const Item& item : block) {
    const auto [first, count] = span(item);
    column_at.resize(std::max<std::size_t>(column_at.size(), first + count));
    std::fill_n(column_at.begin() + first, count, 1);
  }
  std::adjacent_difference(column_at.begin(), column_at.end(), column_at.begin(), std::greater<>());
  std::partial_sum(column_at.begin(), column_at.end(), column_at.begin());
  Items cells;
  int filled = 0;
  for (const Item& item : block) {
    if (item.opens_line() || cells.empty()) {
      cells.insert(cells.end(), column_at.back(), {.line = item.line, .kind = Kind::blank, .serial = item.serial});
      cells.end()[-column_at.back()].gap = kLine;
      filled = 0;
    }
    const int column = column_at[span(item).first];
    if (column <= std::exchange(filled, column) || cells.size() > 4 * block.size()) return std::nullopt;
    Item& cell = cells.end()[column - 1 - column_at.back()];
    cell = {item.x, item.y, item.line, item.kind, item.width, cell.gap, 0, 0, item.serial};
  }
  return cells;
}

// Steps such as 98, 99, 00, 01 would otherwise be taken for a wrong tour.
void require_whole_numbers(const Items& block, const Grid& grid) {
  const int modulus = std::ranges::max(block, {}, &Item::x).x + 1;
  if ((modulus != 100 && modulus != 1000) || grid.rows() * grid.cols() < modulus) return;
  std::vector<int> dead_ends;
  std::set<int> opening;
  for (int cell = 0; cell < grid.rows() * grid.cols(); ++cell) {
    const int row = cell / grid.cols(), col = cell % grid.cols(), number = grid.number_at(row, col);
    if (number >= 0 && grid.leap_to((number + 1) % modulus, row, col) < 0) dead_ends.push_back(number);
    if (cell < modulus) opening.insert(number);
  }
  const bool has_repeats = std::ssize(opening) < modulus;
  if (dead_ends.size() > 1 || (dead_ends == std::vector{modulus - 1}) || (!has_repeats && dead_ends != std::vector{0}))
    return;
  throw InputError(fmt::format(
      "line {}: the grid seems to count from {} on to 0, which leaves its steps in doubt; print them in full",
      block.front().line, modulus - 1));
}

// The width of the first of several grids, or 0: that in which the most numbers are steps of one path.
int first_width(const Grid& grid) {
  const std::vector<int> moves = moves_up_to_column(grid);
  std::set<int> distinct;
  int width = 0, numbers = 0, numbers_in_width = 0;
  double best = 0.7;
  for (int col = 0; col < grid.cols(); ++col) {
    for (int row = 0; row < grid.rows(); ++row) {
      if (grid.number_at(row, col) <= 0) continue;
      distinct.insert(grid.number_at(row, col));
      ++numbers;
    }
    if (moves[col] < 8 || moves[col] < best * numbers) continue;
    best = moves[col] / static_cast<double>(numbers);
    width = col + 1;
    numbers_in_width = numbers;
  }
  return width < grid.cols() &&
                 2 * (numbers - std::ssize(distinct)) >= std::min(numbers_in_width, numbers - numbers_in_width)
             ? width
             : 0;
}

// These columns, without the rows that only a taller grid beside them has.
Items columns_of(const Items& block, const Grid& grid, int begin, int end) {
  Items part;
  for (int row = 0; row < grid.rows(); ++row) {
    const auto first = block.begin() + grid.row(row).begin;
    if (std::all_of(first + begin, first + end, [](const Item& cell) { return cell.width == 0; })) continue;
    for (int col = begin; col < end; ++col) part.emplace_back(first[col]).gap = col == begin ? kLine : 0;
  }
  return part;
}

}  // namespace

void join_columns(Items& block) {
  std::vector<std::vector<Item>> rows;
  std::size_t row = 0;
  for (Item entry : block) {
    row = (entry.gap & kMoreColumns) != 0 || rows.empty() ? 0 : row + (entry.opens_line() ? 1 : 0);
    if (row == rows.size()) rows.emplace_back();
    entry.gap = rows[row].empty() ? kLine : 0;
    rows[row].push_back(entry);
  }
  block.clear();
  for (const auto& entries : rows) block.insert(block.end(), entries.begin(), entries.end());
}

Items down_the_columns(const Items& block) {
  if (block.size() > kMostAligned) return {};
  Items entries = block;
  std::uint16_t place = 0;
  for (Item& entry : entries) entry.field = place = entry.opens_line() ? 0 : place + 1;
  std::ranges::stable_sort(entries, {}, &Item::field);
  return entries;
}

std::optional<Items> aligned(const Items& block) {
  if (block.size() > kMostAligned) return std::nullopt;
  auto cells = aligned_by(
      block, [](const Item& item) { return std::pair<int, int>(item.column, std::max<int>(item.width, 1)); });
  return cells ? cells : aligned_by(block, [](const Item& item) { return std::pair(2 * item.field, 1); });
}

std::vector<int> moves_up_to_column(const Grid& grid) {
  constexpr int kEnoughCells = 1 << 16;
  std::map<int, int> column_of_step;
  for (int row = 0; row < std::min(grid.rows(), 3 + kEnoughCells / grid.cols()); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      const int step = grid.number_at(row, col), to = step > 0 ? grid.leap_to(step + 1, row, col) : -1;
      if (to < 0) continue;
      int& column = column_of_step.try_emplace(step, grid.cols() - 1).first->second;
      column = std::min(column, std::max(col, to));
    }
  }
  std::vector<int> moves(grid.cols());
  for (const auto& [step, column] : column_of_step) ++moves[column];
  std::partial_sum(moves.begin(), moves.end(), moves.begin());
  return moves;
}

std::deque<Items> side_by_side(Items paragraph, const ReadOptions& options) {
  if (Grid(paragraph, options).odd_rows() > 0) paragraph = aligned(paragraph).value_or(Items());
  std::deque<Items> grids;
  while (!paragraph.empty()) {
    const Grid grid(paragraph, options);
    const int width = grid.odd_rows() == 0 ? first_width(grid) : 0;
    if (width == 0 && grids.empty()) require_whole_numbers(paragraph, grid);
    if (width == 0 && !grids.empty()) grids.push_back(paragraph);
    if (width == 0) break;
    grids.push_back(columns_of(paragraph, grid, 0, width));
    paragraph = columns_of(paragraph, grid, width, grid.cols());
  }
  return grids;
}

}  // namespace ktour::pasted
