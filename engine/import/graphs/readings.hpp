// What a table may mean. Each reading accounts for every word, or throws InputError at the first that does not fit.
#pragma once

#include "import/graphs/table.hpp"

namespace ktour::graphs {

// A reading yields to one that fits better.
enum class TableFit {
  strained,  // only by passing over something, such as loops or two weights for one edge
  plain,
  telling,  // with a regularity that is no chance
};

constexpr TableFit strained_if(bool is_strained) { return is_strained ? TableFit::strained : TableFit::plain; }

struct TableReading {
  GraphDraft graph;
  TableFit fit = TableFit::plain;
};

// A draft whose vertices are words, in the order in which they are first met.
class WordGraph {
 public:
  explicit WordGraph(GraphTable& table) : table_(table) {}

  Square vertex(const TableWord& word, const TableRow& row);
  void add(const TableWord& from, const TableWord& to, const TableRow& row, bool is_arc = false);
  void weigh(const TableWord& from, const TableWord& to, const TableWord& weight, const TableRow& row);
  // Whole numbers are one vertex however they are spelt, if a spreadsheet or NumPy has made 2.0 or 2.0e+00 of some.
  GraphDraft finish() &&;

  GraphDraft draft;

 private:
  GraphTable& table_;
  std::vector<Square> vertex_of_word_;
  std::vector<const TableWord*> words_;
};

// Nothing if the word gives no weight, and NaN if it gives one that is no number.
std::optional<double> weight_in(const TableWord& word);

// What to make of a first line that could be an edge, or else a heading or the numbers of vertices and edges.
enum class FirstLine { refuse, edge, size };

// An edge on each row, perhaps with a weight or, under a heading, with any columns.
TableReading read_as_edges(GraphTable& table, FirstLine first_line);
// The same without a heading, after a column that counts the rows.
TableReading read_as_numbered_edges(GraphTable& table);
// Each word is an edge of its own: `(0, 1), (1, 2)` or `0-1 1-2`.
TableReading read_as_pairs(GraphTable& table);

// `is_named` says that the user or the text has named this format. Without that, the rows themselves must show it.
TableReading read_as_neighbours(GraphTable& table, bool is_named);
TableReading read_as_matrix(GraphTable& table, bool is_named);

// Nearly any rows would pass for lists of neighbours. This refuses those that are more likely something else.
void refuse_doubtful_lists(TableRows rows);

// By the format if there is one, and otherwise by the one reading that fits.
GraphDraft read_table(std::string_view text, std::optional<GraphFormat> format, MemoryGuard& memory);

}  // namespace ktour::graphs
