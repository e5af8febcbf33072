#include "import/graphs/fields.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "board/vertex_names.hpp"
#include "import/lexer.hpp"

namespace ktour::graphs {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::string_view kAnyGap = " \t,;";

// Calls `visit` with the place of each character outside quotes, until that says true. `depth` counts the open
// brackets.
template <class Visit>
std::size_t scan(std::string_view text, int& depth, Visit visit) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if ((c == '"' || c == '\'') && (at == 0 || is_one_of(text[at - 1], " \t,;|:([{"))) {
      const std::size_t end = text.find(c, at + 1);
      if (end != kNone && (end + 1 == text.size() || is_one_of(text[end + 1], " \t,;|:)]}"))) {
        at = end;
        continue;
      }
    }
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') depth = std::max(0, depth - 1);
    if (visit(at)) return at;
  }
  return kNone;
}

std::size_t find_outside(std::string_view text, std::string_view characters) {
  int depth = 0;
  return scan(text, depth, [&](std::size_t at) { return depth == 0 && is_one_of(text[at], characters); });
}

Pieces cut_keeping_empty(std::string_view text, std::string_view gaps) {
  Pieces pieces;
  for (std::size_t end = 0; end != kNone; text.remove_prefix(end + 1)) {
    end = find_outside(text, gaps);
    pieces.push_back(trimmed(text.substr(0, end)));
  }
  return pieces;
}

std::string name_in(std::string_view piece) {
  const bool is_quoted = piece.size() >= 2 && is_one_of(piece.front(), "\"'") && piece.back() == piece.front();
  if (is_quoted) piece = piece.substr(1, piece.size() - 2);
  return is_quoted && !is_bracketed(piece) ? std::string(piece) : without_padding_in_brackets(piece);
}

LineFields named(const Pieces& pieces) {
  LineFields fields;
  for (const std::string_view piece : pieces) fields.names.push_back(name_in(piece));
  return fields;
}

enum class Link { none, both_ways, forward, backward };

struct LinkSign {
  std::string_view sign;
  Link link;
};

// These link also within a word. Each comes before those that are part of it.
constexpr LinkSign kLinkSigns[] = {{"<-->", Link::both_ways}, {"<->", Link::both_ways}, {"<=>", Link::both_ways},
                                   {"↔", Link::both_ways},    {"-->", Link::forward},   {"->", Link::forward},
                                   {"=>", Link::forward},     {"→", Link::forward},     {"<--", Link::backward},
                                   {"<-", Link::backward},    {"←", Link::backward},    {"--", Link::both_ways}};

Link link_of(std::string_view word) {
  const auto* const found = std::ranges::find(kLinkSigns, word, &LinkSign::sign);
  if (found != std::end(kLinkSigns)) return found->link;
  if (is_among_words(word, "> ⇒ ⟶ ⟹ ↦ ➔ ➜ ➡")) return Link::forward;
  return is_among_words(word, "- – — − ⇔ ⟷ ⇄") ? Link::both_ways : Link::none;
}

// "a->b" as three words. A sign is part of a name if it stands in brackets or quotes, or beside no other name.
void add_with_links(Pieces& words, std::string_view word) {
  constexpr std::size_t kLongestChain = 4096;
  for (const auto& [sign, link] : kLinkSigns) {
    if (word.size() > kLongestChain) break;
    int depth = 0;
    const std::size_t at = scan(
        word, depth, [&, wanted = sign](std::size_t i) { return depth == 0 && word.substr(i).starts_with(wanted); });
    if (at == kNone) continue;
    if (at == 0 || at + sign.size() == word.size() || word.find_first_not_of("-=<>←↑→↓↔") == kNone) break;
    words.insert(words.end(), {word.substr(0, at), sign});
    return add_with_links(words, word.substr(at + sign.size()));
  }
  words.push_back(word);
}

// A row for each link. Words after the last link's second name join its row. Nothing if no link follows the first word.
std::vector<LineFields> linked_fields(std::string_view line) {
  constexpr std::size_t kLongestLine = 1 << 20;
  if (line.find_first_of("->\xE2") == kNone || line.size() > kLongestLine) return {};
  Pieces words;
  for (const std::string_view word : cut_at(line, kAnyGap)) add_with_links(words, word);
  const auto link_at = [&](std::size_t at) { return at + 1 < words.size() ? link_of(words[at]) : Link::none; };
  std::vector<LineFields> rows;
  for (std::size_t at = 1; link_at(at) != Link::none;) {
    const bool is_backward = link_at(at) == Link::backward;
    rows.push_back(named({words[is_backward ? at + 1 : at - 1], words[is_backward ? at - 1 : at + 1]}));
    rows.back().is_arc = link_at(at) != Link::both_ways;
    for (at += 2; at < words.size() && link_at(at) == Link::none; ++at) {
      if (link_at(at + 1) == Link::none) rows.back().names.push_back(name_in(words[at]));
    }
  }
  return rows;
}

