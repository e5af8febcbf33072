#include <algorithm>

#include "import/graph_stream.hpp"
#include "jobs/series.hpp"

namespace ktour {
namespace {

// The conditions may name moves that this graph lacks, so they are imposed on one that has those too.
std::optional<Problem> posed_on(const Board& graph, const GivenProblem& given) {
  std::vector<Edge> edges = given.moves_named_on(graph);
  if (edges.empty()) return given.imposed_on({graph});
  edges.insert(edges.end(), graph.edges().begin(), graph.edges().end());
  Problem problem = given.imposed_on({Board::of_graph(graph.vertex_names(), edges)});
  problem.board = graph;
  const auto is_missing = [&](Edge edge) { return !graph.is_move(edge.first, edge.second); };
  std::erase_if(problem.forbidden, is_missing);
  if (problem.length() > 1 && std::ranges::any_of(forced_edges(problem), is_missing)) return std::nullopt;
  return problem;
}

}  // namespace

ProblemSeries prefix_series(const Problem& problem, std::span<const Tour> prefixes) {
  require_honoured(abilities::kPrefixes, problem);
  const auto next = [&problem, prefixes, done = std::size_t{0}](std::size_t most) mutable {
    constexpr std::size_t kSquaresForEachThread = 1 << 20;
    most = std::min(most, pool_threads() * std::max<std::size_t>(1, kSquaresForEachThread / problem.length()));
    std::vector<SeriesItem> items;
    while (items.size() < most && done < prefixes.size()) {
      const auto pose = [&problem, &prefix = prefixes[done]]() -> std::optional<Problem> {
        try {
          Problem opened = problem;
          opened.pin_prefix(prefix);
          return opened;
        } catch (const InputError&) {
          return std::nullopt;
        }
      };
      items.push_back({pose, ++done});
    }
    return items;
  };
  return {"prefixes", next, prefixes.size()};
}

ProblemSeries graph_series(const GivenProblem& given, ByteSource source, const Control& control) {
  for (const char* const option : {"board", "map", "holes", "piece", "wrap", "graph", "classes", "symmetry", "weights"})
    refuse_with("‹graphs›", {{given.has(option), option}});
  if (given.board_options().graph_format.value_or(GraphFormat::graph6) != GraphFormat::graph6)
    throw InputError("‹graphs› are in graph6 or sparse6, so leave out ‹graph-format›");
  const auto conditions = std::make_shared<GivenProblem>(given.without_board());
  const auto stream = std::make_shared<GraphStream>(std::move(source));
  const auto next = [conditions, stream, &control](std::size_t most) {
    std::vector<SeriesItem> items;
    for (const CodedGraph& coded : stream->next(most)) {
      const auto pose = [coded, conditions, &control] {
        const std::optional<Board> graph = coded.decode(control);
        return graph ? posed_on(*graph, *conditions) : std::nullopt;
      };
      items.push_back({pose, coded.line});
    }
    return items;
  };
  return {"graphs", next};
}

}  // namespace ktour
