#include "frontier/hub_graph.hpp"

#include <algorithm>

#include "frontier/count.hpp"

namespace ktour {

std::optional<std::string> why_no_frontier(const Problem& problem) {
  if (problem.has_inner_clues()) return "the frontier method does not know at which step a square is visited (clues)";
  if (problem.strict_warnsdorff) return "the frontier method does not follow a tour step by step (‹strict-warnsdorff›)";
  if (problem.classes) return "the frontier method does not tell symmetric tours from others (‹classes›)";
  return std::nullopt;
}

namespace frontier {

HubGraph::HubGraph(const Problem& problem, Graph original)
    : Graph(original.id_limit() + 1), board_(problem.board), original_(std::move(original)) {
  if (const auto reason = why_no_frontier(problem)) throw InputError(*reason + "; use ‹method search›");
  Tour prefix = problem.prefix();
  const bool has_obstacle = find_obstacle(problem).has_value();
  if (has_obstacle || std::ssize(prefix) == problem.length() || problem.length() == 1) {
    plain_count_ = has_obstacle ? 0 : 1;
    return;
  }

  // A single pin on a closed tour only says where the cycle is cut open for writing.
  const bool is_cycle = problem.closed && problem.pins.size() <= 1;
  tours_per_cycle_ = (is_cycle ? problem.pinned() : !problem.pinned() && !problem.undirected) ? 2 : 1;
  if (!prefix.empty()) prefix.pop_back();
  for (const Vertex vertex : original_.vertices()) {
    if (std::ranges::count(prefix, vertex) != 0) continue;
    add_vertex(vertex, original_.colour(vertex));
    for (const Vertex other : original_.neighbours(vertex)) {
      if (has_vertex(other)) add_edge(other, vertex);
    }
  }
  if (!is_cycle) add_hub(problem);
  if (std::ranges::any_of(vertices(), [&](Vertex vertex) { return degree(vertex) < 2; })) plain_count_ = 0;
}

void HubGraph::add_hub(const Problem& problem) {
  const Tour prefix = problem.prefix();
  std::vector<Vertex> pinned_ends;
  if (!prefix.empty()) pinned_ends.push_back(prefix.back());
  if (const auto end = problem.end()) pinned_ends.push_back(*end);

  // A path alternates colours, so the signs of its two ends add up to twice the sum of all signs.
  int free_ends_sign = 2 * (vertices_of_colour(0) - vertices_of_colour(1));
  add_vertex(hub());
  for (const Vertex end : pinned_ends) {
    free_ends_sign -= sign(end);
    add_edge(end, hub());
    force_edge(end, hub());
  }
  for (const Vertex vertex : vertices()) {
    if (pinned_ends.size() == 2 || vertex == hub() || free_ends_sign * sign(vertex) < 0) continue;
    if (!problem.closed || original_.has_edge(vertex, prefix.front())) add_edge(vertex, hub());
  }
}

std::vector<Permutation> HubGraph::mirrors() const {
  std::vector<Permutation> found;
  for (const Symmetry symmetry : symmetries_of(board_)) {
    const bool is_quarter_turn = symmetry.transpose && symmetry.flip_rows != symmetry.flip_cols;
    Permutation image = permutation_of(board_, symmetry);
    image.push_back(hub());
    if (symmetry != Symmetry{} && !is_quarter_turn && is_automorphism(image)) found.push_back(std::move(image));
  }
  return found;
}

}  // namespace frontier
}  // namespace ktour
