#include "graph/graph.hpp"

#include <fmt/format.h>

#include <cassert>

#include "base/base.hpp"
#include "board/distances.hpp"

namespace ktour {
namespace {

void insert_sorted(std::vector<Vertex>& list, Vertex vertex) {
  const auto place = std::ranges::lower_bound(list, vertex);
  if (place == list.end() || *place != vertex) list.insert(place, vertex);
}

}  // namespace

int Graph::checked_cells(const Board& board) {
  if (board.cells() <= kMostCells) return board.cells();
  if (board.is_graph()) {
    throw InputError(fmt::format("the graph has {} vertices; listing, counting and sampling take at most {}",
                                 with_commas(board.cells()), with_commas(kMostCells)));
  }
  throw InputError(fmt::format("the map has {}, holes included; listing, counting and sampling take at most {}",
                               counted(board.cells(), "cell"), with_commas(kMostCells)));
}

Graph::Graph(int id_limit) : neighbours_(id_limit), forced_(id_limit), colours_(id_limit, kNoVertex) {}

Graph::Graph(const Problem& problem, int cells) : Graph(cells) {
  const Board& board = problem.board;
  for (Square square = 0; square < board.cells(); ++square) {
    if (board.is_hole(square)) continue;
    add_vertex(square, board.colour(square));
    for (const Square other : problem.neighbours(square)) {
      if (other < square) add_edge(other, square);
    }
  }
  is_bipartite_ = board.has_colours();
  for (const auto& [a, b] : forced_edges(problem)) {
    if (has_edge(a, b)) force_edge(a, b);
  }
  if (!problem.closed) {
    start_ = problem.start().value_or(kNoVertex);
    end_ = problem.end().value_or(kNoVertex);
  }
}

void Graph::add_vertex(Vertex vertex, int colour) {
  assert((vertices_.empty() || vertices_.back() < vertex) && (colour == 0 || colour == 1));
  vertices_.push_back(vertex);
  colours_[vertex] = static_cast<std::int8_t>(colour);
}

void Graph::add_edge(Vertex a, Vertex b) {
  assert(a != b && has_vertex(a) && has_vertex(b));
  insert_sorted(neighbours_[a], b);
  insert_sorted(neighbours_[b], a);
  max_degree_ = std::max({max_degree_, degree(a), degree(b)});
  is_bipartite_ = is_bipartite_ && colour(a) != colour(b);
}

void Graph::force_edge(Vertex a, Vertex b) {
  assert(has_edge(a, b));
  insert_sorted(forced_[a], b);
  insert_sorted(forced_[b], a);
}

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> all;
  for (const Vertex a : vertices_) {
    for (const Vertex b : neighbours(a)) {
      if (a < b) all.emplace_back(a, b);
    }
  }
  return all;
}

std::vector<int> Graph::distances_from(Vertex from) const { return breadth_first_distances(*this, id_limit(), from); }

bool Graph::is_automorphism(const Permutation& image) const {
  return std::ranges::all_of(vertices_, [&](Vertex a) {
    return has_vertex(image[a]) && std::ranges::all_of(neighbours(a), [&](Vertex b) {
             return has_edge(image[a], image[b]) && is_forced(a, b) == is_forced(image[a], image[b]);
           });
  });
}

}  // namespace ktour
