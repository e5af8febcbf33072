// Moves are the evidence: under the right reading even a wrong tour is full of them, and a table of figures
// has next to none under any.
//
// Numbers that name each value once can be read in two ways: as the step of each square, or as the square of each
// step. The layout speaks first: rows are a grid, and anything else is a list. If that reading gives a tour, it holds.
// If only the other does, the two disagree, and the user must choose; but lines that are merely wrapped at another
// width than the board's are no evidence of a grid.
#include "import/pasted/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "import/pasted/columns.hpp"
#include "import/pasted/list.hpp"

namespace ktour::pasted {
namespace {

class BlockJudge {
 public:
  BlockJudge(const Items& block, const StrayWords& words, const ReadOptions& options)
      : block_(block), words_(words), options_(options), values_(std::ranges::count_if(block, &Item::has_value)) {}

  // Names or pairs.
  Judgement squares(InputFormat format) const {
    Judgement found = list(format);
    if (found.likeness == Likeness::whole || found.likeness == Likeness::none) return found;
    if (Judgement by_columns = if_whole(down_the_columns(block_), format); !by_columns.parts.empty()) return by_columns;
    if (format == InputFormat::pairs && options_.board && list(InputFormat::xy).likeness == Likeness::whole)
      found.remark = "as (column, row) pairs they fit the board; ‹input-format xy› reads them so";
    std::int64_t moves = 0;
    for (std::size_t i = 1; i < block_.size(); ++i) moves += are_move_apart(block_[i - 1], block_[i], options_) ? 1 : 0;
    const Board& board = found.reading.board;
    if (values_ >= 9 && std::min(board.rows(), board.cols()) >= 3 && 2 * values_ >= board.squares())
      found.likeness = Likeness::shape;
    if (moves >= (format == InputFormat::squares ? 1 : 2) && 3 * moves >= values_) found.likeness = Likeness::attempt;
    if (found.likeness == Likeness::faint && format == InputFormat::pairs) found.likeness = Likeness::none;
    return found;
  }

  Judgement indexes() const { return rated(list(InputFormat::indexes)); }

  Judgement numbers() const {
    const Grid grid(block_, options_);
    Judgement as_grid = tried_as(grid);
    if (as_grid.likeness == Likeness::whole) return as_grid;
    if (is_ruled_with_holes(grid)) return {.parts = {without_holes()}};
    if (Judgement within = grid_within(grid); !within.parts.empty()) return within;
    const bool has_holes = std::ranges::count(block_, Kind::hole, &Item::kind) > 0;
    const bool in_rows = grid.has_shape() || has_holes || block_.size() == 1;
    Judgement as_list = options_.format == InputFormat::grid ? Judgement() : indexes();
    if (as_list.likeness == Likeness::whole) {
      if (!in_rows || grid.odd_rows() > 0 || as_grid.likeness == Likeness::none) return as_list;
      if (as_list.reading.board.rows() == grid.rows() && as_list.reading.board.cols() == grid.cols())
        refuse_both(as_grid, as_list);
      as_list.remark = fmt::format("as a {}x{} grid the numbers are no tour; ‹input-format grid› reads them so",
                                   grid.rows(), grid.cols());
      return as_list;
    }
    Judgement as_flat = flat_grid();
    if (as_flat.likeness == Likeness::whole) {
      if (options_.format == InputFormat::grid) return as_flat;
      if (!in_rows) refuse_both(as_list, as_flat);
      as_grid.remark = fmt::format("cut into rows of {} the numbers make a path; ‹input-format grid› reads them so",
                                   as_flat.reading.board.cols());
    }
    if (Judgement pairs = as_digit_pairs(); !pairs.parts.empty()) return pairs;
    if (as_list.likeness == Likeness::attempt && (!in_rows || share_of_moves(block_, as_list.reading) > 0.85))
      return as_list;
    const int moves = moves_up_to_column(grid).back();
    require_holes_marked(grid, moves);
    if (const auto cells = aligned(block_); cells && cells->size() > block_.size()) {
      if (moves_up_to_column(Grid(*cells, options_)).back() >= std::max(moves, 2)) return {.parts = {*cells}};
    }
    as_grid = rated(std::move(as_grid), moves);
    if (as_grid.likeness == Likeness::attempt || (in_rows && as_grid.likeness > as_list.likeness))
      require_plain_rows(grid);
    if (as_grid.likeness == Likeness::attempt || (in_rows && as_grid.likeness >= as_list.likeness)) return as_grid;
    return options_.format == InputFormat::grid ? rated(std::move(as_flat)) : as_list;
  }

