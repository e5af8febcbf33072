// What the methods see of a problem: a simple undirected graph, in which a tour is a Hamiltonian path or cycle.
//
// A vertex has the number of its square. Holes leave gaps in the numbering, so an array by vertex has id_limit()
// entries. A forbidden move is no edge. Required moves and pins give the graph its forced edges and pinned ends. The
// step of a pin and the symmetry that a tour must have are not in the graph, but only in the Problem.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "board/board.hpp"

namespace ktour {

using Vertex = Square;
using Permutation = std::vector<Vertex>;  // the image of each id

class Graph {
 public:
  static constexpr int kMostCells = 4096;

  // Returns the board's cells, or throws InputError if they are more than kMostCells.
  static int checked_cells(const Board& board);

  // Throws as checked_cells does. A forced move that is no edge is left out; find_obstacle reports it.
  explicit Graph(const Problem& problem) : Graph(problem, checked_cells(problem.board)) {}
  static Graph of_any_size(const Problem& problem) { return {problem, problem.board.cells()}; }

  // A graph without vertices, to be built by the three calls below.
  explicit Graph(int id_limit);
  void add_vertex(Vertex vertex, int colour = 0);  // in rising order
  void add_edge(Vertex a, Vertex b);               // does nothing if the edge is there
  void force_edge(Vertex a, Vertex b);

  int id_limit() const { return static_cast<int>(neighbours_.size()); }
  int size() const { return static_cast<int>(vertices_.size()); }
  const std::vector<Vertex>& vertices() const { return vertices_; }  // in rising order
  bool has_vertex(Vertex id) const { return colours_[id] != kNoVertex; }

  // In rising order. An id that is no vertex has none.
  const std::vector<Vertex>& neighbours(Vertex vertex) const { return neighbours_[vertex]; }
  int degree(Vertex vertex) const { return static_cast<int>(neighbours_[vertex].size()); }
  int max_degree() const { return max_degree_; }
  bool has_edge(Vertex a, Vertex b) const { return std::ranges::binary_search(neighbours_[a], b); }
  std::vector<Edge> edges() const;  // as edge_between gives them, in rising order
  // The fewest edges from `from` to each id; -1 where there is no path.
  std::vector<int> distances_from(Vertex from) const;

  // The neighbours to which every tour joins the vertex, in rising order.
  const std::vector<Vertex>& forced_neighbours(Vertex vertex) const { return forced_[vertex]; }
  bool is_forced(Vertex a, Vertex b) const { return std::ranges::binary_search(forced_[a], b); }
  // Whether the vertex is the pinned first or last square of an open tour, and so has one edge in it, not two.
  bool is_pinned_end(Vertex vertex) const { return vertex == start_ || vertex == end_; }
  // Whether forced edges leave the vertex room for another.
  bool has_room(Vertex vertex) const { return std::ssize(forced_[vertex]) < (is_pinned_end(vertex) ? 1 : 2); }
  // Whether a tour may take this edge: it is forced, or both its vertices have room.
  bool is_usable(Vertex a, Vertex b) const { return is_forced(a, b) || (has_room(a) && has_room(b)); }

  // Whether every edge joins colour 0 to colour 1. If not, the colours mean nothing.
  bool is_bipartite() const { return is_bipartite_; }
  int colour(Vertex vertex) const { return colours_[vertex]; }
  int vertices_of_colour(int colour) const { return static_cast<int>(std::ranges::count(colours_, colour)); }

  // Whether the permutation maps vertices, edges and forced edges onto their own kind. Pinned ends are not compared.
  bool is_automorphism(const Permutation& image) const;

 private:
  static constexpr std::int8_t kNoVertex = -1;

  Graph(const Problem& problem, int cells);

  std::vector<Vertex> vertices_;
  std::vector<std::vector<Vertex>> neighbours_, forced_;
  std::vector<std::int8_t> colours_;
  Vertex start_ = kNoVertex, end_ = kNoVertex;
  int max_degree_ = 0;
  bool is_bipartite_ = true;
};

}  // namespace ktour