// `a: b c`, `0:1,2` or `a: [b, c]`. A colon within a word, as in `a:1 b:2`, is part of a name.
std::optional<LineFields> keyed_fields(std::string_view line) {
  const std::size_t colon = line.find(':') == kNone ? kNone : find_outside(line, ":");
  if (colon == kNone) return std::nullopt;
  const std::string_view key = trimmed(line.substr(0, colon)), rest = line.substr(colon + 1);
  const bool is_apart = rest.empty() || is_one_of(rest.front(), " \t;[{") || number_in<int>(key);
  if (key.empty() || !is_apart || find_outside(key, "\t,;") != kNone || find_outside(rest, ":") != kNone)
    return std::nullopt;
  Pieces pieces = cut_at(rest, kAnyGap);
  if (pieces.size() == 1 && is_one_of(pieces[0].front(), "[{")) pieces = cut_at(inside_brackets(pieces[0]), kAnyGap);
  pieces.insert(pieces.begin(), key);
  LineFields fields = named(pieces);
  fields.has_key = true;
  return fields;
}

// Between delimiters a blank is part of a name, as in `New York,Boston`, unless only numbers and tuples stand there.
LineFields plain_fields(std::string_view line) {
  for (const std::string_view delimiter : {";", "\t", ",", "|"}) {
    if (line.find(delimiter) == kNone || cut_at(line, delimiter).size() < 2) continue;
    if (delimiter == "\t" && (line.find(",\t") != kNone || line.find("\t,") != kNone)) continue;
    if (delimiter == "|" && line.find(' ') != kNone && line.find("| ") == kNone) continue;
    Pieces pieces;
    for (const std::string_view cell : cut_keeping_empty(line, delimiter)) {
      const Pieces words = cut_at(cell, " \t");
      const auto is_value = [](std::string_view word) { return number_in<double>(word) || is_bracketed(word); };
      if (words.size() > 1 && delimiter != ";" && std::ranges::all_of(words, is_value)) {
        pieces.insert(pieces.end(), words.begin(), words.end());
      } else if (!cell.empty() || delimiter != "\t") {
        pieces.push_back(cell);
      }
    }
    LineFields fields = named(pieces);
    fields.has_delimiter = delimiter != "\t";
    fields.has_double_tab = delimiter == "\t" && (line.starts_with('\t') || line.find("\t\t") != kNone);
    return fields;
  }
  const bool lacks_first = line.starts_with(',') || line.starts_with(';');
  LineFields fields = named(cut_at(line, kAnyGap));
  if (lacks_first) fields.names.insert(fields.names.begin(), "");
  return fields;
}

}  // namespace

std::string_view without_comment(std::string_view line, int& depth) {
  return line.substr(0, scan(line, depth, [&](std::size_t at) {
                       const bool is_mark = line[at] == '#' || line[at] == '%' || line.substr(at, 2) == "//";
                       return is_mark && (at == 0 || is_one_of(line[at - 1], kAnyGap));
                     }));
}

Pieces cut_at(std::string_view text, std::string_view gaps) {
  Pieces pieces = cut_keeping_empty(text, gaps);
  std::erase(pieces, std::string_view());
  return pieces;
}

std::string_view inside_brackets(std::string_view piece) {
  if (piece.size() < 2 || !is_one_of(piece.front(), "([{")) return piece;
  int depth = 0;
  const std::size_t end = scan(piece, depth, [&](std::size_t /*at*/) { return depth == 0; });
  return end == piece.size() - 1 ? piece.substr(1, end - 1) : piece;
}

std::vector<LineFields> fields_of(std::string_view line, bool takes_keys) {
  if (auto keyed = takes_keys ? keyed_fields(line) : std::nullopt) return {std::move(*keyed)};
  std::vector<LineFields> rows = linked_fields(line);
  if (rows.empty()) rows.push_back(plain_fields(line));
  return rows;
}

}  // namespace ktour::graphs
