#include "import/graphs/standards.hpp"

#include <span>
#include <utility>

#include "import/graphs/graph6.hpp"
#include "import/lexer.hpp"

namespace ktour::graphs {
namespace {

constexpr std::string_view kTsplibKeys = "name type comment dimension edge_data_format";

// The lines that are no comments, each cut into words.
class WordedLines {
 public:
  explicit WordedLines(std::string_view text) : lines_(text) {}

  bool advance() {
    constexpr std::string_view kGaps = " \t:,;\"";
    constexpr std::size_t kMostWords = 1 << 20;
    for (words.clear(); words.empty() && lines_.advance();) {
      std::string_view line = text().substr(0, text().find_first_of("#%")), word;
      while (words.size() <= kMostWords && !(word = take_word(line, kGaps)).empty()) words.push_back(word);
    }
    if (words.size() > kMostWords) refuse("this line is too long; are its line ends missing?");
    return !words.empty();
  }
  bool advance_past_dimacs_comments() {
    while (advance() && (words[0] == "c" || words[0] == "C")) continue;
    return !words.empty();
  }

  std::string_view text() const { return lines_.text(); }
  bool opens_with(std::string_view keys) const { return !words.empty() && is_among_words(words[0], keys); }
  bool is_problem_line() const {
    return words.size() == 4 && words[0] == "p" && !number_in<double>(words[1]) && is_digit(words[2][0]);
  }

  [[noreturn]] void refuse(std::string_view why) const { refuse_line(lines_.number(), why); }
  [[noreturn]] void refuse_as(std::string_view wanted) const {
    refuse(fmt::format("{} is no {}", quote(text()), wanted));
  }
  [[noreturn]] void refuse_second_graph() const { refuse("a second graph begins here; give a file with one"); }

  std::size_t count(std::string_view word) const {
    const auto number = number_in<std::size_t>(word);
    if (!number) refuse(fmt::format("{} is no number of vertices or edges", quote(word)));
    return number.value_or(0);
  }
  Square vertex(std::string_view word, const GraphDraft& graph) const {
    const int number = number_in<int>(word).value_or(0);
    if (number < 1 || number > std::ssize(graph.names))
      refuse(fmt::format("{} is no vertex; they are numbered from 1 to {}", quote(word), graph.names.size()));
    return number - 1;
  }

  std::vector<std::string_view> words;

