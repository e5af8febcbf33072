// One line of a map, cut into cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ktour {

// The marks that the user calls holes. Where they are given, every other mark is a square.
class HoleMarks {
 public:
  // Such as "." or "-1 x". The word "empty" stands for an empty cell.
  explicit HoleMarks(std::string_view text);
  bool has(std::string_view cell) const;

 private:
  std::vector<std::string> marks_;
};

struct MapCell {
  // The values that are no step. kSquare and kHole are what the mark usually means; map_marks.hpp settles them.
  static constexpr int kSquare = 0, kHole = -1, kEmpty = -2, kOther = -3, kCross = -4, kDash = -5;

  int value = kEmpty;
  int column = 0;   // of its first character, from 1
  char mark = ' ';  // its first character, but '0' for any zero and '1' for -1
  bool is_named_hole = false;
};

struct MapRow {
  std::size_t line = 0;
  std::vector<MapCell> cells;
  bool framed = false;  // it opens and ends with a bar
  bool prose = false;   // a title, a comment or the letters of the files
  bool dashes = false;  // it has nothing but dashes and bars: a rule, or a row of holes
  bool barred = false;
  bool repeats_word = false;  // as "o o o" does, which is rather a row than a title
  std::string run;            // its text, if each character of that is taken for a cell
  std::string stray;          // the first cell that is neither a square, a hole nor a step
  int stray_column = 0;
};

// No row for a blank line or a rule such as "+---+", and several for nested lists on one line.
std::vector<MapRow> split_map_line(std::string_view text, std::size_t line, const std::optional<HoleMarks>& holes);

}  // namespace ktour
