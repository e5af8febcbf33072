#include "import/pasted/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace ktour::pasted {
namespace {

constexpr std::size_t kSample = 4096;

// As a row and a column.
std::pair<int, int> place_of(const Item& entry, const Reading& reading) {
  const int x = entry.x - reading.base, y = entry.y - reading.base, cols = reading.board.cols();
  switch (reading.format) {
    case InputFormat::squares:
      return {reading.board.rows() - 1 - y, entry.x};
    case InputFormat::pairs:
      return {x, y};
    case InputFormat::xy:
      return {y, x};
    default:
      return {x / cols, x % cols};
  }
}

std::string spelling_of(const Item& entry) {
  if (std::max(entry.x, entry.y) > Board::kMostCells) return "a huge number";
  if (entry.kind == Kind::name) return fmt::format("{}{}", file_name(entry.x), entry.y);
  return entry.kind == Kind::pair ? fmt::format("({}, {})", entry.x, entry.y) : fmt::format("index {}", entry.x);
}

std::optional<Board> board_of(std::int64_t rows, std::int64_t cols, const ReadOptions& options) {
  if (rows < 1 || cols < 1 || rows * cols > Board::kMostCells) return std::nullopt;
  return options.board_of(static_cast<int>(rows), static_cast<int>(cols));
}

// The rectangle that the squares span. Each edge of a board has several squares, so one that lies beyond a rectangle
// which the others fill is a slip, not a larger board.
std::optional<Board> span_of(const Items& block, InputFormat format, int base, const ReadOptions& options) {
  std::array<std::int64_t, 2> xs{0, 0}, ys{0, 0};  // the two greatest
  const auto note = [](std::array<std::int64_t, 2>& greatest, std::int64_t value) {
    greatest = {std::max(greatest[0], value), std::max(greatest[1], std::min(greatest[0], value))};
  };
  std::int64_t count = 0;
  for (const Item& entry : block) {
    if (!entry.has_value()) continue;
    note(xs, entry.x + 1 - (format == InputFormat::squares ? 0 : base));
    note(ys, entry.y + 1 - base);
    ++count;
  }
  const std::size_t which = count > 8 && std::abs(xs[1] * ys[1] - count) <= 1 ? 1 : 0;
  return format == InputFormat::pairs ? board_of(xs[which], ys[which], options)
                                      : board_of(ys[which], xs[which], options);
}

std::optional<Board> board_of_indexes(const Items& block, int base, const ReadOptions& options) {
  constexpr int kMostSlips = 2;
  const std::int64_t count = std::ranges::count_if(block, &Item::has_value),
                     cols = likely_width(block, base, count, options);
  const std::int64_t rows = std::max<std::int64_t>((count + cols / 2) / cols, 1);
  std::int64_t beyond = 0, greatest = 0;
  for (const Item& entry : block) {
    if (!entry.has_value()) continue;
    beyond += entry.x - base >= rows * cols ? 1 : 0;
    greatest = std::max<std::int64_t>(greatest, entry.x - base);
  }
  return board_of(beyond <= kMostSlips ? rows : greatest / cols + 1, cols, options);
}

// Each row and column has several squares, but an index stands once.
int likely_base(const Items& block, InputFormat format) {
  std::size_t zeros = 0;
  for (const Item& entry : block) {
    if (entry.has_value() && entry.kind != Kind::name && entry.x == 0) ++zeros;
    if (entry.has_value() && entry.kind != Kind::number && entry.y == 0) ++zeros;
  }
  return zeros >= (format == InputFormat::indexes ? 1U : 2U) ? 0 : 1;
}

}  // namespace