 private:
  GraphLines lines_;
};

[[noreturn]] void refuse_count(std::size_t promised, std::size_t listed) {
  throw InputError(
      fmt::format("it promises {}, but lists {}{}{}", counted(promised, "edge"), with_commas(listed),
                  listed < promised ? "; is it cut short?" : "",
                  promised == 2 * listed ? " If its header counts both directions, halve that number" : ""));
}

std::string banner_of(std::string_view text) {
  GraphLines lines(text);
  const std::string first = lines.advance() ? lower_case(lines.text().substr(0, 200)) : "";
  return first.find("%matrixmarket") != first.npos ? first : "";
}

// An edge is two numbers, and a list is a vertex, its neighbours and -1. A further -1 ends the section, and so does the
// next keyword, at which `lines` is left. False if the text just ends.
bool read_tsplib_section(WordedLines& lines, bool has_lists, const GraphDraft& graph, std::vector<Edge>& edges,
                         MemoryGuard& memory) {
  Square from = -1;
  bool has_ended = false;
  while (lines.advance() && !is_latin_letter(lines.words[0][0])) {
    memory.take(lines.words.size() * sizeof(Edge));
    for (const std::string_view word : lines.words) {
      if (word == "-1" && (from < 0 || has_lists)) {
        has_ended = std::exchange(from, -1) < 0;
      } else if (has_ended) {
        lines.refuse(fmt::format("{} follows the -1 that ends the edges", quote(word)));
      } else if (from < 0) {
        from = lines.vertex(word, graph);
      } else {
        edges.emplace_back(has_lists ? from : std::exchange(from, -1), lines.vertex(word, graph));
      }
    }
  }
  if (from >= 0) lines.refuse("the last edge or list is not whole; is it cut short?");
  return has_ended || !lines.words.empty();
}

}  // namespace

std::optional<GraphFormat> standard_of(std::string_view text) {
  if (!banner_of(text).empty()) return GraphFormat::mtx;
  if (opens_as_graph6(text)) return GraphFormat::graph6;
  WordedLines lines(text.substr(0, 1 << 20));
  lines.advance_past_dimacs_comments();
  if (lines.is_problem_line()) return GraphFormat::dimacs;
  if (lines.opens_with(kTsplibKeys) && lines.text().find(':') != text.npos) return GraphFormat::tsplib;
  return std::nullopt;
}

GraphDraft read_dimacs(std::string_view text, MemoryGuard& memory) {
  WordedLines lines(text);
  const std::vector<std::string_view>& words = lines.words;
  lines.advance_past_dimacs_comments();
  if (!lines.is_problem_line() || is_among_words(words[1], "cnf wcnf sat"))
    lines.refuse_as("problem line of a DIMACS graph, such as 'p edge 5 7'");
  GraphDraft graph = GraphDraft::numbered(lines.count(words[2]), 1, memory);
  const std::size_t promised = lines.count(words[3]);
  while (lines.advance_past_dimacs_comments()) {
    const char letter = words[0].size() == 1 ? lower_case(words[0])[0] : ' ';
    if (letter == 'p') lines.refuse_second_graph();
    if (letter == 'n') continue;                             // a vertex's weight
    const std::size_t at = is_one_of(letter, "ea") ? 1 : 0;  // PACE's files leave the letter out
    if (words.size() < at + 2 || words.size() > at + 3 || !number_in<double>(words.back()))
      lines.refuse_as("edge, such as 'e 1 2'");
    memory.take(sizeof(Edge));
    const Square from = lines.vertex(words[at], graph), to = lines.vertex(words[at + 1], graph);
    graph.add(from, to, letter == 'a');
    if (words.size() == at + 3) graph.weigh(from, to, number_in<double>(words.back()).value_or(0), memory);
  }
  const std::size_t listed = graph.edges.size() + graph.arcs.size();
  if (!counts_agree(promised, listed)) refuse_count(promised, listed);
  return graph;
}

GraphDraft read_matrix_market(std::string_view text, MemoryGuard& memory) {
  const auto says = [banner = banner_of(text)](std::string_view word) { return banner.find(word) != banner.npos; };
  const bool is_sparse = says("coordinate"), is_general = says("general");
  if (is_sparse == says("array") || is_general == (says("symmetric") || says("hermitian")))
    refuse_line(1, "this is no banner such as '%%MatrixMarket matrix coordinate pattern symmetric'");
  WordedLines lines(text);
  const std::vector<std::string_view>& words = lines.words;
  if (!lines.advance() || words.size() != (is_sparse ? 3 : 2) || words[0] != words[1])
    lines.refuse_as("size of a square matrix, which a graph's is");
  GraphDraft graph = GraphDraft::numbered(lines.count(words[0]), 1, memory);

  // An array goes column by column. Unless it is general it begins each at the diagonal, or just below if it is skew.
  const std::size_t side = graph.names.size(), skew = says("skew") ? 1 : 0;
  const std::size_t promised = is_sparse    ? lines.count(words[2])
                               : is_general ? side * side
                                            : side * (side + 1) / 2 - skew * side;
  const std::size_t first_value = is_sparse ? 2 : 0, values = says("pattern") ? 0 : says("complex") ? 2 : 1;
  std::size_t listed = 0;
  for (std::size_t row = skew, col = 0; lines.advance(); ++listed) {
    if (words.size() != first_value + values) lines.refuse_as("entry of the kind that the banner names");
    bool is_edge = values == 0;
    for (const std::string_view word : std::span(words).subspan(first_value)) {
      if (!number_in<double>(word)) lines.refuse_as("entry with a number for its value");
      is_edge = is_edge || number_in<double>(word) != 0.0;
    }
    const auto [from, to] = is_sparse ? Edge(lines.vertex(words[0], graph), lines.vertex(words[1], graph))
                                      : Edge(static_cast<Square>(row), static_cast<Square>(col));
    memory.take(sizeof(Edge));
    if (is_edge) graph.add(from, to, is_general);
    if (is_edge && values > 0)
      graph.weigh(from, to, values == 1 && skew == 0 ? number_in<double>(words.back()).value_or(0) : NAN, memory);
    if (++row < side) continue;
    ++col;
    row = is_general ? 0 : col + skew;
  }
  if (listed != promised) refuse_count(promised, listed);
  return graph;
}

Problem read_tsplib(std::string_view text, MemoryGuard& memory) {
  WordedLines lines(text);
  GraphDraft graph;
  std::vector<Edge> fixed;
  bool has_lists = false, has_edges = false, is_whole = true;
  for (lines.advance(); !lines.words.empty();) {
    const std::string_view value = lines.words.back();
    if (has_edges && lines.opens_with("name type dimension edge_data_section")) lines.refuse_second_graph();
    if (lines.opens_with("edge_data_section fixed_edges fixed_edges_section")) {
      if (lines.words.size() > 1) lines.refuse_as("keyword on a line of its own");
      const bool is_fixed = !lines.opens_with("edge_data_section");
      has_edges = has_edges || !is_fixed;
      is_whole = read_tsplib_section(lines, has_lists && !is_fixed, graph, is_fixed ? fixed : graph.edges, memory);
      continue;
    }
    if (lines.opens_with("type") && !is_among_words(value, "hcp")) {
      lines.refuse(fmt::format("its type is {}, and only HCP is read", quote(value)));
    } else if (lines.opens_with("dimension")) {
      if (!graph.names.empty()) lines.refuse_second_graph();
      graph = GraphDraft::numbered(lines.count(value), 1, memory);
    } else if (lines.opens_with("edge_data_format")) {
      if (!is_among_words(value, "edge_list adj_list")) lines.refuse_as("EDGE_LIST and no ADJ_LIST");
      has_lists = is_among_words(value, "adj_list");
    } else if (!lines.opens_with("eof") && lines.text().find(':') == text.npos) {
      lines.refuse_as("'KEY : VALUE' and no EDGE_DATA_SECTION");
    }
    lines.advance();
  }
  if (!has_edges) lines.refuse("the text ends before its EDGE_DATA_SECTION");
  if (!is_whole) lines.refuse("the edges do not end with -1 or EOF; are they cut short? If not, add a line EOF");
  Problem problem = std::move(graph).finish(memory);
  for (const auto& [a, b] : fixed) problem.require(a, b);
  return problem;
}

}  // namespace ktour::graphs