 private:
  // Whole, or else faint until it is rated.
  Judgement tried(std::optional<Reading> reading) const {
    if (!reading) return {};
    ReadTour tour;
    const bool whole = read_block(block_, *reading, words_, options_, tour);
    if (tour.is_grid) reading->base = tour.first_step;
    return {whole ? Likeness::whole : Likeness::faint, std::move(*reading)};
  }

  Judgement tried_as(const Grid& grid) const {
    const bool is_list = grid.rows() == 1 && grid.cols() > 1 && !options_.is_plain();
    const auto board = options_.board || is_list ? options_.board : grid.board();
    return board ? tried(Reading{*board, InputFormat::grid}) : Judgement();
  }

  Judgement list(InputFormat format) const { return tried(fit_list(block_, format, options_)); }

  // Rates numbers that are no whole tour. `grid_moves` is the number of moves that they make as a grid.
  Judgement rated(Judgement found, std::int64_t grid_moves = 0) const {
    if (found.likeness != Likeness::faint) return found;
    std::vector<bool> is_there(2 * values_);
    std::int64_t steps = 0;
    for (const Item& item : block_) {
      if (item.has_value() && item.x < 2 * values_) is_there[item.x] = true;
      steps += item.has_value() && item.x > 0 ? 1 : 0;
    }
    const bool in_order = std::ranges::is_sorted(block_, {}, &Item::x);
    const auto there = [&](std::int64_t under) { return std::count(is_there.begin(), is_there.begin() + under, true); };
    const bool covers = values_ >= 4 && (4 * there(values_) >= 3 * values_ || 8 * there(2 * values_) >= 7 * values_);
    // Among a few figures, some width of board nearly always makes moves.
    const double by_chance = 0.5 + (options_.board ? 0 : 3 / static_cast<double>(values_));
    const bool moves =
        found.reading.format == InputFormat::indexes
            ? values_ >= 8 && !in_order && share_of_moves(block_, found.reading) > by_chance
            : grid_moves >= 2 && (grid_moves < 10 ? 2 : 5) * grid_moves >= std::min<std::int64_t>(steps, 1 << 16);
    found.likeness = moves                                                          ? Likeness::attempt
                     : !covers                                                      ? Likeness::none
                     : in_order || values_ < (options_.steps_may_adjoin() ? 4 : 11) ? Likeness::faint
                                                                                    : Likeness::shape;
    return found;
  }

  // Puts `entries` in the place of the block, if they are a whole list.
  Judgement if_whole(Items entries, InputFormat format) const {
    if (entries.empty() || BlockJudge(entries, words_, options_).list(format).likeness != Likeness::whole) return {};
    return {.parts = {std::move(entries)}};
  }

  // A whole tour in which 23 is row 2, column 3.
  Judgement as_digit_pairs() const {
    const auto fits = [](const Item& item) { return item.kind == Kind::number && item.x < 100 && item.width == 2; };
    if (options_.format != InputFormat::automatic || values_ < 12 || !std::ranges::all_of(block_, fits)) return {};
    Items pairs = block_;
    for (Item& item : pairs)
      item = {.x = item.x / 10, .y = item.x % 10, .line = item.line, .kind = Kind::pair, .serial = item.serial};
    return if_whole(std::move(pairs), InputFormat::pairs);
  }

  // Whether '#' stands before, between and after all cells, as bars do.
  bool is_ruled_with_holes(const Grid& grid) const {
    int at = 0;
    return grid.cols() >= 7 && grid.cols() % 2 == 1 && grid.rows() > 1 &&
           std::ranges::all_of(
               block_, [&](const Item& cell) { return (cell.kind == Kind::hole) == (at++ % grid.cols() % 2 == 0); });
  }

