#include "import/graphs/graph6.hpp"

#include <algorithm>
#include <bit>

namespace ktour::graphs {
namespace {

// A line's characters, from '?' to '~', as six bits each, the highest first. They open with the number of vertices.
class SixBitLine {
 public:
  explicit SixBitLine(std::string_view line)
      : is_sparse(line.starts_with(':')),
        is_directed(line.starts_with('&')),
        text_(line.substr(is_sparse || is_directed ? 1 : 0)) {
    const std::size_t marks = text_.starts_with("~~") ? 2 : text_.starts_with('~') ? 1 : 0;
    const std::size_t digits = marks == 0 ? 1 : 3 * marks;
    has_right_characters =
        text_.size() >= marks + digits && std::ranges::all_of(text_, [](char c) { return c >= '?' && c <= '~'; });
    at_ = 6 * marks;
    if (has_right_characters) vertices = take(6 * digits);
  }

  // A matrix fills its line, but for the padding of its last character.
  bool is_whole() const {
    if (!has_right_characters || vertices > Board::kMostCells) return false;
    const std::size_t matrix = is_directed ? vertices * vertices : vertices * (vertices - 1) / 2;
    return is_sparse || (matrix + 5) / 6 == bits_left() / 6;
  }
  std::size_t bits_left() const { return 6 * text_.size() - at_; }
  std::size_t take(std::size_t bits) {
    std::size_t value = 0;
    for (; bits > 0; --bits, ++at_) value = value << 1 | ((text_[at_ / 6] - '?') >> (5 - at_ % 6) & 1);
    return value;
  }

  bool is_sparse, is_directed, has_right_characters = false;
  std::size_t vertices = 0;

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

bool opens_as_graph6(std::string_view text) {
  GraphLines lines(text);
  lines.advance();
  if (without_graph6_header(lines.text()) != lines.text()) return true;
  const SixBitLine first(lines.text());
  return first.is_whole() && (!lines.advance() || SixBitLine(lines.text()).is_whole());
}

std::string_view without_graph6_header(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
    if (line.starts_with(header)) return line.substr(header.size());
  }
  return line;
}

GraphDraft decode_graph6(std::string_view line, MemoryGuard& memory) {
  SixBitLine bits(line);
  if (!bits.is_whole()) {
    throw InputError(fmt::format("{} is no graph in graph6 or sparse6{}", quote(line),
                                 bits.has_right_characters ? "; is it cut short?" : ""));
  }
  GraphDraft graph = GraphDraft::numbered(bits.vertices, 0, memory);
  const auto add = [&](std::size_t from, std::size_t to) {
    memory.take(sizeof(Edge));
    graph.add(static_cast<Square>(from), static_cast<Square>(to), bits.is_directed);
  };
  if (!bits.is_sparse) {
    for (std::size_t from = 0; from < bits.vertices; ++from) {
      for (std::size_t to = 0; to < (bits.is_directed ? bits.vertices : from); ++to) {
        if (bits.take(1) == 1) add(from, to);
      }
    }
    return graph;
  }
  // Each item is a bit that moves on to the next vertex, and a vertex: a later one to move to, or else a neighbour.
  const std::size_t width = std::bit_width(bits.vertices - 1);
  for (std::size_t from = 0; bits.bits_left() > width;) {
    from += bits.take(1);
    const std::size_t other = bits.take(width);
    if (other <= from && from < bits.vertices) add(from, other);
    from = std::max(from, other);
  }
  return graph;
}

}  // namespace ktour::graphs
