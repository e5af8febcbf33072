// The readings of a table that has a row for each vertex: its neighbours, or its line of a matrix.
#include <algorithm>
#include <set>

#include "import/graphs/readings.hpp"
#include "import/lexer.hpp"

namespace ktour::graphs {
namespace {

// Reads all the rows or, if they do not fit and the first opens with the number of the others, those.
template <class Read>
TableReading with_or_without_size(TableRows rows, Read read) {
  try {
    return read(rows);
  } catch (const InputError&) {
    if (rows.size() < 2 || rows[0].size() > 2 || rows[0][0].natural() != std::ssize(rows) - 1) throw;
    return read(rows.subspan(1));
  }
}

// Whether some row has more words than an edge does.
bool are_wide(TableRows rows) {
  return std::ranges::any_of(rows, [](const TableRow& row) { return row.size() > 2; });
}

bool has_every_reverse(GraphDraft graph) {
  graph.tidy();
  return graph.arcs.empty();
}

// Row i has just the neighbours of vertex i. Only their symmetry shows that, and whether they count from 0 or 1.
std::optional<GraphDraft> neighbours_by_place(GraphTable& table, TableRows rows) {
  for (const int first : {0, 1}) {
    GraphDraft graph;
    const auto add_row = [&](const TableRow& row) {
      const auto from = static_cast<Square>(&row - rows.data());
      return !row.has_key && !row.is_arc && std::ranges::all_of(row.words, [&](const TableWord* word) {
        const std::int64_t to = word->natural() - first;
        table.memory.take(sizeof(Edge));
        graph.add(from, static_cast<Square>(to), true);
        return to >= 0 && to < std::ssize(rows) && to != from;
      });
    };
    if (!std::ranges::all_of(rows, add_row)) continue;
    graph.names = GraphDraft::numbered(rows.size(), first, table.memory).names;
    if (has_every_reverse(graph)) return graph;
  }
  return std::nullopt;
}

// Each row opens with its vertex. An edge is listed at both its ends or, as networkx does, each at only one.
GraphDraft neighbours_by_name(GraphTable& table, TableRows rows, bool is_named) {
  WordGraph graph(table);
  std::vector<bool> has_row;
  for (const TableRow& row : rows) {
    if (row.has_key != rows[0].has_key) row.refuse("is no list of neighbours like the first, such as 'a: b c'");
    const std::size_t vertex = graph.vertex(row[0], row);
    has_row.resize(graph.draft.names.size());
    if (has_row[vertex]) row.refuse("is a second list of neighbours for its vertex");
    has_row[vertex] = true;
    for (const TableWord* const word : row.words.subspan(1)) {
      if (word->text.starts_with('{')) refuse_line(row.line, "this is a multiline adjacency list; use write_edgelist");
      if (!is_named && word == &row[0]) row.refuse("has a loop");
      graph.add(row[0], *word, row, true);
    }
  }
  const bool has_all_rows = graph.draft.names.size() == rows.size();
  GraphDraft draft = std::move(graph).finish();
  draft.tidy();
  const bool is_one_way = table.is_directed || std::ranges::any_of(rows, &TableRow::is_arc);
  const bool lists_once = draft.edges.empty() && !is_one_way;
  const auto is_alone = [](const TableRow& row) { return row.size() == 1; };
  const bool fits = lists_once ? !draft.arcs.empty() && std::ranges::any_of(rows, is_alone) : draft.arcs.empty();
  if (!is_named && !(has_all_rows && fits)) throw InputError("nothing shows that these are lists of neighbours");
  if (lists_once) draft.edges.swap(draft.arcs);
  return draft;
}

// A square of numbers, perhaps with the names of the vertices above it, at its left, or both.
class TableMatrix {
 public:
  explicit TableMatrix(TableRows rows) : rows_(rows) {
    const TableRow& top = rows.front();
    const std::size_t below = rows.size() - 1, corner = top.size() == below + 1 ? 1 : 0;
    const auto is_label = [&](const TableRow& row) { return &row[0] == &top[corner + (&row - &rows[1])]; };
    if (below > 1 && top.size() == below + corner && std::ranges::all_of(rows.subspan(1), is_label) &&
        !(corner == 1 && top[0].number)) {
      rows_ = rows.subspan(1);
      first_column_ = 1;
    } else if (top.size() == below &&
               (!top[0].number || counts_off(below, [&](std::size_t i) { return top[i].natural(); }))) {
      rows_ = rows.subspan(1);
      labels_ = &top;
    } else if (top.size() == rows.size() + 1 && !value_of(top[0].text)) {
      first_column_ = 1;
    }
    for (const TableRow& row : rows_) {
      const bool is_run = row.size() == first_column_ + 1 && row[first_column_].text.size() == side();
      const bool ends_empty = rows_.size() < rows.size() && first_column_ == 1 && row.size() <= side();
      if ((row.size() != first_column_ + side() && !is_run && !ends_empty) || row.is_arc)
        row.refuse(fmt::format("is no row of a matrix that has {}", counted(side(), "row")));
    }
  }

