// Backtracking over the vertices, in the order of their distance from `from`. So each has a neighbour whose image is
// known already, and its own image must be a neighbour of that one.
#include "graph/involutions.hpp"

#include <numeric>

namespace ktour {
namespace {

class InvolutionSearch {
 public:
  InvolutionSearch(const Graph& graph, Vertex from, Vertex to)
      : graph_(graph),
        near_(graph.distances_from(from)),
        far_(graph.distances_from(to)),
        order_(graph.vertices()),
        image_(graph.id_limit()),
        is_mapped_(graph.id_limit()),
        tries_left_(kTriesPerVertex * graph.size()) {
    std::iota(image_.begin(), image_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](Vertex vertex) { return near_[vertex]; });
    if (order_.front() == from) try_pair(0, to);
  }

  std::vector<Permutation> found() && { return std::move(found_); }

 private:
  static constexpr int kTriesPerVertex = 200;
  static constexpr std::size_t kMostFound = 8;

  bool keeps_edges_of(Vertex vertex) const {
    return std::ranges::all_of(graph_.neighbours(vertex), [&](Vertex other) {
      return !is_mapped_[other] || (graph_.has_edge(image_[vertex], image_[other]) &&
                                    graph_.is_forced(image_[vertex], image_[other]) == graph_.is_forced(vertex, other));
    });
  }

  void try_pair(std::size_t place, Vertex other) {
    const Vertex vertex = order_[place];
    if (--tries_left_ < 0 || found_.size() == kMostFound || is_mapped_[other]) return;
    if (graph_.degree(vertex) != graph_.degree(other) || near_[vertex] != far_[other] || far_[vertex] != near_[other]) {
      return;
    }
    std::swap(image_[vertex], image_[other]);
    is_mapped_[vertex] = is_mapped_[other] = true;
    if (keeps_edges_of(vertex) && keeps_edges_of(other)) extend(place);
    is_mapped_[vertex] = is_mapped_[other] = false;
    std::swap(image_[vertex], image_[other]);
  }

  void extend(std::size_t place) {
    while (place < order_.size() && is_mapped_[order_[place]]) ++place;
    if (place == order_.size()) return found_.push_back(image_);
    const Vertex parent =
        std::ranges::min(graph_.neighbours(order_[place]), {}, [&](Vertex other) { return near_[other]; });
    for (const Vertex other : graph_.neighbours(image_[parent])) try_pair(place, other);
  }

  const Graph& graph_;
  std::vector<int> near_, far_;  // the distances from the first vertex and from its image
  std::vector<Vertex> order_;
  Permutation image_;
  std::vector<bool> is_mapped_;
  int tries_left_;
  std::vector<Permutation> found_;
};

}  // namespace

std::vector<Permutation> involutions_between(const Graph& graph, Vertex from, Vertex to) {
  return InvolutionSearch(graph, from, to).found();
}

}  // namespace ktour
