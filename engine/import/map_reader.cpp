// A map is the one block of rows in a text. What stands around the board (a title, a frame, labels, a spreadsheet's
// margins) is taken off only where it cannot be part of it; where it could be, the map is refused with the reason.
#include "import/map_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "import/lexer.hpp"
#include "import/map_marks.hpp"
#include "import/memory_guard.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

using Rows = std::vector<MapRow>;

constexpr std::size_t kMostOtherBytes = 1 << 20;
constexpr std::size_t kMostRows = 1'000'000;
constexpr std::string_view kCellsAre = "a cell is '.' for a square, '#' for a hole, or a step number from 1";

[[noreturn]] void refuse(std::size_t line, int column, std::string_view why) {
  throw InputError(fmt::format("line {}, column {}: {}", line, column, why));
}

[[noreturn]] void refuse_stray(const MapRow& row) {
  const bool run_together = std::ranges::any_of(row.stray, is_digit) && has_only(row.stray, "0123456789.#xX-");
  refuse(row.line, row.stray_column,
         fmt::format("{} is no cell; {}{}", quote(row.stray), kCellsAre,
                     run_together ? ", and a map with numbers needs spaces or commas between its cells" : ""));
}

bool is_empty(const MapCell& cell) { return cell.value == MapCell::kEmpty; }
bool is_empty_row(const MapRow& row) { return std::all_of(row.cells.begin(), row.cells.end(), is_empty); }

bool is_dash(const MapCell& cell) { return cell.value == MapCell::kDash; }

// Whether a line that has words in it is shaped like `row`. It is then a row with a bad cell, and no title.
bool is_spoilt_row(const MapRow& prose, const MapRow& row) {
  const auto count = [&](int value) { return std::ranges::count(prose.cells, value, &MapCell::value); };
  const auto words = count(MapCell::kOther), proper = std::ssize(prose.cells) - words - count(MapCell::kEmpty);
  const bool is_comment = prose.cells.front().value == MapCell::kHole && count(MapCell::kHole) == 1;
  const auto marks = count(MapCell::kSquare) + count(MapCell::kEmpty) + (is_comment ? 0 : count(MapCell::kHole));
  // In a map without separators, "SooooE" is as wide as a row, and no word.
  const std::string& word = prose.stray;
  if (prose.cells.size() == 1 && word.size() == row.run.size())
    return word.find_first_of(".#-0xX") != word.npos || word.find(std::string(3, word[word.size() / 2])) != word.npos;
  // Between delimiters, several words may share a cell.
  const bool fills_row = count(MapCell::kEmpty) > 0 && prose.cells.size() <= row.cells.size() + words &&
                         prose.cells.size() > row.cells.size();
  if (prose.cells.size() != row.cells.size()) return fills_row || count(MapCell::kSquare) > 2 * words;
  return marks > 0 || prose.repeats_word || proper > 2 * words ||
         count(MapCell::kCross) + count(MapCell::kDash) >= words;
}

Rows rows_in(ByteSource source, const MapOptions& options, const Control& control) {
  ByteWindow text = plain_text(ByteWindow(std::move(source)));
  const auto holes = options.holes ? std::optional(HoleMarks(*options.holes)) : std::nullopt;
  MemoryGuard memory(control, "the map");
  Rows rows, prose;
  std::optional<MapRow> after;  // the first prose below the rows
  const auto is_void = [](const MapRow& row) { return row.dashes || is_empty_row(row); };
  std::size_t other_bytes = 0, cells = 0;
  for (std::size_t line = 1; const auto content = next_line(text, line); ++line) {
    const std::size_t cells_before = cells;
    for (MapRow& row : split_map_line(*content, line, holes)) {
      memory.take(sizeof(MapRow) + row.cells.size() * sizeof(MapCell));
      if (row.prose) {
        if (!after && std::ranges::all_of(rows, is_void)) rows.clear();
        if (!after && !rows.empty()) after = row;
        prose.push_back(std::move(row));
        continue;
      }
      if (after && is_void(row)) continue;
      if (after) refuse_stray(*after);
      if (!row.stray.empty() && !row.dashes) refuse_stray(row);
      cells += row.dashes ? 0 : row.cells.size();
      rows.push_back(std::move(row));
    }
    if (cells == cells_before) other_bytes += content->size() + 1;
    if (other_bytes > kMostOtherBytes + 8 * cells) refuse(line, 1, "over 1 MB of text is no row of a map");
    if (cells > Board::kMostCells + 2 * rows.size() || rows.size() > kMostRows) {
      refuse(
          line, 1,
          fmt::format("a map has at most {} cells in {} rows", with_commas(Board::kMostCells), with_commas(kMostRows)));
    }
  }
  const auto first = std::ranges::find(rows, false, &MapRow::dashes);
  if (first == rows.end())
    throw InputError(fmt::format("there is no map; it has a line for each row, and {}", kCellsAre));
  for (const MapRow& row : prose) {
    if (is_spoilt_row(row, *first) || (!rows.back().dashes && is_spoilt_row(row, rows.back()))) refuse_stray(row);
  }
  return rows;
}

