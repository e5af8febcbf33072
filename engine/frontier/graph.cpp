#include "frontier/graph.hpp"

#include <algorithm>

#include "base/base.hpp"

namespace ktour::frontier {

std::optional<std::string> why_no_graph(const Problem& problem) {
  if (problem.has_inner_clues()) return "the frontier method does not know at which step a square is visited (clues)";
  if (problem.strict_warnsdorff) return "the frontier method does not follow a tour step by step (--strict-warnsdorff)";
  if (problem.classes) return "the frontier method does not tell symmetric tours from others (--classes)";
  return std::nullopt;
}

Graph::Graph(const Problem& problem) : problem_(problem), neighbours_(id_limit()) {
  if (const auto reason = why_no_graph(problem)) throw InputError(*reason + "; use --method search");
  Tour prefix = problem.prefix();
  if (find_obstacle(problem)) {
    plain_count_ = 0;
    return;
  }
  if (std::ssize(prefix) == problem.length() || problem.length() == 1) {
    plain_count_ = !problem.closed || board().is_move(prefix.front(), prefix.back()) ? 1 : 0;
    return;
  }

  // One pin on a closed tour only says where to begin writing the cycle.
  const bool is_cycle = problem.closed && problem.pins.size() <= 1;
  tours_per_cycle_ = (is_cycle ? problem.pinned() : !problem.pinned() && !problem.undirected) ? 2 : 1;
  if (!prefix.empty()) prefix.pop_back();
  add_squares(prefix);
  if (!is_cycle) add_hub();
  if (std::ranges::any_of(vertices_, [&](Vertex vertex) { return degree(vertex) < 2; })) plain_count_ = 0;
}

void Graph::add_squares(const Tour& left_out) {
  for (Square square = 0; square < board().cells(); ++square) {
    if (board().is_hole(square) || std::ranges::count(left_out, square) != 0) continue;
    for (const Square other : board().neighbours(square)) {
      if (std::ranges::binary_search(vertices_, other)) connect(other, square);
    }
    vertices_.push_back(square);
  }
}

void Graph::add_hub() {
  const Tour prefix = problem_.prefix();
  if (!prefix.empty()) tied_to_hub_.push_back(prefix.back());
  if (problem_.end()) tied_to_hub_.push_back(*problem_.end());

  // A path alternates colours, so its two ends make up twice the surplus of one colour over the other.
  int free_ends_sign = 0;
  for (const Vertex vertex : vertices_) free_ends_sign += 2 * sign(vertex);
  for (const Vertex vertex : tied_to_hub_) free_ends_sign -= sign(vertex);

  for (const Vertex vertex : vertices_) {
    const bool may_end = tied_to_hub_.size() < 2 && free_ends_sign * sign(vertex) >= 0 &&
                         (!problem_.closed || board().is_move(vertex, prefix.front()));
    if (may_end || is_forced(vertex, hub())) connect(vertex, hub());
  }
  vertices_.push_back(hub());
  if (problem_.closed && problem_.end() && !board().is_move(*problem_.end(), prefix.front())) plain_count_ = 0;
}

void Graph::connect(Vertex a, Vertex b) {
  neighbours_[a].push_back(b);
  neighbours_[b].push_back(a);
}

bool Graph::is_forced(Vertex a, Vertex b) const {
  return std::max(a, b) == hub() && std::ranges::count(tied_to_hub_, std::min(a, b)) != 0;
}

std::optional<std::vector<Vertex>> Graph::image_under(Symmetry symmetry) const {
  std::vector<Vertex> image(id_limit(), hub());
  for (Square cell = 0; cell < board().cells(); ++cell) image[cell] = symmetry(board(), cell);
  for (const Vertex a : vertices_) {
    for (const Vertex b : neighbours(a)) {
      if (std::ranges::count(neighbours(image[a]), image[b]) == 0) return std::nullopt;
      if (is_forced(a, b) != is_forced(image[a], image[b])) return std::nullopt;
    }
  }
  return image;
}

}  // namespace ktour::frontier
