#include "import/graphs/draft.hpp"

#include <algorithm>
#include <numeric>

namespace ktour::graphs {
namespace {

void require_size(std::size_t vertices, std::size_t edges) {
  constexpr std::size_t kMostVertices = 1'000'000, kMostEdges = 32 * kMostVertices;
  if (vertices <= kMostVertices && edges <= kMostEdges) return;
  throw InputError(
      fmt::format("a graph has at most {} vertices and {} edges", with_commas(kMostVertices), with_commas(kMostEdges)));
}

void order_by_value(GraphDraft& graph) {
  std::vector<std::optional<long long>> values(graph.names.size());
  std::ranges::transform(graph.names, values.begin(), number_in<long long>);
  if (std::ranges::count(values, std::optional<long long>()) > 0 || std::ranges::is_sorted(values)) return;
  std::vector<Square> order(values.size()), place(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Square vertex) { return values[vertex]; });
  std::vector<std::string> names;
  for (const Square old : order) {
    place[old] = static_cast<Square>(names.size());
    names.push_back(std::move(graph.names[old]));
  }
  graph.names = std::move(names);
  graph.renumber(place);
}

}  // namespace

bool GraphLines::advance() {
  for (line_ = {}; line_.empty() && !rest_.empty(); ++number_) {
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    line_ = line_.substr(0, line_.find_last_not_of(" \t") + 1);
  }
  return !line_.empty();
}

GraphDraft GraphDraft::numbered(std::size_t vertices, int first, MemoryGuard& memory) {
  require_size(vertices, 0);
  memory.take(vertices * sizeof(std::string));
  GraphDraft graph{std::vector<std::string>(vertices)};
  for (std::size_t i = 0; i < vertices; ++i) graph.names[i] = std::to_string(i + first);
  return graph;
}

void GraphDraft::weigh(Square from, Square to, double weight, MemoryGuard& memory) {
  memory.take(sizeof weights.front());
  weights.emplace_back(Edge{from, to}, weight);
}

void GraphDraft::renumber(const std::vector<Square>& new_numbers) {
  for (std::vector<Edge>* const list : {&edges, &arcs}) {
    for (Edge& edge : *list) edge = {new_numbers[edge.first], new_numbers[edge.second]};
  }
  for (auto& [edge, weight] : weights) edge = {new_numbers[edge.first], new_numbers[edge.second]};
}

void GraphDraft::tidy() {
  order_by_value(*this);
  std::ranges::sort(arcs);
  std::vector<Edge> one_way;
  for (const auto& [from, to] : arcs) {
    (std::ranges::binary_search(arcs, Edge{to, from}) ? edges : one_way).emplace_back(from, to);
  }
  std::erase_if(edges, [](Edge edge) { return edge.first == edge.second; });
  for (Edge& edge : edges) edge = edge_between(edge.first, edge.second);
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  std::erase_if(one_way,
                [&](Edge arc) { return std::ranges::binary_search(edges, edge_between(arc.first, arc.second)); });
  arcs = std::move(one_way);
}

Problem GraphDraft::finish(MemoryGuard& memory, bool with_weights) && {
  constexpr std::size_t kBoardBytesForVertex = 200, kBoardBytesForEdge = 32;
  memory.take(names.size() * kBoardBytesForVertex + (edges.size() + arcs.size()) * kBoardBytesForEdge);
  tidy();
  require_size(names.size(), edges.size());
  if (!arcs.empty()) {
    throw InputError(
        fmt::format("the graph is directed: it has an arc from {} to {}, and none back. Tours are found only on "
                    "undirected graphs",
                    quote(names[arcs.front().first]), quote(names[arcs.front().second])));
  }
  Problem problem{Board::of_graph(std::move(names), edges)};
  if (!with_weights || weights.empty()) return problem;
  MoveWeights& whole = problem.weights.emplace();
  for (const auto& [edge, weight] : weights) {
    if (edge.first != edge.second) add_weight(whole, problem.board, edge, weight);
  }
  std::erase_if(whole, [](const auto& move) { return move.second == 0; });
  return problem;
}

}  // namespace ktour::graphs
