// A line without words is data. In a line with words, the data is each run between them that is too long or too
// regular for prose. Words that come back all the time ("row", "to", "Step") only separate.
#include "import/pasted/prose_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "board/board.hpp"

namespace ktour::pasted {
namespace {

constexpr std::size_t kMostStrayWords = 1000;
constexpr std::uint64_t kProseForEachEntry = 256;

// MATLAB and Octave print a wide matrix in parts, under headings such as "Columns 14 through 16".
bool heads_more_columns(const Line& line) {
  return line.items.size() >= 2 && is_word(line.items[0]) && line.items[1].kind == Kind::number &&
         line.items[1].x > 1 && (line.words[0].text == "Columns" || line.words[0].text == "Column");
}

// Dashes alone, as in "| --- | --- |". Single ones may be a row of cells.
bool is_rule(const Line& line) {
  return std::ranges::all_of(line.items, [](const Item& item) {
    return item.kind == Kind::blank && item.x == '-' && (item.width > 1 || item.field > 0);
  });
}

// A table with several entries on each line may have fewer on its last.
bool is_short_row(const std::vector<Word>& words, const std::vector<Word>& above) {
  return !words.empty() && words.size() < above.size() && above[words.size()].text == above[0].text &&
         std::ranges::equal(words, std::span(above).first(words.size()), {}, &Word::text, &Word::text);
}

// What a word is if it stands in place of a step.
Kind cell_kind(const Word& word) {
  const std::string text = lower_case(word.text);
  if (word.is_key || std::ranges::any_of(text, is_digit)) return Kind::word;
  if (text == "x" || text == "xx") return Kind::cross;
  if (means_no_value(text)) return Kind::blank;
  const bool is_symbol = first_character(text).length == text.size();
  return is_symbol || text == "kn" || text == "start" || text == "end" ? Kind::marker : Kind::word;
}

}  // namespace

ProseFilter::ProseFilter(ByteWindow text, std::uint64_t first_line, const ReadOptions& options, RowLedger& ledger)
    : options_(options), lines_(std::move(text), first_line, options, ledger), has_next_(lines_.next(next_)) {}

ProseFilter::Outline ProseFilter::outline_of(const Line& line) {
  Outline outline{line.items.size() - line.words.size()};
  if (line.words.empty()) return outline;
  for (const Item& item : line.items) {
    // Times differ from line to line of one table.
    const bool is_wording = is_word(item) && !is_digit(line.words[item.x].text[0]);
    const std::size_t own = is_wording ? std::hash<std::string>()(line.words[item.x].text) : 1;
    outline.wording = scramble(outline.wording + own);
  }
  return outline;
}

bool ProseFilter::produce() {
  if (!has_next_) return false;
  std::swap(line_, next_);
  has_next_ = lines_.next(next_);
  if (lines_.bytes_read() > kMostProseBytes + kProseForEachEntry * (kept_ - passed_over_))
    refuse_line(lines_.line_number(), kTooMuchProse);
  if (is_rule(line_) || drop_frame_of_table()) return true;

  const std::uint64_t kept_before = kept_;
  doubt_long_names();
  after_ = outline_of(next_);
  if (!line_.words.empty()) read_words_as_cells();
  const Outline outline = outline_of(line_);
  const bool goes_on = outline == before_ || is_short_row(line_.words, table_words_);
  if (!std::exchange(table_words_, {}).empty() && !goes_on) passed_ |= kParagraph;
  const bool has_heading = heads_more_columns(line_);
  if (line_.words.empty()) {
    keep(line_.items);
  } else {
    const Gap passed = passed_;
    drop_separating_words();
    sift();
    // A table such as "Step 1: (2, 3)" has the same words line after line.
    if (kept_ == kept_before && (goes_on || outline == after_)) {
      passed_ = passed | (line_.items.empty() ? 0 : line_.items.front().gap) | (goes_on ? 0 : kParagraph);
      table_words_ = line_.words;
      std::erase_if(line_.items, is_word);
      keep(line_.items);
    }
  }
  if (kept_ == kept_before) ++other_lines_;
  if (kept_ == kept_before && has_heading) passed_ |= kMoreColumns;
  if (!line_.continues) separators_.clear();
  before_ = outline;
  return true;
}

// A spreadsheet or pandas heads the columns "s0,s1,s2" or ",0,1,2", and after an empty first heading numbers the rows.
// Returns whether the line is such a heading.
bool ProseFilter::drop_frame_of_table() {
  std::vector<Item>& items = line_.items;
  if (items.empty() || (items.front().gap & kParagraph) != 0) has_index_column_ = false;
  if (has_index_column_ && items.size() > 1 && items[0].opens_line() && items[0].field == 0 && items[1].field > 0) {
    items[1].gap |= items[0].gap;
    items.erase(items.begin());
    return false;
  }
  if (items.size() < kLongRun || next_.items.size() < 2) return false;
  const Item& below = next_.items.front();
  if (is_word(below) ? !means_no_value(next_.words.front().text) : below.kind == Kind::name) return false;
  const bool is_indexed = items[0].field == 1 && below.field == 0 && below.kind == Kind::number && below.x <= 1;
  const bool are_names = items.back().kind == Kind::name && items.back().x == items[0].x;
  const bool counts = counts_off(items.size(), [&](std::size_t i) { return are_names ? items[i].y : items[i].x; });
  if (!counts || !(is_indexed || are_names)) return false;
  has_index_column_ = is_indexed;
  passed_ |= kParagraph;
  ++other_lines_;
  return true;
}

// "int32" is a word, not a square on a very wide board.
void ProseFilter::doubt_long_names() {
  for (Item& item : line_.items) {
    if (item.kind != Kind::name || item.x < lines_.files()) continue;
    line_.words.push_back({fmt::format("{}{}", file_name(item.x), item.y)});
    item.kind = Kind::word;
    item.x = static_cast<std::int32_t>(line_.words.size() - 1);
  }
}

// A cell that is no number keeps its place. A letter is a cell only in a row as wide as a row of numbers next to it.
void ProseFilter::read_words_as_cells() {
  const std::size_t size = line_.items.size();
  // Both ends may be marked. Letters that label the rows differ from that by following one another.
  const bool marks_follow = next_.items.size() == size && next_.words.size() == 1 && before_.entries + 1 != size &&
                            std::abs(next_.words[0].text[0] - line_.words[0].text[0]) > 1;
  const bool is_row =
      2 * line_.words.size() + 1 < size && (before_ == Outline{size} || after_ == Outline{size} || marks_follow);
  const bool is_size = size == 3 && is_word(line_.items[1]) && before_.entries != 3 && after_.entries != 3;  // 8 x 8
  const auto is_cell = [&](const Word& word) {
    return cell_kind(word) != Kind::word && (is_row || cell_kind(word) != Kind::marker);
  };
  if (is_size || !std::ranges::all_of(line_.words, is_cell)) return;
  for (Item& item : line_.items) {
    if (!is_word(item)) continue;
    item.kind = cell_kind(line_.words[item.x]);
    if (item.kind == Kind::blank) item.x = -1;
  }
  line_.words.clear();
}

void ProseFilter::drop_separating_words() {
  constexpr std::size_t kFewestUses = 4, kWidestSpacing = 8, kMostSeparators = 16;
  if (line_.words.size() >= kFewestUses) {
    std::map<std::string_view, std::size_t> uses;
    for (const Word& word : line_.words) ++uses[word.text];
    for (const auto& [text, count] : uses) {
      const bool frequent = count >= kFewestUses && count * kWidestSpacing >= line_.items.size();
      if (frequent && separators_.size() < kMostSeparators) separators_.emplace(text);
    }
  }
  if (separators_.empty()) return;
  Gap gap = 0;
  auto end = line_.items.begin();
  for (Item item : line_.items) {
    gap |= item.gap;
    if (is_word(item) && separators_.contains(line_.words[item.x].text)) continue;
    item.gap = std::exchange(gap, 0);
    *end++ = item;
  }
  line_.items.erase(end, line_.items.end());
}

void ProseFilter::sift() {
  const std::vector<Item>& items = line_.items;
  const bool mostly_data = items.size() >= 4 * static_cast<std::size_t>(std::ranges::count_if(items, is_word));
  // A lone word between two entries of one kind is a slip among them, not the end of the run.
  const auto is_slip = [&](std::size_t i) {
    return mostly_data && i > 0 && i + 1 < items.size() && !line_.words[items[i].x].is_key &&
           items[i - 1].has_value() && items[i - 1].kind == items[i + 1].kind;
  };
  bool dropped = false;
  for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    while (end < items.size() && (!is_word(items[end]) || is_slip(end))) ++end;
    end = std::max(end, begin + 1);
    const auto run = std::span(items).subspan(begin, end - begin);
    if (!is_word(run.front()) && is_data(run)) {
      keep(run);
      dropped = false;
    } else {
      for (const Item& item : run) passed_ |= item.gap & (kLine | kParagraph);
      // One word may label a row; more than that parts what is before from what is after.
      if (dropped || items.size() == 1) passed_ |= kParagraph;
      dropped = true;
    }
  }
}

