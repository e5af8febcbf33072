// The graph whose Hamiltonian cycles are a problem's tours.
//
// For closed tours that is the problem's own graph. Otherwise one more vertex, the hub, stands for the jump from a
// tour's last square back to its first: it is joined to each square where a tour may begin or end, and its edge to a
// pinned square is forced. Of a prefix, only the last square remains.
//
// The graph of symmetric tours is a quotient (cycle_action.hpp). Only a quotient has parallel edges and odd edges.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "graph/graph.hpp"

namespace ktour::frontier {

// How many even and how many odd edges join two vertices.
using ParallelEdges = std::array<int, 2>;

class HubGraph : public Graph {
 public:
  // Ignores the problem's `symmetry` and `classes`. With `keeps_prefix`, a prefix stays as forced edges, so that the
  // board keeps its shape. Throws InputError if why_no_frontier has a reason.
  explicit HubGraph(const Problem& problem, bool keeps_prefix = false);

  const Board& board() const { return board_; }
  const Graph& without_hub() const { return without_hub_; }
  // The vertex that stands for a cell, if one does.
  std::optional<Vertex> vertex_of(Square cell) const;

  // The number of tours, if it needs no sweep. The graph may then be incomplete.
  std::optional<int> plain_count() const { return plain_count_; }

  // The last id. It is a vertex only if the problem needs a hub.
  Vertex hub() const { return id_limit() - 1; }

  // Whether every edge but the hub's joins the two colours.
  bool has_colours() const { return without_hub_.is_bipartite(); }
  // 1 and -1 for the two colours; 0 for the hub, and if there are no colours.
  int sign(Vertex vertex) const { return vertex == hub() || !has_colours() ? 0 : 1 - 2 * colour(vertex); }

  // Whether it is planar without the hub. Paths then cannot cross, so few of the pairings of their ends occur.
  bool is_planar() const { return is_planar_; }

  // The two must be neighbours.
  ParallelEdges edges_between(Vertex a, Vertex b) const;
  // Whether only the cycles with an odd number of odd edges count.
  bool has_parity() const { return has_parity_; }

  // The board's reflections and half turn, where they are automorphisms of this graph. They may swap a tour's ends.
  std::vector<Permutation> mirrors() const;

  // 2 if a cycle's two directions are different tours, else 1.
  int tours_per_cycle() const { return tours_per_cycle_; }

 private:
  friend class QuotientBuilder;

  HubGraph(Board board, Graph without_hub);
  void add_hub(const Problem& problem, const Tour& prefix);
  void rule_out_by_degrees();

  Board board_;
  Graph without_hub_;  // it keeps the whole of a prefix
  bool is_planar_;
  std::optional<int> plain_count_;
  int tours_per_cycle_ = 1;

  // Only a quotient sets these.
  std::vector<Vertex> orbit_of_;
  std::map<Edge, ParallelEdges> parallel_edges_;
  bool has_parity_ = false;
};

}  // namespace ktour::frontier