// A line of dashes is a rule, unless it has a dash for each cell of a row. Then it is a row if dashes are marks of this
// map, and otherwise it could be either.
void drop_rules(Rows& rows) {
  const MapRow usual = *std::ranges::find(rows, false, &MapRow::dashes);
  const auto is_rule = [&](const MapRow& row) {
    return row.dashes && (!row.stray.empty() || row.cells.size() != usual.cells.size() || row.barred != usual.barred ||
                          row.run.empty() != usual.run.empty());
  };
  std::erase_if(rows, is_rule);
  const auto dashes = std::ranges::find(rows, true, &MapRow::dashes);
  if (dashes == rows.end() || std::ranges::any_of(rows, [](const MapRow& row) {
        return row.dashes ? std::ranges::any_of(row.cells, &MapCell::is_named_hole)
                          : std::ranges::any_of(row.cells, is_dash);
      }))
    return;
  if (!usual.barred)
    refuse(dashes->line, 1, "these dashes may be a rule or a row of holes; delete them, or write '#' for each hole");
  std::erase_if(rows, [](const MapRow& row) { return row.dashes; });
}

void drop_frame(Rows& rows) {
  if (!std::all_of(rows.begin(), rows.end(), [](const MapRow& row) { return row.framed; })) return;
  for (MapRow& row : rows) row.cells = {row.cells.begin() + 1, row.cells.end() - 1};
}

// Takes off the rows and columns that are wholly empty, if the map writes its squares out and no other cell is empty.
void drop_padding(Rows& rows) {
  if (std::ranges::none_of(rows, [](const MapRow& row) { return std::ranges::any_of(row.cells, is_empty); })) return;
  Rows filled;
  std::vector<std::size_t> places;  // of the cells that are not empty, in the first row
  std::size_t cells = 0, unnumbered = 0, written_squares = 0;
  for (const MapRow& row : rows) {
    MapRow kept{.line = row.line};
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (is_empty(row.cells[i])) continue;
      own.push_back(i);
      kept.cells.push_back(row.cells[i]);
      unnumbered += row.cells[i].value <= 0 ? 1 : 0;
      written_squares += row.cells[i].value == MapCell::kSquare ? 1 : 0;
    }
    if (own.empty()) continue;
    if (places.empty()) places = own;
    if (own != places) return;
    cells += own.size();
    filled.push_back(std::move(kept));
  }
  const bool solved = unnumbered == 0 && filled.size() > 2 && places.size() > 2;
  if (cells > 1 && (written_squares > 1 || solved)) rows = std::move(filled);
}

// Whether a move leads to the next cell of a row or a column. Across joined edges, a longer leap may do so.
bool steps_may_adjoin(const Rows& rows, const MapOptions& options) {
  if (options.wrap == Wrap::none) return options.piece.leaps().front() == Move{0, 1};
  const Board board(static_cast<int>(rows.size()), static_cast<int>(rows.back().cells.size()), {}, options.piece,
                    options.wrap);
  return std::ranges::any_of(board.neighbours(0), [&](Square next) { return next == 1 || next == board.cols(); });
}

