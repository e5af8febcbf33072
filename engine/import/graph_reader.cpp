#include "import/graph_reader.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <unordered_map>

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
    if (graph) refuse_line(lines.number(), "a second graph begins here; count and solve take many as ‹graphs›");
    if (!line.empty()) graph = graphs::decode_graph6(line, memory);
  }
  if (!graph) throw InputError("there is no graph in it");
  return std::move(*graph);
}

// Names are kept as they are written, so a slip such as "BONN" for "Bonn" makes a vertex of its own.
void warn_of_twins(const std::vector<std::string>& names, const Control& control) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  std::unordered_map<std::string, std::string_view> by_folded;
  for (const std::string& name : names) {
    if (name.size() < 3 || is_digit(name.back()) || U_FAILURE(status)) continue;
    std::string folded;
    icu::StringByteSink<std::string> sink(&folded);
    folding->normalizeUTF8(0, name, sink, nullptr, status);
    const auto [twin, is_new] = by_folded.try_emplace(folded, name);
    if (is_new) continue;
    return control.say(Level::warning, "{} and {} are spelt almost alike, but are two vertices", quote(twin->second),
                       quote(name));
  }
}

Problem graph_from(ByteSource source, std::optional<GraphFormat> format, const Control& control, bool with_weights) {
  MemoryGuard memory(control, "the graph");
  const std::string text = whole_text(std::move(source), memory);
  const std::optional<GraphFormat> standard = graphs::standard_of(text);
  if (standard == GraphFormat::mtx && format && format != standard)
    throw InputError("its banner says Matrix Market, so leave out ‹graph-format›");
  if (!format) format = standard;
  if (format == GraphFormat::tsplib) return graphs::read_tsplib(text, memory);
  graphs::GraphDraft graph = format == GraphFormat::graph6 ? only_graph6(text, memory)
                             : format == GraphFormat::mtx  ? graphs::read_matrix_market(text, memory)
                             : format == GraphFormat::dimacs && standard == format
                                 ? graphs::read_dimacs(text, memory)
                                 : graphs::read_table(text, format, memory);
  Problem problem = std::move(graph).finish(memory, with_weights);
  warn_of_twins(problem.board.vertex_names(), control);
  return problem;
}

}  // namespace

Problem read_graph(const std::filesystem::path& path, std::optional<GraphFormat> format, const Control& control,
                   bool with_weights) {
  ByteSource source = file_source(path, control);
  return blaming_input("graph", path, [&] { return graph_from(std::move(source), format, control, with_weights); });
}

Problem parse_graph(std::string_view text, std::optional<GraphFormat> format, const Control& control,
                    bool with_weights) {
  return graph_from(memory_source(text), format, control, with_weights);
}

}  // namespace ktour