  Items without_holes() const {
    Items cells;
    for (std::size_t i = 1; i < block_.size(); ++i) {
      if (block_[i].kind != Kind::hole) cells.emplace_back(block_[i]).gap |= block_[i - 1].gap;
    }
    return cells;
  }

  // A whole grid with other lines right above or below it. It lies in the largest run of rows that have one width and
  // no large figure, less a few rows at either end.
  Judgement grid_within(const Grid& grid) const {
    constexpr int kMostTrimmed = 8;
    int first = 0, last = 0;
    for (int begin = 0, end = 0; end < grid.rows(); ++end) {
      const auto cell = block_.begin() + grid.row(end).begin;
      const auto large = std::count_if(cell, cell + grid.row(end).size,
                                       [&](const Item& item) { return item.has_value() && item.x > values_; });
      if (grid.row(end).size != grid.row(begin).size) begin = end;
      if (large > 0) begin = end + 1;
      if (begin <= end &&
          std::int64_t{end + 1 - begin} * grid.row(end).size > std::int64_t{last - first} * grid.row(first).size)
        first = begin, last = end + 1;
    }
    for (int top = first; top <= first + kMostTrimmed; ++top) {
      for (int bottom = last; bottom >= std::max(last - kMostTrimmed, top + 3); --bottom) {
        const auto begin = block_.begin() + grid.row(top).begin,
                   end = block_.begin() + grid.row(bottom - 1).begin + grid.row(bottom - 1).size;
        const auto is_beyond = [&](const Item& item) { return item.has_value() && item.x > end - begin; };
        if (bottom - top == grid.rows() || std::any_of(begin, end, is_beyond)) continue;
        const Items core(begin, end);
        if (BlockJudge(core, words_, options_).tried_as(Grid(core, options_)).likeness != Likeness::whole) continue;
        if (goes_on_beyond(grid, top, bottom, std::ranges::max(core, {}, &Item::x).x)) return {};
        return {.parts = {Items(block_.begin(), begin), core, Items(end, block_.end())}};
      }
    }
    return {};
  }

  // Whether the rows around a whole grid are more of it, with later steps. Empty ones may be, or may be figures.
  bool goes_on_beyond(const Grid& grid, int top, int bottom, int last_step) const {
    int cells = 0, empty = 0;
    std::set<int> later_steps;
    for (int row = 0; row < grid.rows(); ++row) {
      const int width = row >= top && row < bottom ? 0 : static_cast<int>(grid.row(row).size);
      for (int col = 0; col < width; ++col, ++cells) {
        const int number = grid.number_at(row, col);
        if (number > last_step && number <= std::ssize(block_)) later_steps.insert(number);
        empty += number <= 0 && grid.row(row).size == grid.row(top).size ? 1 : 0;
      }
    }
    const auto later = std::ssize(later_steps);
    if (2 * later > cells) return true;
    // Where steps may count by ones, the first rows of a wrong tour are often whole.
    if (options_.board || (2 * (later + empty) < cells && (later == 0 || !options_.steps_may_adjoin()))) return false;
    throw InputError(
        fmt::format("lines {} to {} hold a whole tour, and a row beside it that may be figures or more of the board; "
                    "part them with an empty line, or give the ‹board›",
                    block_.front().line, block_.back().line));
  }

  // The places of the steps are a list of indexes, so the same reasoning finds the board.
  Judgement flat_grid() const {
    constexpr std::size_t kEnough = 4096;
    if (options_.board) return tried(Reading{*options_.board, InputFormat::grid, 1, true});
    if (!options_.is_plain() && options_.format != InputFormat::grid) return {};
    Items places(std::min(block_.size(), kEnough), Item{.kind = Kind::blank});
    int place = 0;
    for (const Item& cell : block_) {
      if (cell.has_value() && cell.x > 0 && cell.x <= std::ssize(places)) places[cell.x - 1] = {.x = place};
      ++place;
    }
    const int width = likely_width(places, 0, block_.size(), options_);
    if (block_.size() % width != 0 || block_.size() > Board::kMostCells) return {};
    return tried(
        Reading{options_.board_of(static_cast<int>(block_.size()) / width, width), InputFormat::grid, 1, true});
  }

