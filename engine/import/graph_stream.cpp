#include "import/graph_stream.hpp"

#include "import/graphs/graph6.hpp"
#include "import/plain_text.hpp"

namespace ktour {

std::optional<Board> CodedGraph::decode(const Control& control) const {
  MemoryGuard memory(control, "a graph");
  graphs::GraphDraft graph = graphs::decode_graph6(text, memory);
  if (graph.names.empty()) return std::nullopt;
  return std::move(graph).finish(memory).board;
}

GraphStream::GraphStream(ByteSource source) : text_(plain_text(ByteWindow(std::move(source)))) {}

std::vector<CodedGraph> GraphStream::next(std::size_t most) {
  std::vector<CodedGraph> batch;
  while (batch.empty() || (batch.size() < most && text_.peek(0).find('\n') != std::string_view::npos)) {
    const auto line = next_line(text_, ++lines_);
    if (!line) break;
    const std::string_view code = graphs::without_graph6_header(line->substr(0, line->find_last_not_of(" \t") + 1));
    if (!code.empty()) batch.push_back({std::string(code), lines_});
  }
  return batch;
}

}  // namespace ktour