void drop_labels(Rows& rows) {
  // Fewer numbers that count off along an edge could be clues, even if wrong ones.
  constexpr std::size_t kFewestLabels = 4;
  const auto labels_columns = [&](const MapRow& row) {
    const std::size_t corner = is_empty(row.cells.front()) ? 1 : 0, count = row.cells.size() - corner;
    return rows.size() > 1 && count >= kFewestLabels &&
           counts_off(count, [&](std::size_t i) { return row.cells[corner + i].value; });
  };
  if (labels_columns(rows.front())) rows.erase(rows.begin());
  if (labels_columns(rows.back())) rows.pop_back();
  for (const bool left : {true, false}) {
    const auto label = [&](std::size_t i) {
      return rows[i].cells.size() < 2 ? MapCell::kOther : (left ? rows[i].cells.front() : rows[i].cells.back()).value;
    };
    if (rows.size() < kFewestLabels || !counts_off(rows.size(), label)) continue;
    for (MapRow& row : rows) row.cells.erase(left ? row.cells.begin() : row.cells.end() - 1);
  }
}

// A first line such as "8 8" or "8".
void drop_size_line(Rows& rows) {
  if (rows.size() < 2) return;
  const std::vector<MapCell>& first = rows.front().cells;
  const bool is_side = rows.front().run == std::to_string(rows.size() - 1) && rows[1].cells.size() == rows.size() - 1;
  if (rows[1].cells.size() > first.size() &&
      (is_side || (first.size() <= 2 && first.front().value == std::ssize(rows) - 1 &&
                   first.back().value == std::ssize(rows[1].cells)))) {
    rows.erase(rows.begin());
  }
}

void require_rectangle(const Rows& rows) {
  std::map<std::size_t, std::size_t> rows_of_width;
  for (const MapRow& row : rows) ++rows_of_width[row.cells.size()];
  const MapRow& usual = *std::max_element(rows.begin(), rows.end(), [&](const MapRow& a, const MapRow& b) {
    return rows_of_width[a.cells.size()] < rows_of_width[b.cells.size()];
  });
  const std::size_t width = usual.cells.size();
  for (const MapRow& row : rows) {
    if (row.cells.size() == width) continue;
    refuse(row.line, row.cells[std::min(width, row.cells.size() - 1)].column,
           fmt::format("this row has {}, but the row on line {} has {}; every row needs the same number, with '#' for "
                       "a hole",
                       counted(row.cells.size(), "cell"), usual.line, width));
  }
}

// Where squares are empty cells, an empty row or column at the edge may be part of the board or a margin. It is part
// of the board, unless the highest clue is just the last step of the board without it.
void require_no_margin(const Rows& rows, const Problem& problem) {
  const Board& board = problem.board;
  int top = board.rows(), bottom = 0, left = board.cols(), right = 0;
  for (Square cell = 0; cell < board.cells(); ++cell) {
    const int row = board.row(cell), col = board.col(cell);
    if (is_empty(rows[row].cells[col])) continue;
    top = std::min(top, row), bottom = std::max(bottom, row), left = std::min(left, col), right = std::max(right, col);
  }
  const int inner = (bottom - top + 1) * (right - left + 1) - static_cast<int>(board.holes().size());
  if (bottom - top < 2 || right - left < 2 || inner == board.squares()) return;
  if (problem.pins.empty() || problem.pins.rbegin()->first + 1 != inner) return;
  const MapRow& row = top > 0 || bottom == board.rows() - 1 ? rows.front() : rows.back();
  refuse(row.line, (left > 0 ? row.cells.front() : row.cells.back()).column,
         fmt::format("an empty row or column at the edge makes the board {}x{}, but the clues suit {}x{}; delete it, "
                     "or write '.' in one of its cells if it is part of the board",
                     board.rows(), board.cols(), bottom - top + 1, right - left + 1));
}

