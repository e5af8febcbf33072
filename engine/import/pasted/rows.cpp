#include "import/pasted/rows.hpp"

#include <algorithm>

#include "base/base.hpp"
#include "import/lexer.hpp"
#include "import/pasted/list.hpp"

namespace ktour::pasted {
namespace {

// Digits and letter case do not count, so that "Tour1" and "tour2" are one wording.
constexpr int hash_of_letters(std::string_view word) {
  int hash = 1;
  for (const char c : word) hash = is_digit(c) ? hash : (hash * 31 + ((c | 0x20) & 0xFF)) % 1'000'003;
  return hash;
}

}  // namespace

std::uint32_t RowLedger::add(const Item& given, bool as_word, std::string_view text) {
  constexpr std::size_t kMostNoted = 1 << 18;  // of a longer stretch without a tour, the last rows must do
  if (noted_.size() == kMostNoted) forget(1);
  noted_.push_back({given, bond_, depth_});
  Item& item = noted_.back().item;
  if (as_word || !given.has_value()) {
    const bool is_missing = item.x < 0 || means_no_value(text);
    item.kind = is_missing ? Kind::blank : Kind::word;
    item.x = hash_of_letters(text);
    mentions_closed_ = mentions_closed_ || item.x == hash_of_letters("closed");
  }
  item.serial = static_cast<std::uint32_t>(first_serial_ + noted_.size() - 1);
  bond_ = static_cast<Bond>(depth_ * kInBrackets + kInLine);
  is_list_empty_ = false;
  return item.serial;
}

void RowLedger::mark_key() {
  if (!noted_.empty()) noted_.back().is_key = true;
}

void RowLedger::drop_last() {
  if (noted_.empty()) return;
  bond_ = std::min(bond_, noted_.back().bond);
  noted_.pop_back();
}

void RowLedger::take_sign(char sign, std::uint32_t line) {
  constexpr int kDeepestNoted = 80;
  if (sign == ']' && is_list_empty_) add({.x = -1, .line = line, .kind = Kind::blank}, /*as_word=*/false, "");
  is_list_empty_ = sign == '[';
  if (is_one_of(sign, "[{(") && depth_ < kDeepestNoted) ++depth_;
  if (is_one_of(sign, "]})") && depth_ > 0) --depth_;
  const Bond within = sign == ';' && depth_ > 0 ? kAfterLine : kInLine;
  bond_ = std::min(bond_, static_cast<Bond>(depth_ * kInBrackets + within));
}

void RowLedger::end_line(bool is_blank, bool is_within_list) {
  if (!is_within_list) depth_ = 0;
  bond_ = std::min(bond_, static_cast<Bond>(depth_ * kInBrackets + (is_blank ? kAfterParagraph : kAfterLine)));
}

void RowLedger::forget(std::size_t count) {
  noted_.erase(noted_.begin(), noted_.begin() + static_cast<std::ptrdiff_t>(count));
  first_serial_ += static_cast<std::uint32_t>(count);
}

RowLedger::Bond RowLedger::weakest_bond(std::size_t first, std::size_t last) const {
  Bond weakest = UINT8_MAX;
  for (std::size_t i = first + 1; i <= last; ++i) weakest = std::min(weakest, noted_[i].bond);
  return weakest;
}

// The row from `begin` to the next break that is weaker than `bond`.
RowLedger::TextRow RowLedger::row_at(std::size_t begin, std::size_t limit, Bond bond) const {
  TextRow row{begin, begin + 1};
  while (row.end < limit && noted_[row.end].bond >= bond) ++row.end;
  const auto has_word = [&](std::size_t i) { return is_word(noted_[i].item); };
  const auto wording = [&](std::size_t i) { return noted_[i].is_key ? -noted_[i].item.x : noted_[i].item.x; };
  std::size_t first = begin, end = row.end;
  while (first < end && has_word(first)) ++first;
  row.is_wordy = first == end;
  if (row.is_wordy) first = begin;
  while (!row.is_wordy && has_word(end - 1)) --end;
  const Bond to_label = noted_[first].bond;
  const bool is_near = to_label >= kInLine && to_label / kInBrackets + 1 >= bond / kInBrackets;
  if (first > 0 && has_word(first - 1) && is_near && (noted_[first - 1].is_key || to_label == kInLine))
    row.wording.first = wording(first - 1);
  if (end < row.end) row.wording.second = wording(end);
  for (std::size_t i = first; i < end; ++i) {
    const Item& item = noted_[i].item;
    ++(item.kind == Kind::word && !row.is_wordy ? row.inner_words : row.cells);
    row.values += item.has_value() ? 1 : 0;
    row.names += item.kind == Kind::name ? 1 : 0;
    row.greatest = std::max(row.greatest, item.has_value() ? item.x : 0);
  }
  row.depth = noted_[first].depth;
  row.is_in_list =
      noted_[begin].bond >= kInBrackets || (row.end < noted_.size() && noted_[row.end].bond >= kInBrackets);
  row.is_delimited = row.cells > 2 && noted_[end - 1].item.field >= row.cells - 1;
  const auto number = [&](std::size_t i) {
    const Item& cell = noted_[first + i].item;
    return cell.kind == Kind::name ? cell.y : cell.x;
  };
  row.counts_up = number(0) <= 1 && counts_off(end - first, number);
  return row;
}

RowLedger::ModelRow RowLedger::model_of(std::size_t first, std::size_t last, const Reading& reading,
                                        bool is_whole) const {
  const Bond bond = weakest_bond(first, last);
  // Tours of several lines may follow one another within a paragraph.
  const Bond edge = std::max(bond, kInLine);
  std::size_t begin = first, end = last + 1;
  int labels = 0;
  for (; begin > 0 && noted_[begin].bond >= edge; --begin) labels += noted_[begin - 1].item.has_value() ? 1 : 0;
  while (end < noted_.size() && noted_[end].bond >= edge) ++end;
  // A long run of values after the tour is a row of its own, though no break shows it.
  if (is_whole && end > last + kLongRun) {
    const TextRow rest = row_at(last + 1, end, bond);
    if (rest.cells > kLongRun && !rest.is_wordy && rest.inner_words == 0) end = last + 1;
  }
  return {row_at(begin, end, bond), reading, bond, labels};
}

Items RowLedger::entries_of(const TextRow& row, const ModelRow& model) const {
  const InputFormat format = model.reading.format;
  Items entries;
  bool is_half = false;
  int labels = model.labels;
  for (std::size_t i = row.begin; i < row.end; ++i) {
    Item item = noted_[i].item;
    if (item.kind == Kind::word || (item.kind == Kind::number && (row.names > 0 || labels-- > 0))) continue;
    if (std::exchange(is_half, has_pairs(format) && !is_half)) {
      entries.back().y = item.x;
      if (entries.back().has_value()) entries.back().kind = item.has_value() ? Kind::pair : Kind::blank;
    } else {
      if ((item.kind == Kind::name) != (format == InputFormat::squares)) item.kind = Kind::blank;
      entries.push_back(item);
    }
  }
  if (is_half) entries.back().kind = Kind::blank;
  if (entries.empty()) entries.push_back({.line = noted_[row.begin].item.line, .kind = Kind::blank});
  return entries;
}

RowLedger::RowFit RowLedger::fit(const TextRow& row, const ModelRow& model) const {
  const bool is_key =
      noted_[row.end - 1].is_key || (row.end < noted_.size() && (noted_[row.end].item.gap & kColon) != 0);
  const bool is_prose = row.inner_words > model.row.inner_words + row.cells / 4;
  if ((is_key && model.bond > kInLine) || is_prose) return RowFit::none;
  const bool shares_list = row.is_in_list && model.row.is_in_list && model.bond >= kInBrackets;
  const bool is_alike = row.wording == model.row.wording && (row.depth == model.row.depth || row.values == 0);
  const bool is_as_long = row.cells > 2 && std::abs(row.cells - model.row.cells) <= 1;
  const bool is_grid = model.reading.format == InputFormat::grid && !model.reading.flat;
  const bool is_paragraph = model.bond <= kAfterLine;

  if (row.is_wordy) {
    if (shares_list)
      return is_alike && row.depth == model.row.depth && !noted_[row.begin].is_key ? RowFit::sure : RowFit::none;
    if (!is_as_long || is_grid || is_paragraph) return RowFit::none;
    return row.is_delimited && tours_ > 0 ? RowFit::likely : RowFit::doubtful;
  }
  if (shares_list && is_alike) return RowFit::sure;
  // These have a tour's size too: the numbers of a table's columns, and the empty board that a program shows.
  const bool is_heading = row.counts_up && tours_ == 0 && !preamble_.contains(row.cells);
  if (is_heading || (!shares_list && (is_paragraph || (is_grid && tours_ == 0)))) {
    const bool has_whole_rows = is_grid && is_paragraph && row.cells % model.reading.board.cols() == 0;
    return !shares_list && (is_as_long || has_whole_rows) ? RowFit::doubtful : RowFit::none;
  }
  if (is_as_long) return RowFit::sure;
  const bool is_of_kind = row.values == 0 || (row.names > 0) == (model.row.names > 0);
  return is_alike && is_of_kind ? fit_by_entries(row, model) : RowFit::none;
}

// For a row that is written as the model is, but has another length.
RowLedger::RowFit RowLedger::fit_by_entries(const TextRow& row, const ModelRow& model) const {
  const Items entries = entries_of(row, model);
  const bool is_path = entries.size() > 1 && row.values == row.cells && share_of_moves(entries, model.reading) == 1;
  const bool is_labelled = row.wording.first != 0 && (entries.size() > 1 || row.depth > 0);
  if (is_labelled || 2 * row.cells >= model.row.cells) return RowFit::sure;
  if (is_path || row.is_delimited) return RowFit::likely;
  // A lone number may count the tours, and a lone -1 may end one.
  const bool is_figure =
      row.cells == 1 && row.names == 0 && (row.values == 0 ? row.depth == 0 : row.greatest == tours_);
  return (is_figure && tours_ > 0) || row.greatest > model.reading.board.cells() ? RowFit::none : RowFit::doubtful;
}

RowLedger::Rows RowLedger::rows_before(std::size_t end, const ModelRow& model, bool is_tour_next, bool is_table_next) {
  std::vector<std::pair<TextRow, RowFit>> found;
  for (std::size_t begin = 0; begin < end; begin = found.back().first.end) {
    const TextRow row = row_at(begin, end, std::max(model.bond, kAfterLine));
    found.emplace_back(row, fit(row, model));
  }
  // Those before `leading` touch the tour before them, and those from `trailing` on the tour after, through other rows.
  const auto is_parted = [&](std::size_t i) {
    return found.size() > 1 && model.bond > kAfterLine && i < noted_.size() && noted_[i].bond == kAfterParagraph;
  };
  std::size_t leading = 0, trailing = found.size();
  while (leading < found.size() && found[leading].second != RowFit::none && !is_parted(found[leading].first.begin))
    ++leading;
  while (trailing > 0 && found[trailing - 1].second != RowFit::none && !is_parted(found[trailing - 1].first.end))
    --trailing;

  Rows rows;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto& [row, likeness] = found[i];
    if (likeness == RowFit::none) continue;
    const bool is_short = model.bond > kAfterLine && 2 * row.cells < model.row.cells && row.cells > 2;
    const bool is_in_table = tours_ > 0 ? i < leading && (likeness == RowFit::likely || is_tour_next || tours_ > 1)
                                        : i >= trailing && (likeness == RowFit::likely || (is_short && is_table_next));
    if (likeness == RowFit::sure || (is_in_table && !preamble_.contains(row.cells))) {
      rows.emplace_back(entries_of(row, model), model.reading);
    } else if (tours_ == 0) {
      preamble_.insert(row.cells);
    }
  }
  return rows;
}

