// Any bytes are refused, or give a graph whose names can be typed as they are printed, and stand in JSON.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "import/graph_reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  ktour::Board graph;
  const auto format = size % 4 == 3 ? std::optional(static_cast<ktour::GraphFormat>(size / 4 % 7)) : std::nullopt;
  try {
    graph = ktour::parse_graph(text, format).board;
  } catch (const ktour::InputError&) {
    return 0;
  }
  for (ktour::Square vertex = 0; vertex < std::min(graph.cells(), 100); ++vertex) {
    const std::string name = square_name(graph, vertex);
    if (parse_square(graph, name) != vertex || nlohmann::json(name).dump().size() != name.size() + 2) std::abort();
  }
  try {
    parse_moves(graph, text);
  } catch (const ktour::InputError&) {
    return 0;
  }
  return 0;
}
