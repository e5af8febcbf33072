#include "board/vertex_names.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include "base/base.hpp"

namespace ktour {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kLongestMention = 400;  // a name with its padding

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

struct Mention {
  Square vertex;
  bool is_linked;  // to the one before, by a dash or an arrow
};

[[noreturn]] void refuse_name(const Board& graph, std::string_view text) {
  const std::vector<std::string>& names = graph.vertex_names();
  throw InputError(fmt::format("the graph has no vertex {}; its first is {} and its last is {}",
                               quote(text.substr(0, text.find_first_of(kBlanks))), quote(names.front()),
                               quote(names.back())));
}

std::vector<Mention> mentions_in(const Board& graph, std::string_view text) {
  std::vector<Mention> mentions;
  bool is_linked = false, follows_name = false;  // a dash just after a name links it to the next, and is no minus sign
  for (std::string_view rest = text, word = text; !rest.empty();) {
    if (const auto name = follows_name ? std::nullopt : opening_name(graph, rest)) {
      mentions.push_back({name->first, std::exchange(is_linked, false)});
      rest.remove_prefix(name->second);
      follows_name = true;
      continue;
    }
    // A dash before a first name, or after a blank, may be the minus sign of a vertex that is not there.
    const bool is_sign = rest.front() == '-' && rest.data() == word.data() && rest.size() > 1 && is_digit(rest[1]);
    if (is_sign || !is_among(rest.front(), kBetweenNames)) refuse_name(graph, word);
    is_linked = is_linked || rest.front() == '-';
    if (is_among(rest.front(), kBlanks) || follows_name) word = rest.substr(1);
    rest.remove_prefix(1);
    follows_name = false;
  }
  if (mentions.empty()) refuse_name(graph, text);
  return mentions;
}

// Whether the blank at `at` stands beside a bracket or a comma, where it only pads.
bool is_padding(std::string_view text, std::size_t at) {
  const std::size_t before = text.find_last_not_of(kBlanks, at), after = text.find_first_not_of(kBlanks, at);
  return (before != text.npos && is_among(text[before], "([{,:")) ||
         (after != text.npos && is_among(text[after], ")]},"));
}

int depth_step(char c) { return is_among(c, "([{") ? 1 : is_among(c, ")]}") ? -1 : 0; }

}  // namespace

std::optional<std::string> fault_of_vertex_name(std::string_view name) {
  bool is_fit = !name.empty() && name.front() != ' ' && name.back() != ' ';
  for (std::string_view rest = name; is_fit && !rest.empty();) {
    const auto [code, length] = first_character(rest);
    is_fit = u_charType(static_cast<UChar32>(code)) != U_CONTROL_CHAR && code != '"' && code != '\\';
    rest.remove_prefix(length);
  }
  if (is_fit) return std::nullopt;
  return fmt::format(
      "{} is no name for a vertex: that is printable UTF-8, with no '\"' or '\\', and no blank at an end", quote(name));
}

std::string without_padding_in_brackets(std::string_view name) {
  std::string kept;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (depth > 0 && is_among(name[at], kBlanks) && is_padding(name, at)) {
      at = std::min(name.find_first_not_of(kBlanks, at), name.size()) - 1;
    } else {
      depth += depth_step(kept.append(1, name[at]).back());
    }
  }
  return kept;
}

std::optional<std::pair<Square, std::size_t>> opening_name(const Board& graph, std::string_view text) {
  std::optional<std::pair<Square, std::size_t>> longest;
  for (std::size_t length = 1; length <= std::min(text.size(), kLongestMention); ++length) {
    if (length < text.size() && !is_among(text[length], kBetweenNames)) continue;
    const std::string_view written = text.substr(0, length);
    const std::string unpadded = without_padding_in_brackets(written);
    auto vertex = graph.find_vertex(written);
    if (!vertex && unpadded.size() < length) vertex = graph.find_vertex(unpadded);
    if (vertex) longest.emplace(*vertex, length);
    if (!graph.has_longer_name(written) && !(unpadded.size() < length && graph.has_longer_name(unpadded))) break;
  }
  return longest;
}

Square parse_vertex(const Board& graph, std::string_view text) {
  if (const auto vertex = graph.find_vertex(text)) return *vertex;
  const std::vector<Mention> mentions = mentions_in(graph, text);
  if (mentions.size() > 1) throw InputError("give one vertex, by its name in the graph's file");
  return mentions.front().vertex;
}

std::vector<Square> parse_vertices(const Board& graph, std::string_view text) {
  std::vector<Square> vertices;
  for (const Mention& mention : mentions_in(graph, text)) vertices.push_back(mention.vertex);
  return vertices;
}

std::vector<Edge> parse_edges(const Board& graph, std::string_view text) {
  const std::vector<Mention> mentions = mentions_in(graph, text);
  std::vector<Edge> edges;
  for (std::size_t at = 0; at < mentions.size(); ++at) {
    if (at + 1 == mentions.size()) throw InputError("a move is two vertices, as in \"1-2 5-7\"");
    do {
      edges.emplace_back(mentions[at].vertex, mentions[at + 1].vertex);
    } while (++at + 1 < mentions.size() && mentions[at + 1].is_linked);
  }
  return edges;
}

}  // namespace ktour
