// The graph whose Hamiltonian cycles are a problem's tours.
//
// For closed tours that is the problem's own graph. Otherwise one more vertex, the hub, stands for the jump from a
// tour's last square back to its first: it is joined to each square where a tour may begin or end, and its edge to a
// pinned square is forced. Of a prefix, only the last square remains.
#pragma once

#include <optional>
#include <vector>

#include "graph/graph.hpp"

namespace ktour::frontier {

class HubGraph : public Graph {
 public:
  // Throws InputError if why_no_frontier has a reason.
  explicit HubGraph(const Problem& problem) : HubGraph(problem, Graph(problem)) {}

  const Board& board() const { return board_; }
  const Graph& original() const { return original_; }

  // The number of tours, if it needs no sweep: 0 or 1. The graph may then be incomplete.
  std::optional<int> plain_count() const { return plain_count_; }

  // The last id. It is a vertex only if the problem needs a hub.
  Vertex hub() const { return id_limit() - 1; }

  // 1 and -1 for the two colours, 0 for the hub.
  int sign(Vertex vertex) const { return vertex == hub() ? 0 : 1 - 2 * colour(vertex); }

  // The board's reflections and half turn, where they are automorphisms of this graph. They may swap a tour's ends.
  std::vector<Permutation> mirrors() const;

  // 2 if a cycle's two directions are different tours, else 1.
  int tours_per_cycle() const { return tours_per_cycle_; }

 private:
  HubGraph(const Problem& problem, Graph original);
  void add_hub(const Problem& problem);

  Board board_;
  Graph original_;
  std::optional<int> plain_count_;
  int tours_per_cycle_ = 1;
};

}  // namespace ktour::frontier
