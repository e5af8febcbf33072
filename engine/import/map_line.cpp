#include "import/map_line.hpp"

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "import/lexer.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

constexpr std::string_view kBlanks = " \"'`[]{}():";
constexpr auto kNowhere = std::string_view::npos;

bool is_rule(std::string_view text) {
  if (!has_only(text, "-=+|: \t")) return has_only(text, " `");
  const bool has_dashes = text.find_first_of("-=") != kNowhere, has_bars = text.find('|') != kNowhere;
  return has_only(text, " ") || (has_dashes && text.find_first_of("=+:") != kNowhere) ||
         (has_bars && text.find("--") != kNowhere);
}

// Each byte that is no UTF-8 counts as one.
std::size_t characters_in(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(std::max<std::size_t>(first_character(text).length, 1));
  return count;
}

// One spelling for each mark: "0" for "00" and "0.0", "-1" for "-1.0", "x" for "XX".
std::string plain_mark(std::string_view cell) {
  if (cell.empty()) return "empty";
  if (const int number = token_number(cell).value_or(-1); number >= 0) return std::to_string(number);
  if (cell == "-1" || (cell.starts_with("-1.") && plain_mark(cell.substr(1)) == "1")) return "-1";
  if (cell.size() > kWidestMark) return std::string(cell);
  return has_only(cell, "xX") ? "x" : std::string(has_only(cell, cell.substr(0, 1)) ? cell.substr(0, 1) : cell);
}

// Whether the line has just the letters of the files, as "a b c d e".
bool names_files(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](char c) { return !is_latin_letter(c); });
  return letters.starts_with("abc");
}

MapCell cell_of(std::string_view text, int column, const HoleMarks* holes) {
  const std::string mark = plain_mark(text);
  MapCell cell{MapCell::kOther, column, mark == "-1" ? '1' : mark[0], holes != nullptr && holes->has(text)};
  if (text.empty()) return {MapCell::kEmpty, column, ' ', cell.is_named_hole};
  if (mark == "#") {
    cell.value = MapCell::kHole;
  } else if (mark == "-") {
    cell.value = MapCell::kDash;
  } else if (mark == "x" || mark == "-1" || cell.is_named_hole) {
    cell.value = MapCell::kCross;
  } else if (has_only(mark, "0123456789") && mark.size() < 10) {
    cell.value = std::stoi(mark);
  } else if (has_only(mark, "._?") ? mark.size() <= kWidestMark
                                   // The first letters are rather labels of rows.
                                   : holes != nullptr && characters_in(mark) == 1 && !is_one_of(mark[0], "abcABC")) {
    cell.value = MapCell::kSquare;
  }
  return cell;
}

class RowSplitter {
 public:
  RowSplitter(std::string_view text, std::size_t line, int first_column, const HoleMarks* holes)
      : text_(text), holes_(holes), column_(first_column) {
    row_.line = line;
  }

  MapRow split() && {
    const std::size_t first = text_.find_first_not_of(kBlanks), last = text_.find_last_not_of(kBlanks);
    if (first == kNowhere) return {};
    const std::string_view core = text_.substr(first, last - first + 1);
    row_.framed = core.size() > 1 && core.front() == '|' && core.back() == '|';
    row_.barred = core.find('|') != kNowhere;
    row_.dashes = has_only(core, "-| \t") && core.find('-') != kNowhere;
    // A tab parts cells only on a line that has no other delimiter.
    const bool tabs_separate = core.find_first_of(",;|") == kNowhere;

    bool field_is_empty = true;
    for (std::size_t at = 0; at < text_.size();) {
      std::size_t end = at + 1;
      if (is_delimiter(text_[at]) && (tabs_separate || text_[at] != '\t')) {
        if (field_is_empty) row_.cells.push_back(cell_of("", column_, holes_));
        field_is_empty = true;
      } else if (!ends_token(text_[at])) {
        while (end < text_.size() && !ends_token(text_[end])) ++end;
        add_token(text_.substr(at, end - at));
        field_is_empty = false;
      }
      column_ += static_cast<int>(characters_in(text_.substr(at, end - at)));
      at = end;
    }
    if (field_is_empty) row_.cells.push_back(cell_of("", column_, holes_));
    if (tokens_ == 1 && core.find_first_of(",;") == kNowhere) split_unseparated();
    row_.prose = row_.prose || (words_ > 1 && 2 * words_ >= tokens_);
    return std::move(row_);
  }

