#include "import/graphs/readings.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "board/vertex_names.hpp"

namespace ktour::graphs {
namespace {

struct NamedReading {
  std::string_view meaning, how_to_choose;
  std::function<TableReading()> read;
  TableReading result;
};

// The first reading is the usual one, so its fault is the one that is told if none fits.
GraphDraft the_one_that_fits(std::vector<NamedReading> readings, std::string_view advice) {
  std::vector<NamedReading> fitting;
  std::string first_fault;
  for (NamedReading& reading : readings) {
    try {
      reading.result = reading.read();
      fitting.push_back(std::move(reading));
    } catch (const InputError& error) {
      if (first_fault.empty()) first_fault = marked_text(error);
    }
  }
  if (fitting.empty()) throw InputError(first_fault.append(first_fault.find("‹") == first_fault.npos ? advice : ""));
  TableFit best = TableFit::strained;
  for (const NamedReading& reading : fitting) best = std::max(best, reading.result.fit);
  std::erase_if(fitting, [&](const NamedReading& reading) { return reading.result.fit < best; });
  NamedReading& first = fitting.front();
  for (NamedReading& other : std::span(fitting).subspan(1)) {
    first.result.graph.tidy();
    other.result.graph.tidy();
    if (first.result.graph.is_same_graph(other.result.graph)) continue;
    throw InputError(fmt::format("it is one graph as {} and another as {}. For the first, {}; for the second, {}",
                                 first.meaning, other.meaning, first.how_to_choose, other.how_to_choose));
  }
  return std::move(first.result.graph);
}

}  // namespace

Square WordGraph::vertex(const TableWord& word, const TableRow& row) {
  if (word.text.empty()) row.refuse("has an empty cell in place of a vertex");
  if (word.index >= vertex_of_word_.size()) vertex_of_word_.resize(word.index + 1, -1);
  Square& vertex = vertex_of_word_[word.index];
  if (vertex >= 0) return vertex;
  constexpr std::size_t kLongestName = 200;
  if (word.text.size() > kLongestName) row.refuse(fmt::format("has a name of over {} bytes", kLongestName));
  if (const auto fault = fault_of_vertex_name(word.text)) refuse_line(row.line, *fault);
  table_.memory.take(2 * sizeof(std::string) + word.text.size());
  vertex = static_cast<Square>(words_.size());
  words_.push_back(&word);
  draft.names.emplace_back(word.text);
  return vertex;
}

void WordGraph::add(const TableWord& from, const TableWord& to, const TableRow& row, bool is_arc) {
  table_.memory.take(sizeof(Edge));
  const Square first = vertex(from, row);
  draft.add(first, vertex(to, row), is_arc || row.is_arc || table_.is_directed);
}

void WordGraph::weigh(const TableWord& from, const TableWord& to, const TableWord& weight, const TableRow& row) {
  if (const std::optional<double> value = weight_in(weight))
    draft.weigh(vertex(from, row), vertex(to, row), *value, table_.memory);
}

std::optional<double> weight_in(const TableWord& word) {
  if (word.number) return word.number;
  if (!word.text.starts_with('{')) return word.text.empty() ? std::nullopt : std::optional<double>(NAN);
  // As networkx writes it: {'weight': 7}.
  const std::size_t key = word.text.find("weight");
  if (key == std::string_view::npos || is_latin_letter(word.text[key - 1]) || word.text[key - 1] == '_')
    return std::nullopt;
  const std::string_view rest =
      word.text.substr(std::min(word.text.find_first_not_of("'\": ", key + 6), word.text.size()));
  return number_in<double>(rest.substr(0, rest.find_first_of(",} "))).value_or(NAN);
}

GraphDraft WordGraph::finish() && {
  const auto has = [&](std::string_view part) {
    return std::ranges::any_of(words_, [&](const TableWord* word) { return word->text.find(part) != part.npos; });
  };
  if (!std::ranges::all_of(words_, &TableWord::is_whole) || !has(".")) return std::move(draft);
  GraphDraft merged{.edges = draft.edges, .arcs = draft.arcs, .weights = draft.weights};
  std::map<double, Square> by_value;
  std::vector<Square> places;
  for (const TableWord* const word : words_) {
    const auto [found, is_new] = by_value.try_emplace(word->number.value_or(0), static_cast<Square>(by_value.size()));
    if (is_new) merged.names.push_back(fmt::format("{:.0f}", found->first));
    places.push_back(found->second);
  }
  merged.renumber(places);
  return std::move(merged.names.size() < words_.size() || has("e+") || has("E+") ? merged : draft);
}

GraphDraft read_table(std::string_view text, std::optional<GraphFormat> format, MemoryGuard& memory) {
  GraphTable table(text, format != GraphFormat::edges, memory);
  if (!format && table.rows.front().has_key) refuse_doubtful_lists(table.rows);
  if (!format) format = table.marked_as;
  if (format == GraphFormat::neighbours) return read_as_neighbours(table, true).graph;
  if (format == GraphFormat::matrix) return read_as_matrix(table, true).graph;
  if (format == GraphFormat::dimacs) return read_as_edges(table, FirstLine::size).graph;
  if (format && table.rows.front().size() != 1) return read_as_edges(table, FirstLine::edge).graph;
  return the_one_that_fits(
      {{"an edge list", "add ‹graph-format edges›", [&] { return read_as_edges(table, FirstLine::refuse); }},
       {"lists of neighbours", "add ‹graph-format neighbours›", [&] { return read_as_neighbours(table, false); }},
       {"a matrix", "add ‹graph-format matrix›", [&] { return read_as_matrix(table, false); }},
       {"numbered edges", "put 'id source target' above them", [&] { return read_as_numbered_edges(table); }},
       {"several edges on a line", "write one on each", [&] { return read_as_pairs(table); }}},
      ". If it is no edge list, name its ‹graph-format›");
}

}  // namespace ktour::graphs
