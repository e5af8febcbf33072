// The readings of a table as a list of edges. Its first row needs most care: a heading or a line of sizes would pass
// for one more edge.
#include <algorithm>
#include <tuple>

#include "import/graphs/readings.hpp"
#include "import/lexer.hpp"

namespace ktour::graphs {
namespace {

bool is_weight(const TableWord& word) {
  std::string pointed(word.text);
  std::ranges::replace(pointed, ',', '.');
  return word.number || word.text.starts_with('{') || is_among_words(word.text, "none null na") ||
         number_in<double>(pointed);
}

bool is_numeric(const TableRow& row) { return row[0].number && row[1].number; }

bool counts_rows(TableRows rows) {
  return rows.size() >= 3 && rows[0][0].natural() <= 1 &&
         counts_off(rows.size(), [&](std::size_t i) { return rows[i][0].natural(); });
}

// Whether a row joins a vertex to itself, or gives an edge another weight than an earlier row did.
bool has_loop_or_clash(TableRows rows, std::size_t first) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> edges;
  for (const TableRow& row : rows) {
    const auto [a, b] = std::minmax(row[first].index, row[first + 1].index);
    if (a == b) return true;
    if (row.size() > first + 2) edges.emplace_back(a, b, row[first + 2].index);
  }
  std::ranges::sort(edges);
  return std::ranges::adjacent_find(edges, [](const auto& one, const auto& next) {
           return get<0>(one) == get<0>(next) && get<1>(one) == get<1>(next) && one != next;
         }) != edges.end();
}

// Rows without a heading, whose edges begin in column `first`.
TableReading bare_edges(GraphTable& table, TableRows rows, std::size_t first = 0) {
  WordGraph graph(table);
  bool has_bare_edge = false, has_whole_weight = false;
  for (const TableRow& row : rows) {
    if (row.has_key || row.size() < first + 2 || row.size() > first + 3 ||
        (row.size() == first + 3 && !row[first + 2].number && !is_weight(row[first + 2])))
      row.refuse("is no edge: that is two names, and perhaps a weight");
    // Lists of neighbours would pass for edges with weights, but their lengths differ.
    has_bare_edge = has_bare_edge || row.size() == first + 2;
    has_whole_weight = has_whole_weight || row[first + 2].is_whole();
    if (has_bare_edge && has_whole_weight) refuse_line(row.line, "some edges have a weight and some have none");
    graph.add(row[first], row[first + 1], row);
    graph.weigh(row[first], row[first + 1], row[first + 2], row);
  }
  return {std::move(graph).finish(), strained_if(has_loop_or_clash(rows, first))};
}

TableReading edges_under_heading(GraphTable& table, const TableRow& heading, TableRows rows) {
  if (rows.empty()) heading.refuse("is a heading with no edge under it");
  // R, and pandas with tabs, give the column that counts the rows no heading.
  const auto is_longer = [&](const TableRow& row) { return row.size() == heading.size() + 1; };
  const bool has_index = std::ranges::all_of(rows, is_longer) && (counts_rows(rows) || heading.has_double_tab);
  const std::size_t shift = has_index ? 1 : 0;
  const bool names_index = heading.size() > 2 && (heading[0].text.empty() || heading[0].text == "Unnamed: 0" ||
                                                  is_among_words(heading[0].text, "id index no nr edge edge_id"));
  const auto named = end_columns(heading);
  if (!named && !names_index && heading.size() > 2 && !has_index && counts_rows(rows))
    heading.refuse("does not say which columns are the ends of an edge; call them source and target");
  const auto [from, to] = named.value_or(std::pair<std::size_t, std::size_t>(names_index ? 1 : 0, names_index ? 2 : 1));
  constexpr TableWord kMissing{"?"};  // an empty cell in a column of weights is no weight of 0
  WordGraph graph(table);
  for (const TableRow& row : rows) {
    const bool is_short = row.has_double_tab && row.size() < heading.size() + shift;
    if (row.size() > heading.size() + shift || is_short)
      row.refuse(fmt::format("does not fit the {} of the heading", counted(heading.size(), "column")));
    if (std::ranges::equal(row.words, heading.words)) row.refuse("is the heading again; give a file with one graph");
    bool is_arc = false;
    for (std::size_t column = 0; column < heading.size(); ++column) {
      if (column == from || column == to) continue;
      const std::string_view text = row[column + shift].text;
      is_arc = is_arc || is_among_words(text, "directed") ||
               (is_among_words(heading[column].text, "directed oneway") && is_among_words(text, "true yes 1"));
    }
    graph.add(row[from + shift], row[to + shift], row, is_arc);
    for (std::size_t column = 0; column < heading.size(); ++column) {
      if (!is_among_words(heading[column].text, "w weight weights cost distance length value")) continue;
      const TableWord& weight = row[column + shift];
      graph.weigh(row[from + shift], row[to + shift], weight.text.empty() ? kMissing : weight, row);
    }
  }
  return {std::move(graph).finish()};
}

// Whether no other edge has a vertex with a name like those of the first row: the same but for its digits.
bool is_unlike_the_rest(TableRows rows) {
  const auto stem = [](const TableWord& word) {
    std::string text(word.number ? "" : word.text);
    std::erase_if(text, is_digit);
    return text;
  };
  const std::string one = stem(rows[0][0]), other = stem(rows[0][1]);
  const auto is_like = [&](const TableWord& word) { return stem(word) == one || stem(word) == other; };
  return rows.size() > 1 &&
         std::ranges::none_of(rows.subspan(1), [&](const TableRow& row) { return is_like(row[0]) || is_like(row[1]); });
}

bool opens_with_heading(GraphTable& table, FirstLine first_line) {
  const TableRow& first = table.rows.front();
  const TableRows rest = table.rows.subspan(1);
  if (first.size() < 2 || first.is_arc || table.marked_as == GraphFormat::edges) return false;
  if (first.size() > 2 && (first[0].text.empty() || !is_weight(first[2]))) {
    const auto is_new = [](const TableWord* word) { return word->uses == 1 && !word->number; };
    const bool has_index = first[0].text.empty() && counts_rows(rest) && first.size() == rest[0].size();
    return has_index || end_columns(first) || (!rest.empty() && std::ranges::all_of(first.words, is_new));
  }
  if (first[0].number.has_value() != first[1].number.has_value()) return false;
  const bool is_usual = end_columns(first).has_value();
  if (!is_unlike_the_rest(table.rows))
    return is_usual && first_line != FirstLine::edge && !is_digit(first[0].text.back());
  if (is_usual || (first[0].text == "u" && first[1].text == "v") || std::ranges::all_of(rest, is_numeric)) return true;
  if (first_line == FirstLine::edge) return false;
  bare_edges(table, rest);  // a fault there is the better message
  first.refuse("may be a heading or an edge apart from all others; put # before it, or else add ‹graph-format edges›");
}

// The edges under a first row such as "5 7", "5" or "5 5 7", if that is the numbers of vertices and edges.
std::optional<TableReading> edges_under_size(GraphTable& table, FirstLine first_line) {
  const TableRow& first = table.rows.front();
  TableRows rows = table.rows.subspan(1);
  const std::int64_t vertices = first[0].natural(), promised = first.size() > 1 ? first.words.back()->natural() : 0;
  if (table.is_list || rows.empty() || first.is_arc || vertices < 1 || promised < 0 || first.size() > 3 ||
      (first.size() == 3 && first[1].natural() != vertices))
    return std::nullopt;
  // With the number of edges known, a line may hold several.
  std::vector<TableRow> pairs;
  if (first.size() == 2 && rows[0].size() > 3) {
    for (const TableRow& row : rows) {
      for (std::size_t at = 0; at < row.size(); at += 2)
        pairs.push_back({row.words.subspan(at, std::min<std::size_t>(2, row.size() - at)), row.line});
    }
    if (std::ssize(pairs) == promised) rows = pairs;
  }
  std::int64_t least = 1, most = 0;
  bool touches_edges = false, repeats_edge = false;
  for (const TableRow& row : rows) {
    const std::int64_t a = row[0].natural(), b = row[1].natural();
    least = std::min({least, a, b});
    most = std::max({most, a, b});
    if (least < 0 || most - least >= vertices) return std::nullopt;
    touches_edges = touches_edges || a == vertices || b == vertices || a == promised || b == promised;
    repeats_edge = repeats_edge || std::minmax(a, b) == std::minmax(vertices, promised);
  }
  TableReading reading = bare_edges(table, rows);
  const bool has_all = std::ssize(reading.graph.names) == vertices;
  const bool could_be_edge = first.size() == rows[0].size() && first_line != FirstLine::size;
  if (first.size() == 1) {
    if (!has_all && std::ssize(rows) == vertices) first.refuse("may count the vertices or the edges; give both");
  } else if (promised != std::ssize(rows) && !(counts_agree(promised, rows.size()) && !could_be_edge)) {
    if (could_be_edge && (!has_all || promised <= vertices + 1 || first_line == FirstLine::edge)) return std::nullopt;
    first.refuse(fmt::format("promises {}, but {} follow; is it cut short?{}", counted(promised, "edge"), rows.size(),
                             could_be_edge ? " If it is an edge itself, add ‹graph-format edges›" : ""));
  } else if (could_be_edge && promised <= vertices + 1 &&
             !(has_all && (!touches_edges || repeats_edge || promised == vertices))) {
    if (first_line == FirstLine::edge) return std::nullopt;
    first.refuse(
        "may be the numbers of vertices and edges, or an edge; add ‹graph-format dimacs› for the first, or "
        "‹graph-format edges›");
  }
  GraphDraft graph = GraphDraft::numbered(vertices, static_cast<int>(least), table.memory);
  for (const TableRow& row : rows) {
    const auto from = static_cast<Square>(row[0].natural() - least), to = static_cast<Square>(row[1].natural() - least);
    graph.add(from, to, row.is_arc || table.is_directed);
    if (const std::optional<double> weight = weight_in(row[2])) graph.weigh(from, to, *weight, table.memory);
  }
  return TableReading{std::move(graph), reading.fit};
}

// Rows that people and programs put among or under the edges, and that would pass for one more.
void refuse_other_rows(TableRows rows) {
  const TableRow& last = rows.back();
  const bool is_end_mark = &last[0] == &last[1] && last[0].uses == 2 && (last[0].text == "0" || last[0].text == "-1");
  const bool are_numeric = 2 * std::ranges::count_if(rows, is_numeric) > std::ssize(rows);
  // As in `e 1 2`, or `a: b:1, c:2`.
  const auto has_mark = [&](const TableRow& row) {
    return (&row[0] == &last[0] && !row[0].number && row[1].number && row[2].number) ||
           row[0].text.find(": ") != std::string::npos;
  };
  const bool are_marked = rows.size() > 1 && std::ranges::all_of(rows, has_mark);
  for (const TableRow& row : rows) {
    const bool is_label =
        row[1].number && !row[0].number && is_among_words(row[0].text, "graph vertices nodes edges total totals sum");
    const bool is_prose = are_numeric && &row != &rows.front() && !row[0].number && row[0].uses + row[1].uses == 2;
    if (is_label || is_prose || are_marked || (is_end_mark && &row == &last))
      row.refuse("seems to be no edge of this graph; delete it, or else add ‹graph-format edges›");
  }
  // In `a b,5` the blank would be part of a name, and the weight a vertex.
  if (std::ranges::all_of(
          rows, [](const TableRow& row) { return row[0].text.find(' ') != std::string::npos && row[1].number; }))
    last.refuse("may be an edge with a weight; put commas between all cells, or else add ‹graph-format edges›");
}

// The two names in `(a,b)`, `a-b`, `a,b` or `a b`; none if the word is no such pair.
std::vector<std::string> pair_in(const TableWord& word) {
  if (word.number) return {};
  const std::string_view inside = inside_brackets(word.text);
  std::vector<std::string> names = fields_of(inside, false).front().names;
  if (const Pieces ends = cut_at(inside, "-"); names.size() == 1) names.assign(ends.begin(), ends.end());
  if (names.size() != 2) names.clear();
  return names;
}

}  // namespace