bool RowLedger::says_closed(const Items& block) const {
  constexpr std::size_t kFarthest = 64;
  const std::size_t first = index_of(block.front()), last = index_of(block.back());
  if (!mentions_closed_ || first >= last || last >= noted_.size()) return false;
  const int within = std::max<int>(kInLine, (weakest_bond(first, last) / kInBrackets - 1) * kInBrackets);
  const auto is_claim = [&](std::size_t key) {
    return noted_[key].is_key && noted_[key].item.x == hash_of_letters("closed") &&
           noted_[key + 1].item.x == hash_of_letters("true");
  };
  for (std::size_t i = first; i > 0 && first - i < kFarthest && noted_[i].bond >= within; --i) {
    if (is_claim(i - 1)) return true;
  }
  for (std::size_t i = last + 1; i < noted_.size() && i - last < kFarthest && noted_[i].bond >= within; ++i) {
    if (is_claim(i - 1)) return true;
  }
  return false;
}

RowLedger::Rows RowLedger::settle(const Items& block, const Reading& reading, bool is_whole) {
  // A whole tour does not account for the blanks around it.
  const auto counts = [&](const Item& entry) { return entry.has_value() || !is_whole; };
  const std::size_t first = index_of(*std::ranges::find_if(block, counts)),
                    last = index_of(*std::find_if(block.rbegin(), block.rend(), counts));
  // Grids side by side overlap, and the opening of a huge tour is forgotten.
  if (last >= noted_.size()) return {};
  Rows rows;
  std::size_t end = last + 1;
  if (first < last) {
    const ModelRow model = model_of(first, last, reading, is_whole);
    end = model.row.end;
    const bool is_table_next =
        tours_ == 0 && end < noted_.size() && row_at(end, noted_.size(), model.bond).cells == model.row.cells;
    // The rows that the tour before does not claim may be like this one.
    if (last_model_) rows = rows_before(model.row.begin, *last_model_, true, is_table_next);
    if (is_whole && rows.empty()) rows = rows_before(model.row.begin, model, true, is_table_next);
    if (is_whole) last_model_ = model;
  }
  ++tours_;
  forget(end);
  return rows;
}

