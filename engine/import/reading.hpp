// What the tour readers hand out: how a file is read, and its tours as they stand there, right or wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/isa.hpp"
#include "board/board.hpp"

namespace ktour {

enum class InputFormat { automatic, grid, squares, indexes, pairs, xy, raw };

constexpr bool has_pairs(InputFormat format) { return format == InputFormat::pairs || format == InputFormat::xy; }

// Also takes the names of the formats that ktour writes. Throws InputError.
InputFormat parse_input_format(std::string_view name);
std::string_view name_of(InputFormat format);

struct ReadOptions {
  std::optional<Board> board;  // else each tour shows its own; raw bytes cannot, and are 8x8
  InputFormat format = InputFormat::automatic;
  Piece piece = {};  // it and the wrap are the board's, if that is given
  Wrap wrap = Wrap::none;
  Isa isa = active_isa();

  Board board_of(int rows, int cols, std::vector<Square> holes = {}) const {
    return {rows, cols, std::move(holes), piece, wrap};
  }
  bool is_graph() const { return board && board->is_graph(); }
  bool is_plain() const { return wrap == Wrap::none && piece == Piece(); }
  // Whether steps may count by ones along a row or a column, as labels do. A knight's cannot.
  bool steps_may_adjoin() const { return wrap != Wrap::none || piece.leaps().front() == Move{0, 1}; }
};

struct Reading {
  Board board;
  InputFormat format = InputFormat::automatic;
  int base = 1;       // the number of the first step, index, row or rank
  bool flat = false;  // a grid whose rows are cut by the board's width, not by its lines
};

// "a grid of step numbers from 0".
std::string describe(const Reading& reading);

struct ReadTour {
  // From `position` on, steps stand on `line`; in a grid, cells do.
  struct LineStart {
    int position;
    std::uint64_t line;
  };

  Tour squares;                // cells of the board, as far as the text gives a sequence of them
  std::string flaw;            // why it gives no more, if it should
  std::vector<Square> marked;  // the squares that the flaw names
  std::uint64_t flaw_line = 0;
  bool said_closed = false;  // it says so, or ends by naming its first square again
  bool is_grid = false;
  int first_step = 1;  // what the text calls it
  std::vector<LineStart> lines;

  // Empties all but the squares, which the reader is about to overwrite, and keeps its memory.
  void restart(std::uint64_t line, bool grid = false) {
    flaw.clear();
    marked.clear();
    flaw_line = line;
    said_closed = false;
    is_grid = grid;
    first_step = 1;
    lines.resize(1);
    lines.front() = {0, line};
  }

  // Says that `position`, which is beyond all earlier ones, stands on `line`.
  void note_line(int position, std::uint64_t line) {
    if (line != lines.back().line) lines.push_back({position, line});
  }

  std::uint64_t line() const { return lines.front().line; }
  std::uint64_t line_of(int step) const;  // from step 0
};

// The tours that open a file, spelt just as ktour writes them.
struct WrittenTours {
  Reading reading;
  std::uint64_t count = 0;
  Tour first;
  std::string first_text;
};

// Reads the tours of a text, however they are laid out.
class TextReader {
 public:
  virtual ~TextReader() = default;

  // Says that the text is the rest of a file.
  virtual void carry_on(const WrittenTours& /*before*/) {}
  // False at the end. Throws InputError where the reading is in doubt.
  virtual bool next(ReadTour& tour) = 0;
  virtual std::uint64_t other_lines() const = 0;

  Reading reading;     // of the last tour
  std::string remark;  // on another reading of it that may have been meant
};

// The flaw of a tour whose `step`, from 0, is spelt `entry` and is no square or vertex.
std::string off_board(std::size_t step, std::string_view entry, const Board& board);

// Whether a word stands for a missing value, as "NaN" and "null" do.
bool means_no_value(std::string_view word);

// A list that ends by naming its first square again says that it is closed.
void close_ring(ReadTour& tour, const Board& board);

// Whether it visits each square once, by moves. Its squares must be cells of the board.
bool is_whole_path(const ReadTour& tour, const Board& board);

}  // namespace ktour
