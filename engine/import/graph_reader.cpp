#include "import/graph_reader.hpp"

#include "import/graphs/graph6.hpp"
#include "import/graphs/readings.hpp"
#include "import/graphs/standards.hpp"
#include "import/plain_text.hpp"

namespace ktour {
namespace {

std::string whole_text(ByteSource source, MemoryGuard& memory) {
  constexpr std::size_t kMostBytes = 1'000'000'000;
  ByteWindow input = text_with_names(ByteWindow(std::move(source)));
  std::string text;
  for (std::string_view part; !(part = input.peek()).empty(); input.skip(part.size())) {
    if (text.size() > kMostBytes) throw InputError(fmt::format("a graph's file has at most {}", in_bytes(kMostBytes)));
    memory.take(part.size());
    text += part;
  }
  return text;
}

graphs::GraphDraft only_graph6(std::string_view text, MemoryGuard& memory) {
  std::optional<graphs::GraphDraft> graph;
  for (graphs::GraphLines lines(text); lines.advance();) {
    const std::string_view line = graphs::without_graph6_header(lines.text());
    if (graph) graphs::refuse_line(lines.number(), "a second graph begins here; count and solve take many as ‹graphs›");
    if (!line.empty()) graph = graphs::decode_graph6(line, memory);
  }
  if (!graph) throw InputError("there is no graph in it");
  return std::move(*graph);
}

Problem graph_from(ByteSource source, std::optional<GraphFormat> format, const Control& control) {
  MemoryGuard memory(control, "the graph");
  const std::string text = whole_text(std::move(source), memory);
  const std::optional<GraphFormat> standard = graphs::standard_of(text);
  if (standard == GraphFormat::mtx && format && format != standard)
    throw InputError("its banner says Matrix Market, so leave out ‹graph-format›");
  if (!format) format = standard;
  if (format == GraphFormat::tsplib) return graphs::read_tsplib(text, memory, control);
  graphs::GraphDraft graph = format == GraphFormat::graph6 ? only_graph6(text, memory)
                             : format == GraphFormat::mtx  ? graphs::read_matrix_market(text, memory)
                             : format == GraphFormat::dimacs && standard == format
                                 ? graphs::read_dimacs(text, memory)
                                 : graphs::read_table(text, format, memory);
  return {std::move(graph).finish(memory)};
}

}  // namespace

Problem read_graph(const std::filesystem::path& path, std::optional<GraphFormat> format, const Control& control) {
  ByteSource source = file_source(path, control);
  return blaming_input("graph", path, [&] { return graph_from(std::move(source), format, control); });
}

Problem parse_graph(std::string_view text, std::optional<GraphFormat> format, const Control& control) {
  return graph_from(memory_source(text), format, control);
}

}  // namespace ktour