TableReading read_as_edges(GraphTable& table, FirstLine first_line) {
  if (auto sized = edges_under_size(table, first_line)) return std::move(*sized);
  if (first_line == FirstLine::size) table.rows.front().refuse("is no problem line such as 'p edge 5 7' or '5 7'");
  const bool has_heading = opens_with_heading(table, first_line);
  const TableRows rows = table.rows.subspan(has_heading ? 1 : 0);
  TableReading reading = has_heading ? edges_under_heading(table, table.rows.front(), rows) : bare_edges(table, rows);
  if (first_line == FirstLine::refuse && (!has_heading || rows.size() > 1)) refuse_other_rows(table.rows);
  // A heading of numbers may be a matrix's, and `(0, 1), (1, 2)` is rather two edges than one.
  const auto is_two_pairs = [](const TableRow& row) {
    return is_bracketed(row[0].text) && row[0].uses + row[1].uses == 2;
  };
  if ((has_heading && table.rows[0][1].uses > 1) || (table.has_delimiters && is_two_pairs(rows[0])))
    reading.fit = TableFit::strained;
  return reading;
}

TableReading read_as_numbered_edges(GraphTable& table) {
  if (!counts_rows(table.rows) || table.rows[0].size() != 3) throw InputError("its rows are not numbered");
  TableReading reading = bare_edges(table, table.rows, 1);
  reading.graph.tidy();
  const std::size_t edges = reading.graph.edges.size();
  if (edges != table.rows.size()) throw InputError("it repeats an edge");
  reading.fit = strained_if(reading.graph.names.size() >= edges);
  return reading;
}

TableReading read_as_pairs(GraphTable& table) {
  WordGraph graph(table);
  bool has_pair = false;
  for (const TableRow& row : table.rows) {
    if (row.size() == 2 && pair_in(row[0]).empty() && pair_in(row[1]).empty()) {
      if (!has_pair) row.refuse("has no pair");
      graph.add(row[0], row[1], row);
      continue;
    }
    for (const TableWord* const word : row.words) {
      // A pair that stands twice is the name of a vertex.
      const std::vector<std::string> ends = pair_in(*word);
      if (ends.empty() || row.is_arc || (word->uses > 1 && row.size() > 1)) row.refuse("is no list of pairs");
      if (ends[0] == ends[1] && row.size() > 1) row.refuse("has a loop");
      graph.add(table.word(ends[0]), table.word(ends[1]), row);
      has_pair = true;
    }
  }
  if (table.rows.size() == 1 && table.rows[0].size() == 2 && !table.has_delimiters) throw InputError("it is one edge");
  return {std::move(graph).finish()};
}

}  // namespace ktour::graphs
