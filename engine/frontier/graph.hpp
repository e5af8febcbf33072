// Every problem without inner clues is a count of the cycles through all vertices of one graph.
//
// For cycles that graph is the board's own. Otherwise one more vertex, the hub, stands for the jump from a tour's last
// square back to its first: it is joined to each square where a tour may begin or end. A prefix shrinks to its last
// square, and the edge from the hub to a pinned square is forced.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace ktour::frontier {

using Vertex = Square;  // the hub comes after the last cell

// Why the problem is no count of cycles, if it is none.
std::optional<std::string> why_no_graph(const Problem& problem);

class Graph {
 public:
  // Throws InputError with why_no_graph's reason.
  explicit Graph(const Problem& problem);

  const Board& board() const { return problem_.board; }

  // The number of tours, where it is plain (0 or 1) and the graph is left empty.
  std::optional<int> plain_count() const { return plain_count_; }

  Vertex hub() const { return board().cells(); }
  int id_limit() const { return hub() + 1; }
  const std::vector<Vertex>& vertices() const { return vertices_; }  // in rising order
  const std::vector<Vertex>& neighbours(Vertex vertex) const { return neighbours_[vertex]; }
  int degree(Vertex vertex) const { return static_cast<int>(neighbours_[vertex].size()); }
  bool is_forced(Vertex a, Vertex b) const;

  // 1 and -1 for the two colours, 0 for the hub.
  int sign(Vertex vertex) const { return vertex == hub() ? 0 : 1 - 2 * board().colour(vertex); }

  // Where each vertex goes under the symmetry, if that maps the graph to itself.
  std::optional<std::vector<Vertex>> image_under(Symmetry symmetry) const;

  // 2 where a cycle may be walked either way, else 1.
  int tours_per_cycle() const { return tours_per_cycle_; }

 private:
  void add_squares(const Tour& left_out);
  void add_hub();
  void connect(Vertex a, Vertex b);

  Problem problem_;
  std::optional<int> plain_count_;
  int tours_per_cycle_ = 1;
  std::vector<Vertex> vertices_;
  std::vector<std::vector<Vertex>> neighbours_;
  std::vector<Vertex> tied_to_hub_;
};

}  // namespace ktour::frontier
