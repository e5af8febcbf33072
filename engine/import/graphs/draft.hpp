// What the readers of all graph formats share: the lines that they read, and the graph that they fill.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "board/board.hpp"
#include "board/graph_format.hpp"
#include "import/lexer.hpp"
#include "import/memory_guard.hpp"
#include "import/plain_text.hpp"

namespace ktour::graphs {

// The lines of a text that are not blank, each without the blanks at its end.
class GraphLines {
 public:
  explicit GraphLines(std::string_view text) : rest_(text) {}

  bool advance();  // false at the end
  std::string_view text() const { return line_; }
  std::size_t number() const { return number_; }

 private:
  std::string_view rest_, line_;
  std::size_t number_ = 0;
};

// Whether a file's own count of its edges fits those that it lists, which may be in both directions. A count of both
// directions over a list of one does not fit: the first half of a file looks the same.
constexpr bool counts_agree(std::size_t promised, std::size_t listed) {
  return promised == listed || 2 * promised == listed;
}

struct GraphDraft {
  std::vector<std::string> names;
  std::vector<Edge> edges;
  std::vector<Edge> arcs;                        // marked as one-way, so each needs its reverse
  std::vector<std::pair<Edge, double>> weights;  // NaN for one that is no number

  // Vertices that are named by their numbers. Throws InputError for too many.
  static GraphDraft numbered(std::size_t vertices, int first, MemoryGuard& memory);

  void add(Square from, Square to, bool is_arc = false) { (is_arc ? arcs : edges).emplace_back(from, to); }
  void weigh(Square from, Square to, double weight, MemoryGuard& memory);
  // Changes the ends of the edges, arcs and weights, and not the names.
  void renumber(const std::vector<Square>& new_numbers);

  // Puts the vertices in the order of their values if all are whole numbers, and the edges in theirs without loops or
  // repeats, so that drafts of one graph are equal. Only the arcs that lack a reverse stay arcs.
  void tidy();
  // Throws InputError for such an arc, too large a graph, or a weight that is wanted and wrong.
  Problem finish(MemoryGuard& memory, bool with_weights = false) &&;

  bool is_same_graph(const GraphDraft& other) const {
    return names == other.names && edges == other.edges && arcs == other.arcs;
  }
};

}  // namespace ktour::graphs