 private:
  static bool ends_token(char c) { return is_delimiter(c) || is_one_of(c, kBlanks); }

  void add_token(std::string_view token) {
    const bool opens_line = row_.cells.empty() || (tokens_ == 1 && last_token_.starts_with('#'));
    const int value = row_.cells.emplace_back(cell_of(token, column_, holes_)).value;
    ++tokens_;
    row_.repeats_word = row_.repeats_word || (value == MapCell::kOther && token == last_token_);
    last_token_ = token;
    last_column_ = column_;
    if (value != MapCell::kOther) return;
    if (row_.stray.empty()) note_stray(token, column_);
    const auto letters = std::count_if(token.begin(), token.end(), is_letter);
    if (letters > 0) ++words_;
    if (letters >= 4 || (opens_line && letters > 0 && token.size() >= 3)) row_.prose = true;
  }

  // A row such as "..#..", in which each character is a cell.
  void split_unseparated() {
    const auto is_mark = [&](const char& c) {
      const int value = cell_of({&c, 1}, 0, holes_).value;
      return value <= 0 && value != MapCell::kOther && !is_beyond_ascii(c);
    };
    // A word of different letters is a title, even where any one of them could be a square.
    const bool is_word =
        std::ranges::all_of(last_token_, is_letter) && std::set(last_token_.begin(), last_token_.end()).size() > 3;
    const std::size_t marks = is_word ? 0 : std::ranges::count_if(last_token_, is_mark);
    if (2 * marks < last_token_.size()) return;
    row_ = {.line = row_.line, .dashes = row_.dashes, .barred = row_.barred, .run = std::string(last_token_)};
    for (std::size_t i = 0; i < last_token_.size(); ++i) {
      const int column = last_column_ + static_cast<int>(i);
      row_.cells.push_back(cell_of(last_token_.substr(i, 1), column, holes_));
      // Digits side by side may be one number. A 0 after one is a square only where no square is a dot.
      const bool runs_on = i > 0 && row_.cells.end()[-2].value > 0 && is_digit(last_token_[i]) &&
                           (last_token_[i] != '0' || last_token_.find('.') != kNowhere);
      if (!row_.stray.empty()) continue;
      if (runs_on) note_stray(last_token_.substr(i - 1), column - 1);
      if (row_.cells.back().value == MapCell::kOther || is_beyond_ascii(last_token_[i]))
        note_stray(last_token_.substr(i), column);
    }
  }

  void note_stray(std::string_view token, int column) {
    constexpr std::size_t kEnough = 80;
    row_.stray = token.substr(0, kEnough);
    row_.stray_column = column;
  }

  std::string_view text_, last_token_;
  const HoleMarks* holes_;
  int column_, last_column_ = 0;
  int tokens_ = 0, words_ = 0;
  MapRow row_;
};

}  // namespace

HoleMarks::HoleMarks(std::string_view text) {
  ByteWindow folded = plain_text(ByteWindow(memory_source(text)));
  std::string_view list = folded.peek(2 * text.size());
  for (std::string_view word; !(word = take_word(list, " \t\n,;|")).empty();) {
    marks_.push_back(plain_mark(word));
    // ".x" is two marks.
    if (word.size() > kWidestMark || marks_.back() == "-1" || !has_only(word, ".#xX-_?*0")) continue;
    for (const char& mark : word) marks_.push_back(plain_mark({&mark, 1}));
  }
}

bool HoleMarks::has(std::string_view cell) const { return std::ranges::count(marks_, plain_mark(cell)) > 0; }

std::vector<MapRow> split_map_line(std::string_view text, std::size_t line, const std::optional<HoleMarks>& holes) {
  std::vector<MapRow> rows;
  if (is_rule(text)) return rows;
  const HoleMarks* const marks = holes && !names_files(text) ? &*holes : nullptr;
  // The rows of a nested list end at their brackets, unless each cell has its own.
  const bool listed = text.find(',') != kNowhere;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = listed ? std::min(text.find_first_of("]}", at), text.size()) : text.size();
    MapRow row = RowSplitter(text.substr(at, end - at), line, static_cast<int>(at) + 1, marks).split();
    if (!row.cells.empty()) rows.push_back(std::move(row));
    at = text.find_first_not_of("]},; ", end);
  }
  return rows;
}

}  // namespace ktour