Problem problem_of(const Rows& rows) {
  const int cols = static_cast<int>(rows.front().cells.size()), cells = cols * static_cast<int>(rows.size());
  const auto cell_at = [&](Square square) { return rows[square / cols].cells[square % cols]; };
  std::vector<Square> holes;
  for (Square square = 0; square < cells; ++square) {
    if (cell_at(square).value == MapCell::kHole) holes.push_back(square);
  }
  Problem problem{.board = Board(static_cast<int>(rows.size()), cols, std::move(holes))};
  for (Square square = 0; square < cells; ++square) {
    const int step = cell_at(square).value, column = cell_at(square).column;
    const std::size_t line = rows[square / cols].line;
    if (step <= 0) continue;
    if (step > problem.length()) {
      refuse(line, column,
             fmt::format("the clue {}is out of range; {} has {}, so steps run from 1 to {}{}",
                         step > Board::kMostCells ? "" : fmt::format("{} ", step), describe(problem.board),
                         counted(problem.length(), "square"), problem.length(),
                         step <= cells ? ". If not all of those are holes, name the ‹holes›" : ""));
    }
    if (const auto first = problem.pin_at(step - 1)) {
      refuse(line, column,
             fmt::format("the clue {} is given twice, first at line {}, column {}; each step has one square", step,
                         rows[*first / cols].line, cell_at(*first).column));
    }
    problem.pin(step - 1, square);
  }
  return problem;
}

Problem problem_in(Rows rows, const MapOptions& options) {
  drop_rules(rows);
  drop_frame(rows);
  drop_size_line(rows);
  if (!steps_may_adjoin(rows, options)) drop_labels(rows);
  drop_padding(rows);
  require_rectangle(rows);
  settle_marks(rows, options.holes.has_value());
  Problem problem = problem_of(rows);
  require_no_margin(rows, problem);
  return problem;
}

// Maps of several rows each, all as tall as the first, with a gap in the lines between each two.
std::vector<Problem> problems_in(const Rows& rows, const MapOptions& options) {
  std::vector<Rows> maps;
  for (const MapRow& row : rows) {
    if (maps.empty() || row.line > maps.back().back().line + 1) maps.emplace_back();
    maps.back().push_back(row);
  }
  const auto is_odd = [&](const Rows& map) { return map.size() < 3 || map.size() != maps.front().size(); };
  if (std::ranges::any_of(maps, is_odd)) maps = {rows};
  std::vector<Problem> problems;
  for (const Rows& map : maps) {
    problems.push_back(problem_in(map, options));
    if (problems.back().board != problems.front().board)
      refuse(map.front().line, 1, "this map has another board than the first; give the maps of one board");
  }
  return problems;
}

// Rows with gaps between them are one map, unless each group of them is a puzzle with clues of its own.
Problem only_problem_in(Rows rows, const MapOptions& options) {
  const bool has_gaps = rows.back().line >= rows.front().line + rows.size();
  std::vector<Problem> puzzles;
  try {
    if (has_gaps) puzzles = problems_in(rows, options);
  } catch (const InputError&) {
    // They may still be one map, and else the fault of the whole is the one to tell.
  }
  if (puzzles.size() > 1 && std::ranges::all_of(puzzles, &Problem::pinned)) {
    throw InputError(
        fmt::format("it holds {} puzzles, so give one of them; `ktour draw --map FILE --answers` solves all. If it is "
                    "one map, delete the lines between its rows",
                    puzzles.size()));
  }
  return problem_in(std::move(rows), options);
}

}  // namespace

Problem read_map(const std::filesystem::path& path, const MapOptions& options, const Control& control) {
  ByteSource source = file_source(path, control);
  return blaming_input("map", path,
                       [&] { return only_problem_in(rows_in(std::move(source), options, control), options); });
}

std::vector<Problem> read_maps(const std::filesystem::path& path, const MapOptions& options, const Control& control) {
  ByteSource source = file_source(path, control);
  return blaming_input("map", path, [&] { return problems_in(rows_in(std::move(source), options, control), options); });
}

Problem parse_map(std::string_view text, const MapOptions& options, const Control& control) {
  return only_problem_in(rows_in(memory_source(text), options, control), options);
}

}  // namespace ktour