RowLedger::Rows RowLedger::settle_rest() {
  Rows rows = last_model_ ? rows_before(noted_.size(), *last_model_, false, false) : Rows();
  forget(noted_.size());
  return rows;
}

void RowLedger::follow(RowLedger before, const Reading& reading, std::uint64_t tours) {
  Items tour;
  for (const NotedItem& noted : before.noted_) tour.push_back(noted.item);
  if (std::ranges::any_of(tour, &Item::has_value)) before.settle(tour, reading, true);
  last_model_ = before.last_model_;
  tours_ = static_cast<std::int64_t>(tours);
}

std::deque<Items> RowLedger::cut(const Items& block) const {
  std::vector<Bond> bonds(block.size(), UINT8_MAX);
  for (std::size_t i = 1; i < block.size(); ++i) {
    const std::size_t before = index_of(block[i - 1]), own = index_of(block[i]);
    if (before >= own || own >= noted_.size()) return {};
    bonds[i] = weakest_bond(before, own);
  }
  const Bond weakest = std::max(std::ranges::min(bonds), kAfterLine);
  std::deque<Items> rows(1);
  for (std::size_t i = 0; i < block.size(); ++i)
    (bonds[i] <= weakest ? rows.emplace_back() : rows.back()).push_back(block[i]);
  return rows;
}

}  // namespace ktour::pasted
