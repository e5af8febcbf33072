#include "import/graphs/table.hpp"

#include <algorithm>

#include "import/lexer.hpp"

namespace ktour::graphs {
namespace {

// Whether one of the lower-case `words` stands in the text as a word of its own.
bool mentions(std::string_view text, std::string_view words) {
  return std::ranges::any_of(cut_at(text, " \t,:#%()"),
                             [&](std::string_view word) { return is_among_words(word, words); });
}

// "[(0, 1)]" from a line that is that, or "edges = [(0, 1)];" or "EdgeView([(0, 1)])", or the opening of one of them.
std::string_view from_first_bracket(std::string_view line) {
  const std::size_t at = line.find_first_not_of(" \t_=.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (at == line.npos || !is_one_of(line[at], "([{")) return {};
  const std::string_view before = line.substr(0, at), list = line.substr(at, line.find_last_not_of(" \t,;") + 1 - at);
  const bool is_call = list.starts_with("([") && before.find(' ') == line.npos;
  return has_only(before, " \t") || before.find('=') != line.npos || is_call ? list : "";
}

// `graph G {`, `strict digraph {` or `graph [`.
bool opens_dot_or_gml(std::string_view line) {
  const std::size_t bracket = line.find_first_of("{[");
  if (bracket == line.npos) return false;
  const Pieces words = cut_at(line.substr(0, bracket), " \t");
  return !words.empty() && words.size() <= 3 && is_among_words(words[0], "strict graph digraph") && words.back() != "=";
}

// Calls take(text, comment, number) for each line. A list that opens a line takes in the lines up to its end.
template <class Take>
void for_each_line(std::string_view text, Take take) {
  for (GraphLines lines(text); lines.advance();) {
    const std::size_t number = lines.number();
    int depth = 0;
    std::string line(without_comment(lines.text(), depth));
    const std::string_view comment = lines.text().substr(line.size());
    const bool is_rule = has_only(line, "-=+|: \t") && (line.find("---") != line.npos || line.find("===") != line.npos);
    if (is_rule || has_only(line, " \t,;\"") || line.starts_with("sep=") || line.starts_with("```")) line.clear();
    for (const bool is_open = depth > 0 && !from_first_bracket(line).empty(); is_open && depth > 0;) {
      if (!lines.advance()) refuse_line(number, "the list that opens here does not end; is it cut short?");
      line.append(" ").append(without_comment(lines.text(), depth));
    }
    if (!take(line, comment, number)) return;
  }
}

}  // namespace

const TableWord& TableRow::operator[](std::size_t column) const {
  static const TableWord kNoWord;
  return column < size() ? *words[column] : kNoWord;
}

void TableRow::refuse(std::string_view fault) const {
  std::string text;
  for (const TableWord* const word : words) text.append(word->text).append(", ");
  refuse_line(line, fmt::format("{} {}", quote(text.substr(0, text.size() - 2)), fault));
}

GraphTable::GraphTable(std::string_view text, bool takes_keys, MemoryGuard& memory_guard) : memory(memory_guard) {
  for_each_line(text, [&](std::string_view line, std::string_view /*comment*/, std::size_t /*number*/) {
    is_list = line.empty() || is_bracketed(from_first_bracket(line));
    return is_list;
  });
  for_each_line(text, [&](std::string_view line, std::string_view comment, std::size_t number) {
    constexpr std::size_t kLongLine = 1 << 16, kBytesToCutAByte = 16;
    if (line.size() > kLongLine) memory.take(kBytesToCutAByte * line.size());
    if (rows_.empty() && opens_dot_or_gml(line))
      refuse_line(number, "DOT and GML are not read; give a list with two names on each line");
    if (line.empty()) {
      if (rows_.empty()) read_comment(comment, number);
    } else if (is_list && marked_as != GraphFormat::neighbours) {
      const std::size_t rows_before = rows_.size();
      add_list(from_first_bracket(line), number, takes_keys);
      if (rows_before > 0 && rows_.size() > rows_before + 1)
        refuse_line(number, "a second graph begins here; give a file with one");
    } else {
      add_line(line, number, takes_keys);
    }
    return true;
  });
  lay_out();
  if (rows.empty()) throw InputError("there is no graph in it, such as a list with two names on each line");
  for (; !is_list && opens_with_title(); rows = rows.subspan(1)) {
    std::string title;
    for (const TableWord* const part : rows.front().words) title.append(part->text).append(" ");
    read_comment(title, 0);
  }
  if (rows.front().has_key) marked_as = GraphFormat::neighbours;
}

const TableWord& GraphTable::word(const std::string& text) {
  const auto [found, is_new] = words_.try_emplace(text);
  if (is_new) {
    memory.take(2 * sizeof(*found) + text.size());
    found->second = {found->first, number_in<double>(text), static_cast<std::uint32_t>(words_.size())};
  }
  ++found->second.uses;
  return found->second;
}

void GraphTable::read_comment(std::string_view comment, std::size_t line) {
  if (line == 2 && comment.starts_with("# GMT ")) marked_as = GraphFormat::neighbours;
  is_directed = is_directed || (mentions(comment, "directed digraph asym") && !mentions(comment, "not no false 0"));
}

// A list of lists has a row for each, and so has a dictionary for each key. Any other list is one row.
void GraphTable::add_list(std::string_view list, std::size_t line, bool takes_keys) {
  const std::string_view inside = inside_brackets(list);
  const Pieces items = cut_at(inside, " \t,;"), entries = cut_at(inside, ",");
  const bool is_tuple = list.starts_with('(');
  if (items.size() == 1 && is_tuple && items[0].starts_with('[') && is_bracketed(items[0]))
    return add_list(items[0], line, takes_keys);
  const auto has_sign = [](std::string_view entry) { return cut_at(entry, ":>").size() > 1; };
  const bool has_rows = !items.empty() && std::ranges::all_of(items, is_bracketed) && !(is_tuple && items.size() <= 3);
  const bool has_entries = !has_rows && !entries.empty() && std::ranges::all_of(entries, has_sign);
  for (const std::string_view row : has_rows ? items : has_entries ? entries : Pieces{list}) {
    if (row.starts_with('(') && !has_entries) marked_as = GraphFormat::edges;
    add_line(has_entries ? row : inside_brackets(row), line, takes_keys);
  }
}

void GraphTable::add_line(std::string_view text, std::size_t line, bool takes_keys) {
  for (LineFields& fields : fields_of(text, takes_keys)) {
    while (!fields.names.empty() && fields.names.back().empty()) fields.names.pop_back();
    if (fields.names.empty() && !is_list) continue;
    memory.take(sizeof(TableRow) + (fields.names.size() + 1) * sizeof(std::size_t));
    for (const std::string& name : fields.names) cells_.push_back(&word(name));
    row_ends_.push_back(cells_.size());
    rows_.push_back({{}, static_cast<std::uint32_t>(line), fields.is_arc, fields.has_key, fields.has_double_tab});
    has_delimiters = has_delimiters || fields.has_delimiter;
  }
}

// Gives each row its words, less the columns at the left that are empty in all rows.
void GraphTable::lay_out() {
  for (std::size_t i = 0, first = 0; i < rows_.size(); first = row_ends_[i++])
    rows_[i].words = std::span(cells_).subspan(first, row_ends_[i] - first);
  const auto opens_empty = [](const TableRow& row) { return row.size() > 0 && row[0].text.empty(); };
  while (!rows_.empty() && std::ranges::all_of(rows_, opens_empty)) {
    for (TableRow& row : rows_) row.words = row.words.subspan(1);
  }
  rows = rows_;
}

// A title's words stand nowhere else. It also calls the text a graph, or lies above a heading, or is shaped unlike the
// rows under it. Any other such line could be a vertex or an edge.
bool GraphTable::opens_with_title() const {
  constexpr std::size_t kMostTitles = 8;
  if (rows.size() < 2 || rows.size() + kMostTitles < rows_.size() || rows[0].is_arc || marked_as) return false;
  const TableRow &title = rows[0], &next = rows[1];
  const auto has = [&](auto test) { return std::ranges::any_of(title.words, test); };
  const auto is_text = [](const TableWord* word) {
    return !word->number && !is_bracketed(word->text) && std::ranges::any_of(word->text, is_letter);
  };
  const bool names_graph =
      has([](const TableWord* word) { return mentions(word->text, "graph edges matrix network"); });
  // A sentence about the graph may hold numbers that are vertices too.
  const auto is_used = [&](const TableWord* word) {
    return word->uses > 1 && (is_text(word) || (word->number && !(names_graph && title.size() > 2)));
  };
  if (!has(is_text) || has(is_used) || end_columns(title)) return false;
  const auto is_heading = [](const TableRow& row) {
    const auto ends = end_columns(row);
    return ends && row[ends->first].uses == 1 && row[ends->second].uses == 1;
  };
  if (names_graph || std::ranges::any_of(rows.first(std::min(kMostTitles, rows.size())), is_heading)) return true;
  const bool is_misfit = title.size() != next.size() && title.size() + 1 != next.size();
  const auto opens_with_number = [](const TableRow& row) { return row[0].number.has_value(); };
  if (!std::ranges::all_of(rows.last(rows.size() / 2), opens_with_number))
    return is_misfit && title.size() > 3 && !title.has_key;
  return is_misfit || title.size() == 1 || (!next[0].number && !next[1].number);
}

std::optional<std::pair<std::size_t, std::size_t>> end_columns(const TableRow& heading) {
  const auto column = [&](std::string_view names) -> std::size_t {
    const auto is_named = [&](const TableWord* word) { return is_among_words(word->text, names); };
    return std::ranges::find_if(heading.words, is_named) - heading.words.begin();
  };
  const std::size_t from = column("source from src origin node1 vertex1 source_id fromnodeid"),
                    to = column("target to dst dest destination node2 vertex2 target_id tonodeid");
  return from < heading.size() && to < heading.size() ? std::optional(std::pair(from, to)) : std::nullopt;
}

}  // namespace ktour::graphs