  // A whole path in rows that stop short is a tour if the board stops there too, and else an unfinished one.
  void require_holes_marked(const Grid& grid, int moves) const {
    const auto [least, greatest] = std::ranges::minmax(block_, {}, &Item::x);
    const bool is_path = values_ == std::ssize(block_) && least.x <= 1 && greatest.x - least.x + 1 == values_;
    if (options_.board || !is_path || grid.odd_rows() == 0 || values_ < 7 || moves + 2 - least.x < values_) return;
    throw InputError(fmt::format(
        "lines {} to {} hold a path, in rows that differ in length. If the missing cells are holes, write '#' for each "
        "or give the ‹map›; if they are squares, give the ‹board›",
        block_.front().line, block_.back().line));
  }

  // A row or two of the wrong length are slips. More, or numbers that have run together, hide where the cells are.
  void require_plain_rows(const Grid& grid) const {
    const bool has_huge = std::ranges::max(block_, {}, &Item::x).x > 10 * std::ssize(block_);
    if (grid.odd_rows() <= (has_huge ? 0 : 2)) return;
    throw InputError(
        fmt::format("lines {} to {} look like a grid, but its rows differ in length; give each cell a number or '.', "
                    "with a space between",
                    block_.front().line, block_.back().line));
  }

  [[noreturn]] void refuse_both(const Judgement& wrong, const Judgement& right) const {
    throw InputError(fmt::format(
        "line {}: the numbers can be read in two ways. As {} they are no tour, but as {} they make a path on {}. Say "
        "which is meant, with ‹input-format {}› or ‹input-format {}›",
        block_.front().line, describe(wrong.reading), describe(right.reading), describe(right.reading.board),
        name_of(wrong.reading.format), name_of(right.reading.format)));
  }

  const Items& block_;
  const StrayWords& words_;
  const ReadOptions& options_;
  std::int64_t values_;
};

}  // namespace

bool suits(const Items& block, InputFormat format) {
  const auto first = std::ranges::find_if(block, &Item::has_value);
  if (first == block.end() || format == InputFormat::automatic) return first != block.end();
  return first->kind == (format == InputFormat::squares ? Kind::name : has_pairs(format) ? Kind::pair : Kind::number);
}

Judgement judge(const Items& block, const StrayWords& words, const ReadOptions& options) {
  if (!suits(block, options.format)) return {};
  const BlockJudge as(block, words, options);
  const InputFormat pairs = options.format == InputFormat::xy ? options.format : InputFormat::pairs;
  Judgement found = suits(block, InputFormat::squares)       ? as.squares(InputFormat::squares)
                    : suits(block, pairs)                    ? as.squares(pairs)
                    : options.format == InputFormat::indexes ? as.indexes()
                                                             : as.numbers();
  // A single square is a tour only where it is all the input, or all the board that was given.
  if (found.likeness == Likeness::whole && found.reading.board.squares() == 1 && !options.board)
    found.likeness = block.size() == 1 ? Likeness::faint : Likeness::none;
  return found;
}

void require_shown_board(const Judgement& found, const ReadOptions& options, std::string_view place) {
  // A knight's moves show the width of the board. With other moves, only a whole path on a square board is evidence.
  const Board& board = found.reading.board;
  const bool shows_no_width = found.reading.format == InputFormat::indexes || found.reading.flat;
  const bool is_sure = found.likeness == Likeness::whole && board.rows() == board.cols();
  if (!shows_no_width || is_sure || options.board || options.is_plain()) return;
  throw InputError(fmt::format("{}: with {}, a list of numbers does not show its board; give the ‹board›", place,
                               option_beyond_plain(board)));
}

bool read_block(const Items& block, const Reading& reading, const StrayWords& words, const ReadOptions& options,
                ReadTour& tour) {
  if (reading.format == InputFormat::grid) {
    Grid(block, options, reading.flat ? reading.board.cols() : 0).read(reading.board, words, tour);
  } else {
    read_list(block, reading, words, tour);
  }
  return is_whole_path(tour, reading.board);
}

}  // namespace ktour::pasted