  std::size_t side() const { return rows_.size(); }
  const TableRow& row(std::size_t i) const { return rows_[i]; }
  const TableWord* label(std::size_t i) const {
    return first_column_ == 1 ? &rows_[i][0] : labels_ ? &(*labels_)[i] : nullptr;
  }

  double at(std::size_t i, std::size_t j) const {
    const TableWord &word = rows_[i][first_column_ + j], &run = rows_[i][first_column_];
    const bool is_run = rows_[i].size() == first_column_ + 1 && run.text.size() == side();  // as in "0110"
    const auto value = is_run ? value_of(run.text.substr(j, 1)) : word.number ? word.number : value_of(word.text);
    if (!value || !std::isfinite(*value)) rows_[i].refuse("has an entry that is no number; write 0 for no edge");
    return value.value_or(0);
  }

 private:
  static std::optional<double> value_of(std::string_view text) {
    if (text.empty() || is_among_words(text, "false")) return 0;
    return is_among_words(text, "true") ? 1 : number_in<double>(text);
  }

  TableRows rows_;
  std::size_t first_column_ = 0;
  const TableRow* labels_ = nullptr;
};

TableReading matrix_graph(GraphTable& table, const TableMatrix& matrix, bool is_named) {
  const std::size_t side = matrix.side();
  const bool has_labels = matrix.label(0) != nullptr;
  WordGraph labelled(table);
  for (std::size_t i = 0; i < side && has_labels; ++i) labelled.vertex(*matrix.label(i), matrix.row(i));
  GraphDraft graph = has_labels ? std::move(labelled.draft) : GraphDraft::numbered(side, 0, table.memory);
  if (graph.names.size() < side) matrix.row(0).refuse("is in a matrix that names a vertex twice");
  bool is_binary = true, is_symmetric = true, has_loop = false;
  for (std::size_t i = 0; i < side; ++i) {
    for (std::size_t j = 0; j < side; ++j) {
      const double value = matrix.at(i, j);
      if (value == 0) continue;
      if (value < 0 && !is_named) matrix.row(i).refuse("has a negative entry, which may stand for no edge");
      is_binary = is_binary && value == 1;
      is_symmetric = is_symmetric && value == matrix.at(j, i);
      has_loop = has_loop || i == j;
      table.memory.take(sizeof(Edge));
      graph.add(static_cast<Square>(i), static_cast<Square>(j), true);
      graph.weigh(static_cast<Square>(i), static_cast<Square>(j), value, table.memory);
    }
  }
  const bool is_usual = side > 2 && (is_binary || !has_loop);
  if (!is_named && !is_usual && (!is_symmetric || (side == 1 && has_loop)))
    throw InputError("nothing shows that this is a matrix");
  return {std::move(graph), strained_if(!is_usual)};
}

}  // namespace

void refuse_doubtful_lists(TableRows rows) {
  constexpr std::string_view kAdvice = "; if not, add ‹graph-format neighbours›";
  const auto is_numbered = [](const TableRow& row) { return row[0].natural() >= 0; };
  const bool has_room_for_any_number = (are_wide(rows) || rows[0].has_key) && std::ranges::all_of(rows, is_numbered);
  for (const TableRow* const row : {&rows.front(), &(rows[0].has_key ? rows.front() : rows.back())}) {
    if (row->size() == 1 && (*row)[0].uses == 1 && !has_room_for_any_number)
      row->refuse(fmt::format("may be a title, a size or an end mark{}", kAdvice));
  }
  std::set<const TableWord*> heads;
  for (const TableRow& row : rows) heads.insert(&row[0]);
  bool lists_a_head = false;
  for (const TableRow& row : rows) {
    for (const TableWord* const word : row.words.subspan(std::min<std::size_t>(1, row.size()))) {
      if (word->text.ends_with(':')) row.refuse(fmt::format("may hold weights{}", kAdvice));
      lists_a_head = lists_a_head || heads.contains(word);
    }
  }
  if (!lists_a_head)
    rows[0].refuse(fmt::format("may hold other data, as no neighbour has a list of its own{}", kAdvice));
}

TableReading read_as_neighbours(GraphTable& table, bool is_named) {
  return with_or_without_size(table.rows, [&](TableRows rows) {
    auto by_place = table.marked_as == GraphFormat::neighbours ? std::nullopt : neighbours_by_place(table, rows);
    if (by_place) return TableReading{std::move(*by_place), are_wide(rows) ? TableFit::telling : TableFit::plain};
    if (!is_named && std::ranges::all_of(rows, [](const TableRow& row) { return row.size() == 2; }))
      throw InputError("as lists of neighbours, these rows are the same as edges");
    if (!is_named && rows.size() < 2) throw InputError("one row does not show that it is a list of neighbours");
    if (!is_named) refuse_doubtful_lists(rows);
    return TableReading{neighbours_by_name(table, rows, is_named)};
  });
}

TableReading read_as_matrix(GraphTable& table, bool is_named) {
  return with_or_without_size(table.rows,
                              [&](TableRows rows) { return matrix_graph(table, TableMatrix(rows), is_named); });
}

}  // namespace ktour::graphs