double share_of_moves(const Items& block, const Reading& reading) {
  double steps = 0, moves = 0;
  std::optional<Square> last;
  for (auto entry = block.begin(); entry != block.end() && steps < kSample; ++entry) {
    if (!entry->has_value()) continue;
    const auto [row, col] = place_of(*entry, reading);
    const auto square = reading.board.has(row, col) ? std::optional(reading.board.at(row, col)) : std::nullopt;
    moves += square && last && reading.board.is_move(*last, *square) ? 1 : 0;
    last = square;
    ++steps;
  }
  return steps == 1 ? (last ? 1 : 0) : moves / std::max(steps - 1, 1.0);
}

// A knight's move changes an index by C ± 2 or 2C ± 1, which leaves few widths C to try. Other moves do not.
int likely_width(const Items& indexes, int base, std::size_t cells, const ReadOptions& options) {
  constexpr std::size_t kMovesToTry = 6;
  std::set<int> widths;
  for (std::size_t i = 1, last = 0, tried = 0; i < indexes.size() && tried < kMovesToTry && options.is_plain(); ++i) {
    if (!indexes[i].has_value()) continue;
    ++tried;
    const int change = std::abs(indexes[i].x - indexes[std::exchange(last, i)].x);
    widths.insert({change - 2, change + 2, (change - 1) / 2, (change + 1) / 2});
  }
  // Where no width makes sense, the board is as square as the count allows.
  auto best_width = static_cast<std::size_t>(std::ceil(std::sqrt(cells)));
  while (cells % best_width != 0 && best_width * best_width > cells + 2) ++best_width;
  double best = 0.5;
  for (const int width : widths) {
    if (width < 2 || width > Board::kMostCells) continue;
    const Reading tall{Board(static_cast<int>(Board::kMostCells / width), width), InputFormat::indexes, base};
    const double share = share_of_moves(indexes, tall);
    if (share > best || (share == best && share > 0.5 && cells % width == 0)) {
      best = share;
      best_width = width;
    }
  }
  return static_cast<int>(best_width);
}

std::optional<Reading> fit_list(const Items& block, InputFormat format, const ReadOptions& options) {
  const std::optional<Board>& board = options.board;
  const auto fit = [&](int base) -> std::optional<Reading> {
    if (board) return Reading{*board, format, base};
    const auto span =
        format == InputFormat::indexes ? board_of_indexes(block, base, options) : span_of(block, format, base, options);
    return span ? std::optional(Reading{*span, format, base}) : std::nullopt;
  };
  const int base = likely_base(block, format);
  auto likely = fit(base);
  if (!likely || (!board && format != InputFormat::indexes)) return likely;
  // Holes, or a square that is missing, may hide the zeros; a slip may add one.
  auto other = fit(1 - base);
  return other && share_of_moves(block, *other) > share_of_moves(block, *likely) ? other : likely;
}

void read_list(const Items& block, const Reading& reading, const StrayWords& words, ReadTour& tour) {
  const Board& board = reading.board;
  tour.restart(block.front().line);
  // Where no square is missing, plain words and marks do no harm, and nor does padding at either end.
  const auto values = std::ranges::count_if(block, &Item::has_value);
  tour.squares.clear();
  tour.squares.reserve(block.size());
  for (const Item& entry : block) {
    const int step = static_cast<int>(tour.squares.size());
    const bool is_harmless = (entry.x >= 0 && entry.y == 0) || step == 0 || step == values;
    if (!entry.has_value() && values >= board.squares() && is_harmless) continue;
    tour.note_line(step, entry.line);
    const auto [row, col] = place_of(entry, reading);
    if (entry.has_value() && row >= 0 && row < board.rows() && col >= 0 && col < board.cols()) {
      tour.squares.push_back(board.at(row, col));
      continue;
    }
    tour.flaw_line = entry.line;
    tour.flaw = entry.has_value()          ? off_board(step, spelling_of(entry), board)
                : entry.kind == Kind::word ? fmt::format("step {}, {}, is no square", step + 1, quoted(entry, words))
                                           : fmt::format("step {} is no square", step + 1);
    return;
  }
  close_ring(tour, board);
}

}  // namespace ktour::pasted