bool ProseFilter::is_data(std::span<const Item> run) const {
  const std::size_t values = std::ranges::count_if(run, &Item::has_value);
  if (values == 0) return false;
  if (values >= kLongRun) return true;
  const bool opens_line = &run.front() == &line_.items.front(), ends_line = &run.back() == &line_.items.back();
  if (opens_line && (run.front().gap & (kJoined | kUnended)) != 0) return true;
  if (!opens_line && run.front().kind == Kind::name && line_.words[run.data()[-1].x].text == "moves" &&
      line_.words[run.data()[-1].x].is_key)
    return true;
  if (ends_line && line_.continues && values > 2) return true;

  std::size_t moves = 0;
  for (std::size_t i = 1; i < run.size(); ++i) {
    if (run[i].kind == Kind::name && run[i - 1].kind == Kind::name && are_move_apart(run[i - 1], run[i], options_))
      ++moves;
  }
  if (moves >= 2) return true;
  const auto is_as_wide = [&](const Outline& other) {
    return other.entries == run.size() || other.entries == values ||
           (other.wording == 0 && other.entries == run.size() + 1 && line_.words.size() == 1);
  };
  return run.size() >= 3 && (is_as_wide(before_) || is_as_wide(after_));
}

void ProseFilter::keep(std::span<const Item> run) {
  for (Item item : run) {
    item.gap |= std::exchange(passed_, 0);
    if (is_word(item)) {
      const Word& word = line_.words[std::exchange(item.x, static_cast<std::int32_t>(stray_words_.size()))];
      item.y = std::ranges::any_of(word.text, is_digit) ? 1 : 0;
      if (stray_words_.size() < kMostStrayWords) stray_words_.push_back(quote(word.text));
    }
    push(item);
  }
  kept_ += run.size();
}

}  // namespace ktour::pasted
