// A graph's text that does not say what format it has, as rows of words. What they mean is left to readings.hpp.
#pragma once

#include <cmath>
#include <span>
#include <unordered_map>

#include "import/graphs/draft.hpp"
#include "import/graphs/fields.hpp"

namespace ktour::graphs {

// Each text is stored once, so equal words have equal addresses.
struct TableWord {
  std::string_view text;
  std::optional<double> number;
  std::uint32_t index = 0, uses = 0;

  bool is_whole() const { return number && *number == std::floor(*number) && std::abs(*number) < 1e15; }
  // Its value if that is whole and not negative, and otherwise -1.
  std::int64_t natural() const {
    return is_whole() && number >= 0.0 ? static_cast<std::int64_t>(number.value_or(0)) : -1;
  }
};

struct TableRow {
  std::span<const TableWord* const> words;  // without the empty ones at the end
  std::uint32_t line = 0;
  bool is_arc = false, has_key = false, has_double_tab = false;

  std::size_t size() const { return words.size(); }
  // An empty word beyond the end.
  const TableWord& operator[](std::size_t column) const;
  // Throws InputError with the line, the row's text and then `fault`, such as "is no edge".
  [[noreturn]] void refuse(std::string_view fault) const;
};

using TableRows = std::span<const TableRow>;

// A row is a line, or an item of a Python or JSON list. Comments, rules and titles are left out.
class GraphTable {
 public:
  // Throws InputError if there is no row, or a list does not end.
  GraphTable(std::string_view text, bool takes_keys, MemoryGuard& memory_guard);
  GraphTable(const GraphTable&) = delete;
  GraphTable& operator=(const GraphTable&) = delete;

  // The one word with this text, which is added if it is new.
  const TableWord& word(const std::string& text);

  MemoryGuard& memory;
  TableRows rows;
  std::optional<GraphFormat> marked_as;  // by keys, tuples, or the comment that networkx puts above lists of neighbours
  bool is_directed = false;              // as a comment or a title says
  bool is_list = false;                  // its rows stood in brackets
  bool has_delimiters = false;

 private:
  void read_comment(std::string_view comment, std::size_t line);
  void add_list(std::string_view list, std::size_t line, bool takes_keys);
  void add_line(std::string_view text, std::size_t line, bool takes_keys);
  void lay_out();
  bool opens_with_title() const;

  std::unordered_map<std::string, TableWord> words_;
  std::vector<const TableWord*> cells_;
  std::vector<TableRow> rows_;
  std::vector<std::size_t> row_ends_;  // in cells_
};

// The columns that a heading calls source and target, or from and to and the like.
std::optional<std::pair<std::size_t, std::size_t>> end_columns(const TableRow& heading);

}  // namespace ktour::graphs
