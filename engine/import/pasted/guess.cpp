// Numbers that name each value once can be read in two ways: as the step of each square, or as the square of each
// step. The layout speaks first: rows are a grid, and anything else is a list. If that reading gives a tour, it holds.
// If only the other does, the two disagree, and the user must choose; but lines that are merely wrapped at another
// width than the board's are no evidence of a grid.
#include "import/pasted/guess.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/pasted/grid.hpp"
#include "import/pasted/list.hpp"

namespace ktour::pasted {
namespace {

[[noreturn]] void refuse_as_ambiguous(const Items& block, const Reading& wrong, const Reading& right) {
  throw InputError(fmt::format(
      "line {}: the numbers can be read in two ways. As {} they are no tour, but as {} they make a path on {}. Say "
      "which is meant, with ‹input-format {}› or ‹input-format {}›",
      block.front().line, describe(wrong), describe(right), describe(right.board), name_of(wrong.format),
      name_of(right.format)));
}

class Guesser {
 public:
  Guesser(const Items& block, const Sieve& words, const std::optional<Board>& board)
      : block_(block), words_(words), board_(board) {}

  std::optional<Guess> list(InputFormat format) const { return tried(fit_list(block_, format, board_)); }

  std::optional<Guess> pairs(InputFormat format) const {
    auto found = list(format);
    if (!found || found->sure || !board_ || format != InputFormat::pairs) return found;
    if (const auto turned = list(InputFormat::xy); turned && turned->sure) {
      found->remark = "as (column, row) pairs they fit the board; ‹input-format xy› reads them so";
    }
    return found;
  }

  std::optional<Guess> numbers(InputFormat format) const {
    const Grid grid(block_, false);
    const bool has_holes = std::ranges::count(block_, Kind::hole, &Item::kind) > 0;
    const bool in_rows = grid.has_shape() || has_holes || block_.size() == 1;
    const auto board = board_ ? board_ : grid.board();
    auto as_grid = board ? tried(Reading{*board, InputFormat::grid}) : std::nullopt;
    if (as_grid && as_grid->sure) return as_grid;
    if (format == InputFormat::grid) {
      auto as_flat = flat_grid();
      return as_flat && (as_flat->sure || !in_rows) ? as_flat : as_grid;
    }

    auto as_list = list(InputFormat::indexes);
    if (as_list && as_list->sure) {
      if (!in_rows || !grid.is_rectangle() || !as_grid) return as_list;
      const Board& listed = as_list->reading.board;
      if (listed.rows() == grid.rows() && listed.cols() == grid.cols()) {
        refuse_as_ambiguous(block_, as_grid->reading, as_list->reading);
      }
      as_list->remark = fmt::format("as a {}x{} grid the numbers are no tour; ‹input-format grid› reads them so",
                                    grid.rows(), grid.cols());
      return as_list;
    }
    const bool list_is_likely =
        as_list && block_.size() > 3 && share_of_moves(block_, as_list->reading) > (in_rows ? 0.85 : 0.5);
    auto& chosen = list_is_likely || !in_rows ? as_list : as_grid;
    if (const auto as_flat = flat_grid(); as_flat && as_flat->sure && as_list && !in_rows) {
      refuse_as_ambiguous(block_, as_list->reading, as_flat->reading);
    } else if (as_flat && as_flat->sure && chosen) {
      chosen->remark = fmt::format("cut into rows of {} the numbers make a path; ‹input-format grid› reads them so",
                                   as_flat->reading.board.cols());
    }
    if (!chosen || !(list_is_likely || in_range(chosen->reading.board))) return std::nullopt;
    return chosen;
  }

 private:
  std::optional<Guess> tried(std::optional<Reading> reading) const {
    if (!reading) return std::nullopt;
    ReadTour tour;
    read_block(block_, *reading, words_, false, tour);
    if (tour.is_grid) reading->base = tour.first_step;
    const bool sure = looks_whole(tour, reading->board);
    return Guess{std::move(*reading), sure};
  }

  // The places of the steps are a list of indexes, so the same reasoning finds the board.
  std::optional<Guess> flat_grid() const {
    constexpr std::size_t kEnough = 4096;
    if (board_) return tried(Reading{*board_, InputFormat::grid, 1, true});
    Items places(std::min(block_.size(), kEnough), Item{.kind = Kind::blank});
    int place = 0;
    for (const Item& cell : block_) {
      if (cell.has_value() && cell.x > 0 && cell.x <= std::ssize(places)) places[cell.x - 1] = {.x = place};
      ++place;
    }
    const int width = likely_width(places, 0, block_.size());
    if (block_.size() % width != 0 || block_.size() > Board::kMostCells) return std::nullopt;
    return tried(Reading{Board(static_cast<int>(block_.size()) / width, width), InputFormat::grid, 1, true});
  }

  // Whether the numbers are of the size of steps or indexes, and enough for an attempt.
  bool in_range(const Board& board) const {
    const std::int64_t most = board_ ? board.cells() : 2 * std::ssize(block_);
    const auto small = std::ranges::count_if(block_, [&](const Item& item) { return item.x <= most; });
    return block_.size() > 3 && 2 * small > std::ssize(block_);
  }

  const Items& block_;
  const Sieve& words_;
  const std::optional<Board>& board_;
};

}  // namespace

std::optional<Guess> guess(const Items& block, const Entries& entries, InputFormat format,
                           const std::optional<Board>& board) {
  const Guesser guesser(block, entries.sieve(), board);
  if (entries.kind() == Kind::name) return guesser.list(InputFormat::squares);
  if (entries.kind() == Kind::pair) return guesser.pairs(format == InputFormat::xy ? format : InputFormat::pairs);
  return format == InputFormat::indexes ? guesser.list(format) : guesser.numbers(format);
}

void read_block(const Items& block, const Reading& reading, const Sieve& words, bool strict, ReadTour& tour) {
  if (reading.format != InputFormat::grid) return read_list(block, reading, words, tour);
  const Grid grid = reading.flat ? Grid(block, reading.board) : Grid(block, strict);
  grid.read(reading.board, strict ? std::optional(reading.base) : std::nullopt, words, tour);
}

bool looks_whole(const ReadTour& tour, const Board& board) {
  const auto breaks = [&](Square from, Square to) { return !board.is_move(from, to); };
  return tour.flaw.empty() && std::ssize(tour.squares) == board.squares() &&
         std::ranges::adjacent_find(tour.squares, breaks) == tour.squares.end();
}

}  // namespace ktour::pasted
