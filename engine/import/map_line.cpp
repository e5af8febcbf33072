// Blanks only part cells. Commas, semicolons, bars and tabs also mark where a cell is, so there it may be empty.
#include "import/map_line.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "board/board.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

constexpr std::string_view kSeparators = ",;|\t";
constexpr std::string_view kBlanks = " \"'`[]{}():";
constexpr auto kNowhere = std::string_view::npos;

bool has_only(std::string_view text, std::string_view set) { return text.find_first_not_of(set) == kNowhere; }
bool is_letter(char c) { return is_latin_letter(c) || is_beyond_ascii(c); }
bool is_mark(char c) { return c == '.' || c == '#'; }

bool is_rule(std::string_view text) {
  if (has_only(text, " `")) return true;
  return has_only(text, "-=+|: \t") && (text.find("--") != kNowhere || text.find("==") != kNowhere ||
                                        text.find("+-") != kNowhere || text.find("|-") != kNowhere);
}

int value_of(std::string_view token) {
  if (token.size() <= kWidestMark && has_only(token, "#")) return MapCell::kHole;
  if (token.size() <= kWidestMark && has_only(token, "._?")) return MapCell::kSquare;
  // A spreadsheet may write 12 as 12.0 or 1.2E+01.
  double step = 0.5;
  const char* const end = token.data() + token.size();
  if (!is_digit(token.front()) || !is_digit(token.back()) || std::from_chars(token.data(), end, step).ptr != end) {
    return MapCell::kOther;
  }
  return step == std::floor(step) ? static_cast<int>(std::min<double>(step, Board::kMostCells + 1)) : MapCell::kOther;
}

class RowSplitter {
 public:
  RowSplitter(std::string_view text, std::size_t line, int first_column) : text_(text), column_(first_column) {
    row_.line = line;
  }

  MapRow split() && {
    const std::size_t first = text_.find_first_not_of(kBlanks), last = text_.find_last_not_of(kBlanks);
    if (first == kNowhere) return {};
    const std::string_view core = text_.substr(first, last - first + 1);
    row_.framed = core.size() > 1 && core.front() == '|' && core.back() == '|';
    // Beside other separators a tab only aligns.
    const bool tabs_separate = core.find_first_of(",;|") == kNowhere;

    bool field_is_empty = true;
    for (std::size_t at = 0; at < text_.size();) {
      std::size_t end = at + 1;
      if (is_one_of(text_[at], kSeparators) && (tabs_separate || text_[at] != '\t')) {
        if (field_is_empty) row_.cells.push_back({MapCell::kEmpty, column_});
        field_is_empty = true;
      } else if (!ends_token(text_[at])) {
        while (end < text_.size() && !ends_token(text_[end])) ++end;
        add_token(text_.substr(at, end - at));
        field_is_empty = false;
      }
      for (; at < end; ++at) column_ += continues_character(text_[at]) ? 0 : 1;
    }
    if (field_is_empty) row_.cells.push_back({MapCell::kEmpty, column_});
    if (tokens_ == 1 && core.find_first_of(",;") == kNowhere) split_unseparated();
    row_.prose = row_.prose || (words_ > 1 && 2 * words_ >= tokens_);
    return std::move(row_);
  }

 private:
  static bool ends_token(char c) { return is_one_of(c, kSeparators) || is_one_of(c, kBlanks); }

  void add_token(std::string_view token) {
    const int value = value_of(token);
    const bool opens_line = row_.cells.empty() || (tokens_ == 1 && last_token_.starts_with('#'));
    row_.cells.push_back({value, column_});
    ++tokens_;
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
    const std::size_t marks = std::count_if(last_token_.begin(), last_token_.end(), is_mark);
    if (2 * marks < last_token_.size()) return;
    row_ = {.line = row_.line};
    for (std::size_t i = 0; i < last_token_.size(); ++i) {
      const int column = last_column_ + static_cast<int>(i);
      row_.cells.push_back({last_token_[i] == '#' ? MapCell::kHole : MapCell::kSquare, column});
      if (!is_mark(last_token_[i]) && row_.stray.empty()) note_stray(last_token_.substr(i), column);
    }
  }

  void note_stray(std::string_view token, int column) {
    constexpr std::size_t kEnough = 80;
    row_.stray = token.substr(0, kEnough);
    row_.stray_column = column;
  }

  std::string_view text_, last_token_;
  int column_, last_column_ = 0;
  int tokens_ = 0, words_ = 0;
  MapRow row_;
};

}  // namespace

std::vector<MapRow> split_map_line(std::string_view text, std::size_t line) {
  std::vector<MapRow> rows;
  if (is_rule(text)) return rows;
  // The rows of a nested list end at their brackets, unless each cell has its own.
  const bool listed = text.find(',') != kNowhere;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = listed ? std::min(text.find_first_of("]}", at), text.size()) : text.size();
    MapRow row = RowSplitter(text.substr(at, end - at), line, static_cast<int>(at) + 1).split();
    if (!row.cells.empty()) rows.push_back(std::move(row));
    at = text.find_first_not_of("]},; ", end);
  }
  return rows;
}

}  // namespace ktour
